// Hostage and Sabbatical chess: a side has units in hand, and may drop them.
#include "conditions/catalogue.h"
#include "conditions/rule.h"
#include "conditions/setup.h"

namespace retroproof {
namespace {

constexpr std::array<Kind, 5> kinds_in_hand{pawn, knight, bishop, rook, queen};
constexpr std::array<int, king> points_for{0, 1, 3, 3, 5, 9};

// Units off the board.
class Hand {
public:
    std::uint8_t& of(Unit unit) { return counts_[unit.colour()][unit.kind - pawn]; }
    int of(Unit unit) const { return counts_[unit.colour()][unit.kind - pawn]; }
    bool has_officer(Colour side) const {
        return std::ranges::any_of(officers,
                                   [&](Kind kind) { return of(Unit::of(side, kind)) > 0; });
    }
    void list(FunctionRef<void(Unit)> visit) const {
        for (const Colour side : {white, black})
            for (const Kind kind : kinds_in_hand)
                for (int left = of(Unit::of(side, kind)); left > 0; --left)
                    visit(Unit::of(side, kind));
    }

private:
    std::array<std::array<std::uint8_t, kinds_in_hand.size()>, 2> counts_{};
};

class HandRule : public Rule {
public:
    explicit HandRule(Hook further)
        : Rule({.phase = Phase::bystanders,
                .hooks = spreads | further,
                .decides = "how a pawn promotes",
                .excludes = every_hook,
                .leaves_victims_pending = true}) {}

    std::string objection(const Position& start) const override {
        if (!has_only_orthodox_units(start) || start.royals() != start.units(king) ||
            start.royals(white).empty() || start.royals(black).empty())
            return "units in hand need both kings, and no fairy, neutral or royal pieces";
        return {};
    }
};

// A drop is a move of the king to its own square, which chooses the unit, its price and its square.
class Hostage final : public HandRule {
public:
    explicit Hostage(Setup& setup)
        : HandRule(adds_moves | confirms_check | begins),
          prison_(setup.slot<Hand>()),
          airfield_(setup.slot<Hand>()) {}

    void begin(const RulesView& /*rules*/, Position& start) const override {
        constexpr std::array<int, king> box{0, 8, 2, 2, 2, 1};
        Hand missing;
        for (const Colour side : {white, black})
            for (const Kind kind : kinds_in_hand)
                missing.of(Unit::of(side, kind)) =
                    std::uint8_t(std::max(0, box[kind] - start.units(side, kind).size()));
        prison_.set(start, missing);
    }

    void add_moves(const RulesView& /*rules*/, const Position& position, Square from,
                   MoveVisitor visit) const override {
        if (position.royals(position.to_move).contains(from) && offers(position).count > 0)
            visit(Move::pass(from));
    }
    void list_added_moves(const RulesView& /*rules*/, Colour side, Unit unit, Square from,
                          MoveVisitor visit) const override {
        if (unit == Unit::of(side, king)) visit(Move::pass(from));
    }

    bool act(Play& play) const override {
        Hand prison = prison_.of(play.before());
        if (play.victim.exists() && play.victim.kind < king) ++prison.of(play.victim);
        if (play.has_promoted()) {
            const Unit officer = play.at(play.mover);
            if (officer.kind >= king || prison.of(officer) == 0) return false;
            --prison.of(officer);
            ++prison.of(play.unit);
        }
        if (play.type() == Move::special && !drop(play, prison)) return false;
        prison_.set(play.position(), prison);
        return true;
    }

    bool confirm_check(const RulesView& rules, const Position& position, Colour side,
                       const Move& capture) const override {
        return !rules.promotion_squares(side).contains(capture.to) ||
               position.kind_at(capture.from) != pawn || prison_.of(position).has_officer(side);
    }

    std::optional<Atoms> atoms(const RulesView& /*rules*/,
                               const std::vector<Fact>& facts) const override {
        Atoms atoms{.most_per_move = 1, .keeps_victims = true};
        for (const auto& [unit, square] : facts) {
            if (unit.royal) continue;
            atoms.transitions.push_back({{unit}, {unit, square}});
            if (unit.kind != pawn && square == a4)
                atoms.transitions.push_back({{unit}, {unit.as(pawn)}});
        }
        return atoms;
    }
    void list_waiting(const Position& position, FunctionRef<void(Unit)> visit) const override {
        prison_.of(position).list(visit);
        airfield_.of(position).list(visit);
    }

private:
    // Each is a unit to drop, and the prisoner that pays for it, if any does.
    struct Offers {
        std::array<std::pair<Unit, Unit>, 25> list;
        int count = 0;
    };

    Offers offers(const Position& position) const {
        const Hand prison = prison_.of(position);
        const Hand airfield = airfield_.of(position);
        Offers found;
        for (const Kind kind : kinds_in_hand) {
            const Unit unit = Unit::of(position.to_move, kind);
            if (airfield.of(unit) > 0) found.list[found.count++] = {unit, {}};
            if (prison.of(unit) == 0) continue;
            for (const Kind price : kinds_in_hand)
                if (const Unit paid = Unit::of(opposite(position.to_move), price);
                    prison.of(paid) > 0 && points_for[price] >= points_for[kind])
                    found.list[found.count++] = {unit, paid};
        }
        return found;
    }

    bool drop(Play& play, Hand& prison) const {
        const Position& before = play.before();
        const Offers all = offers(before);
        const auto [unit, paid] = all.list[play.choose(all.count)];
        const Squares edges = unit.kind == pawn ? Squares::rank(0) | Squares::rank(7) : Squares();
        const Squares free = ~(before.occupied() | edges);
        if (free.empty()) return false;
        const Square square = play.choose(free);
        Hand airfield = airfield_.of(before);
        --(paid.exists() ? prison : airfield).of(unit);
        if (paid.exists()) {
            --prison.of(paid);
            ++airfield.of(paid);
        }
        airfield_.set(play.position(), airfield);
        play.position().castling = before.castling;
        play.drop(square, unit, paid);
        return true;
    }

    Slot<Hand> prison_, airfield_;
};

class Sabbatical final : public HandRule {
public:
    explicit Sabbatical(Setup& setup)
        : HandRule(no_hooks), hand_(setup.slot<Hand>()), points_(setup.slot<Points>()) {}

    bool act(Play& play) const override {
        Position& position = play.position();
        Hand hand = hand_.of(position);
        Points points = points_.of(position);
        if (play.victim.exists() && play.victim.kind < king)
            points[play.side] = std::uint16_t(points[play.side] + points_for[play.victim.kind]);

        Squares liftable;
        std::vector<Unit> held;
        for (const Kind kind : officers) {
            if (points_for[kind] <= points[play.side]) liftable |= position.units(play.side, kind);
            if (hand.of(Unit::of(play.side, kind)) > 0) held.push_back(Unit::of(play.side, kind));
        }
        liftable -= play.mover;
        if (play.type() == Move::castling) liftable -= play.rook_arrival();

        // The first choice does neither, and the last lifts.
        const auto choice = std::size_t(play.choose(1 + int(held.size()) + int(liftable.any())));
        if (choice > held.size()) {
            const Square square = play.choose(liftable);
            const Unit lifted = position.at(square);
            points[play.side] = std::uint16_t(points[play.side] - points_for[lifted.kind]);
            ++hand.of(lifted);
            play.remove(Squares::of(square));
        } else if (choice > 0) {
            --hand.of(held[choice - 1]);
            if (!drop(play, held[choice - 1])) return false;
        }
        hand_.set(position, hand);
        points_.set(position, points);
        return true;
    }

    std::optional<Atoms> atoms(const RulesView& /*rules*/,
                               const std::vector<Fact>& facts) const override {
        Atoms atoms{.most_per_move = 1, .keeps_victims = true};
        for (const Fact& fact : facts) {
            if (std::ranges::count(officers, fact.unit.kind) == 0) continue;
            atoms.transitions.push_back({fact, {fact.unit}});
            atoms.transitions.push_back({{fact.unit}, fact});
        }
        return atoms;
    }
    void list_waiting(const Position& position, FunctionRef<void(Unit)> visit) const override {
        hand_.of(position).list(visit);
    }

private:
    using Points = std::array<std::uint16_t, 2>;

    static bool drop(Play& play, Unit unit) {
        Position& position = play.position();
        Squares free = ~position.occupied();
        for (const Squares shade : {Squares::light(), ~Squares::light()})
            if (unit.kind == bishop && position.units(play.side, bishop).meets(shade))
                free -= shade;
        if (free.empty()) return false;
        const Square square = play.choose(free);
        play.add(square, unit);
        position.castling -= square;
        return !play.rules.checkers(position, opposite(play.side)).contains(square);
    }

    Slot<Hand> hand_;
    Slot<Points> points_;
};

}  // namespace

ConditionRows hand_rows() {
    return {
        {.names = "HostageChess",
         .rule = "A victim goes to its captor's prison. In place of a move, a side may drop a unit "
                 "from its airfield on an empty square, or one from the enemy's prison, for which "
                 "it sends a prisoner of at least that value to the enemy's airfield. The order is "
                 "pawn, knight or bishop, rook, queen. A pawn promotes only by changing places "
                 "with an imprisoned officer, and without one gives no check on the last rank.",
         .reading = "No pawn is dropped on rank 1 or 8. A rook dropped on its corner may castle. "
                    "Where play starts from a diagram, every missing unit is in prison. Each kind "
                    "of payment makes a different move.",
         .make = make<Hostage>},
        {.names = "SabbaticalChess",
         .rule = "A capture earns 9, 5, 3 or 1 points. After its move a side may lift another of "
                 "its officers for that officer's value, or drop one that it has lifted. A drop "
                 "must not check, nor put a second bishop on squares of one colour.",
         .reading = "Points are a score, so none is wasted. Self-check is judged after the lift or "
                    "drop. A lift may uncover check, castling moves both units, and a dropped rook "
                    "cannot castle. A diagram starts with no points and nothing in hand.",
         .make = make<Sabbatical>},
    };
}

}  // namespace retroproof
