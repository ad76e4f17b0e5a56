// Mars Circe and its kin: a unit is reborn before it moves or captures.
#include "conditions/circe/rebirth.h"

namespace retroproof {
namespace {

// What a unit does from its rebirth square.
enum class FromHome : std::uint8_t { captures, quiet_moves, all_moves_too, captures_too };

constexpr Squares centre = Squares::of({d4, e4, d5, e5});

Traits traits_of(const Setup& setup, FromHome does) {
    const bool has_act =
        does == FromHome::quiet_moves || does == FromHome::all_moves_too || setup.has("Frischauf");
    return {.hooks = rewalks | (does == FromHome::quiet_moves ? adds_moves | acts | watches
                                : has_act                     ? watches
                                                              : no_hooks),
            .decides = "the square from which a unit moves",
            .liberties = setup.condition.name() == "MarsCirce"
                             ? captures_from_home | check_redefined
                             : every_liberty,
            .keeps_attacks = does == FromHome::quiet_moves};
}

class Mars : public Rule {
public:
    Mars(Setup& setup, FromHome does)
        : Rule(traits_of(setup, does)), rebirth_(setup, true), does_(does) {}

    void walk(const RulesView& rules, const Position& position, Colour side, Square from, Kind walk,
              Reach& reach) const override {
        if (!concerns(rules, position.at(from))) return;
        const Squares others = (position.occupied() - from) | rules.holes(position);
        Reach reborn;
        for (const Square home : homes(rules, position, side, walk, from) - others)
            reborn = reborn | by_way_of(from, home, rules.plain_walk(walk, side, home, others));
        reach = combined(reach, reborn);
    }
    void widen(const RulesView& rules, Colour side, Unit unit, Square from,
               Reach& span) const override {
        if (!concerns(rules, unit) || !binds(side)) return;
        Reach reborn{span.steps};  // which tell where a pawn can be taken en passant
        for (const Square home : rebirth_.place == Rebirth::diagram || rebirth_.promoted
                                     ? Squares::all()
                                     : homes(rules, {}, side, unit.kind, from))
            reborn = reborn | by_way_of(from, home, rules.span_of(unit.kind, side, home));
        span = combined(span, reborn);
    }

    bool act(Play& play) const override {
        if (play.is_board_known() && play.type() != Move::double_step && !play.victim.exists() &&
            play.rules.walks().is_pawn(play.unit.kind) && concerns(play.rules, play.unit) &&
            play.type() != Move::swap && does_ != FromHome::captures)
            open_en_passant(play);
        rebirth_.mark_promotion(play);
        return true;
    }

protected:
    bool concerns(const RulesView& rules, Unit unit) const {
        return does_ == FromHome::captures_too || rebirth_.concerns(rules, unit);
    }
    Squares homes(const RulesView& rules, const Position& position, Colour side, Kind kind,
                  Square from) const {
        if (does_ == FromHome::captures_too) return centre.contains(from) ? centre : Squares();
        if (rebirth_.is_chosen()) return rebirth_.choices;
        return Squares::maybe(rebirth_.fixed_square(rules, position, side, kind, from));
    }

private:
    // The kernel knows a double step only from the pawn's own square.
    static Reach by_way_of(Square from, Square home, Reach reach) {
        if (home != from) reach.quiet |= std::exchange(reach.steps, {});
        return reach;
    }

    Reach combined(const Reach& own, const Reach& reborn) const {
        switch (does_) {
            case FromHome::captures: return own.without_captures() | reborn.only_captures();
            case FromHome::quiet_moves: return own.only_captures() | reborn.without_captures();
            case FromHome::all_moves_too: return own | reborn;
            default: return own | reborn.only_captures();
        }
    }

    // After a double step from the rebirth square, unless the pawn could go there as usual.
    void open_en_passant(Play& play) const {
        const Squares others = play.before().occupied() - play.from();
        const auto steps_from = [&](Square square) {
            return play.rules.plain_walk(play.unit.kind, play.side, square, others).steps;
        };
        if (does_ == FromHome::all_moves_too && steps_from(play.from()).contains(play.arrival))
            return;
        for (const Square home :
             homes(play.rules, play.before(), play.side, play.unit.kind, play.from()) - others) {
            if (!(steps_from(home) - king_attacks(home)).contains(play.arrival)) continue;
            const int files = file_of(play.arrival) - file_of(home);
            play.position().en_passant = between(home, play.arrival).first();
            if (files != 0)
                play.position().long_step =
                    files < 0 ? LongStep::to_lower_file : LongStep::to_higher_file;
        }
    }

    Rebirth rebirth_;
    FromHome does_;
};

// King and rook may both be reborn in order to castle. That is an added move of the king, which
// chooses its rook. If a rook stands where the king will end, the king waits at home for it to go.
class AntiMars final : public Mars {
public:
    explicit AntiMars(Setup& setup) : Mars(setup, FromHome::quiet_moves) {}

    void add_moves(const RulesView& rules, const Position& position, Square from,
                   MoveVisitor visit) const override {
        const Colour side = position.to_move;
        if (returns(rules, position, from)) visit({from, from, no_kind, Move::special});
        if (position.at(from) != Unit::of(side, king) || !concerns(rules, position.at(from)) ||
            !homes(rules, position, side, king, from).contains(rules.array().king_home(side)))
            return;
        for (const Square corner : rules.array().rook_homes(side)) {
            const Move castling = castling_with(rules, side, corner);
            if (partners(rules, position, from, castling).any())
                visit({from,
                       (position.occupied() - from).contains(castling.arrival())
                           ? castling.from
                           : castling.arrival(),
                       no_kind, Move::special, corner});
        }
    }
    void list_added_moves(const RulesView& rules, Colour side, Unit unit, Square from,
                          MoveVisitor visit) const override {
        if (unit.belongs_to(side) && rules.walks().is_pawn(unit.kind) &&
            Squares::rank(side, 3).contains(from))
            visit({from, from, no_kind, Move::special});
        if (unit != Unit::of(side, king)) return;
        for (const Square corner : rules.array().rook_homes(side)) {
            const Move castling = castling_with(rules, side, corner);
            for (const Square to : {castling.from, castling.arrival()})
                visit({from, to, no_kind, Move::special, corner});
        }
    }

    bool act(Play& play) const override {
        const RulesView& rules = play.rules;
        if (play.type() != Move::special || play.unit != Unit::of(play.side, king) ||
            !rules.array().rook_homes(play.side).meets(Squares::maybe(play.via())))
            return Mars::act(play);
        const Move castling = castling_with(rules, play.side, play.via());
        Squares among = play.is_board_known()
                            ? partners(rules, play.before(), play.from(), castling)
                            : Squares::all();
        if (play.arrival != castling.arrival()) among &= Squares::of(castling.arrival());
        const Square partner =
            play.choose_unit(Unit::of(play.side, rules.array().standing_for(rook)), among);
        const Square beside = castling.rook_arrival();
        if (partner == no_square || (partner != beside && !play.is_free(beside))) return false;
        play.displace(partner, beside);
        if (play.mover != castling.arrival()) play.go_on({play.mover, castling.arrival()});
        return true;
    }

    // A rook that castles from its corner needs its right.
    void recall(const RulesView& /*rules*/, const Draft& /*draft*/, const Move& move,
                Unit /*victim*/, const Position& before,
                FunctionRef<void(const Position&)> out) const override {
        out(before);
        if (move.type != Move::special || !before.occupied().meets(Squares::maybe(move.via)))
            return;
        Position entitled = before;
        entitled.castling |= move.via;
        out(entitled);
    }

private:
    // Can a pawn double-step from its home to where it stands?
    bool returns(const RulesView& rules, const Position& position, Square from) const {
        const Colour side = position.to_move;
        const Unit unit = position.at(from);
        if (!Squares::rank(side, 3).contains(from) || !unit.belongs_to(side) ||
            !rules.walks().is_pawn(unit.kind) || !concerns(rules, unit))
            return false;
        const Squares others = (position.occupied() - from) | rules.holes(position);
        for (const Square home :
             (homes(rules, position, side, unit.kind, from) - others) & Squares::rank(side, 1))
            if (rules.plain_walk(unit.kind, side, home, others).steps.contains(from)) return true;
        return false;
    }

    static Move castling_with(const RulesView& rules, Colour side, Square corner) {
        return {rules.array().king_home(side), corner, no_kind, Move::castling};
    }

    // The rooks with which the king on `from` can castle so, other than in the usual way.
    static Squares partners(const RulesView& rules, const Position& position, Square from,
                            const Move& castling) {
        const Colour side = position.to_move;
        const Kind kind = rules.array().standing_for(rook);
        const Squares path = between(castling.from, castling.to) | castling.from | castling.to;
        Squares found;
        for (const Square square : position.units(side, kind) - position.royals()) {
            const bool may_castle =
                square == castling.to
                    ? position.castling.contains(square) && !position.castling.contains(from)
                    : rules.home(side, kind, square) == castling.to && square != castling.from;
            if (!may_castle ||
                path.meets((position.occupied() | rules.holes(position)) - from - square))
                continue;
            Position ready = position;
            ready.clear(Squares::of({from, square}));
            ready.put(castling.to, position.at(square));
            ready.put(castling.from, position.at(from));
            if (rules.in_check(ready, side)) continue;
            ready.shift(castling.from, castling.rook_arrival());
            if (!rules.in_check(ready, side)) found |= square;
        }
        return found;
    }
};

class DangerCirce final : public Rule {
public:
    DangerCirce() : Rule({.hooks = rewalks, .decides = "the square from which a unit moves"}) {}

    void walk(const RulesView& rules, const Position& position, Colour side, Square from,
              Kind /*walk*/, Reach& reach) const override {
        const Colour enemy = opposite(side);
        for (int kind = pawn; kind < rules.walks().kind_end(); ++kind) {
            Squares walkers = position.units(enemy, Kind(kind)) - from;
            if (rules.walks().is_pawn(Kind(kind))) walkers -= rules.idle_pawn_squares(enemy);
            if (rules.walks()
                    .attackers(Kind(kind), enemy, walkers, from, position.occupied())
                    .any())
                return widen(rules, side, position.at(from), from, reach);
        }
    }
    void widen(const RulesView& rules, Colour side, Unit unit, Square from,
               Reach& span) const override {
        const Squares home = Squares::of(rules.home(side, unit.kind, from));
        span = span | Reach{{}, {}, home, home};
    }
};

}  // namespace

#define RETROPROOF_MARS_OPTIONS RETROPROOF_REBIRTH_PLACES "|Super|Squares<squares> "

ConditionRows mars_rows() {
    return {
        {.names = "MarsCirce",
         .rule = "To capture or check, a unit, king included, first goes to its Circe home square, "
                 "which must be empty or its own. Other moves are as usual.",
         .reading =
             "Kings may touch. A pawn captures only from its second rank. Castling is from the "
             "king's own square, and counts once; Popeye also castles by way of the home square. "
             "The home is reckoned from the unit's own square; with File, Antipodes, CaptureSquare "
             "or a symmetry, Popeye reckons from a square left over from another move. With Super, "
             "a capture counts once however many squares it can come from. The rule holds for what "
             "other conditions call an attack too, with a lent walk as with its own. Popeye "
             "departs from that under Annan, Madrasi and Isardam, and loses units from its board "
             "beside a condition that asks whether the king can really be captured.",
         .options = RETROPROOF_MARS_OPTIONS "RexInclusive*|RexExclusive",
         .make = make<Mars, FromHome::captures>},
        {"MarsMirrorCirce/MarsCirceMalefique/MarsSpiegelCirce", "MarsCirce Mirror"},
        {.names = "AntiMarsCirce",
         .rule = "To move without capturing, a unit first goes to its Circe home square, which "
                 "must be empty or its own.",
         .reading = "The home is found as in Mars Circe. A pawn that double-steps from it can be "
                    "taken en passant. As in Popeye, that step may end where the pawn stood, "
                    "though no other move may, and king and rook may both be reborn in order to "
                    "castle; that is written as the king's move. Popeye mixes up the rooks if one "
                    "is at home and another can be reborn.",
         .options = RETROPROOF_MARS_OPTIONS "RexInclusive*|RexExclusive",
         .make = make<AntiMars>},
        {"AntiMarsAntipodeanCirce", "AntiMarsCirce Antipodes"},
        {"AntiMarsMirrorCirce/AntiMarsMalefiqueCirce/AntiMarsMalefiqueCirce",
         "AntiMarsCirce Mirror"},
        {.names = "PhantomChess/EchecsPhantom/PhantomSchach",
         .rule = "A unit other than a king may also move and capture from its Circe home square, "
                 "if that is empty.",
         .reading = "A move that is possible both ways is the usual one. Further words vary the "
                    "square for moves and checks alike; Popeye varies it only for checks.",
         .options = RETROPROOF_MARS_OPTIONS "RexExclusive*|RexInclusive",
         .make = make<Mars, FromHome::all_moves_too>},
        {.names = "PlusChess/EchecsPlus/PlusSchach",
         .rule = "A unit on one of the four centre squares may also capture and check from any of "
                 "the other three that is empty.",
         .reading = "A capture counts once; Popeye lists it for each square that it can come from.",
         .options = "White|Black",
         .make = make<Mars, FromHome::captures_too>},
        {.names = "DangerCirce/CirceDanger/GefahrenCirce",
         .rule = "A unit that an enemy unit attacks may also go to its Circe home square, and may "
                 "capture or check there.",
         .reading = "The attack is that of the enemy's own walk, whatever other conditions say. A "
                    "move that is possible both ways counts once. It gives no right to castle.",
         .options = "White|Black",
         .make = make<DangerCirce>},
    };
}

}  // namespace retroproof
