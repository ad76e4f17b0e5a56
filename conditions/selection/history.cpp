// A side must prefer some of its legal moves, by the last move or by where the units began.
#include "conditions/setup.h"

namespace retroproof {
namespace {

class Duellist final : public Rule {
public:
    explicit Duellist(Setup& setup)
        : Rule({.phase = Phase::conclusion,
                .hooks = watches | selects,
                .forgetting_allows_more = true}),
          duellists_{setup.slot<KeptSquare>(), setup.slot<KeptSquare>()} {}

    bool act(Play& play) const override {
        duellists_[play.side].set(play.position(), play.mover);
        return true;
    }

    int urgency(const RulesView& /*rules*/, const Position& position,
                const Move& move) const override {
        return move.from == duellists_[position.to_move].of(position) ? 1 : 0;
    }

private:
    std::array<Slot<KeptSquare>, 2> duellists_;
};

// What a follower must match of the move between two squares. Never zero.
using Feature = int (*)(Square from, Square to);
int departure(Square from, Square /*to*/) { return 1 + from; }
int arrival(Square /*from*/, Square to) { return 1 + to; }
int shift(Square from, Square to) {
    return 128 + 16 * (rank_of(to) - rank_of(from)) + file_of(to) - file_of(from);
}
int reverse_shift(Square from, Square to) { return 256 - shift(from, to); }

class Follower final : public Rule {
public:
    Follower(Setup& setup, Feature of_last, Feature of_next)
        : Rule({.phase = Phase::conclusion,
                .hooks = watches | selects,
                .acts_for_both_sides = true,
                .forgetting_allows_more = true}),
          last_(setup.slot<std::uint8_t>()),
          of_last_(of_last),
          of_next_(of_next) {}

    bool act(Play& play) const override {
        last_.set(play.position(), std::uint8_t(of_last_(play.from(), play.arrival)));
        return true;
    }

    int urgency(const RulesView& /*rules*/, const Position& position,
                const Move& move) const override {
        return of_next_(move.from, move.arrival()) == last_.of(position) ? 1 : 0;
    }

private:
    Slot<std::uint8_t> last_;
    Feature of_last_, of_next_;
};

// Tells the units with which play began from those that an effect has added.
class Origins {
public:
    explicit Origins(Setup& setup) : is_original_(setup.mark()) { setup.keep_origins(); }

    void begin(const RulesView& rules, Position& start) const {
        for (const Square square : start.occupied())
            rules.slots().add_to_tag(start, square, is_original_);
    }

    Square of(const RulesView& rules, const Position& position, Square square) const {
        return rules.is_marked(position, square, is_original_) ? rules.origin(position, square)
                                                               : no_square;
    }

private:
    Mark is_original_;
};

class BackHome final : public Rule {
public:
    explicit BackHome(Setup& setup)
        : Rule({.hooks = selects | confirms_check | begins}), origins_(setup) {}

    void begin(const RulesView& rules, Position& start) const override {
        origins_.begin(rules, start);
    }

    int urgency(const RulesView& rules, const Position& position, const Move& move) const override {
        return move.arrival() == origins_.of(rules, position, move.from) ? 1 : 0;
    }

    // Each move home leaves one unit fewer away, so the question about the other king has an end.
    bool confirm_check(const RulesView& rules, const Position& position, Colour side,
                       const Move& capture) const override {
        if (urgency(rules, position, capture) > 0) return true;
        const Position turned = position.with_turn(side);
        for (const Square from : position.units(side)) {
            const Squares home = Squares::maybe(origins_.of(rules, position, from)) - from;
            if (home.any() && rules.has_move(turned, Squares::of(from), home)) return false;
        }
        return true;
    }

private:
    Origins origins_;
};

class Dister final : public Rule {
public:
    Dister(Setup& setup, int sign)
        : Rule({.hooks = selects | begins}),
          origins_(setup),
          named_(setup.named_squares()),
          sign_(sign) {
        if (named_.size() != 2) throw BadCondition(setup.condition.name() + " needs two squares");
    }

    std::string objection(const Position& start) const override {
        const Squares empty = named_ - start.occupied();
        return empty.any() ? "Dister names " + name_of(empty.first()) + ", where no unit starts"
                           : "";
    }

    void begin(const RulesView& rules, Position& start) const override {
        origins_.begin(rules, start);
    }

    int urgency(const RulesView& rules, const Position& position, const Move& move) const override {
        Squares pair;
        for (const Square square : position.occupied())
            if (named_.meets(Squares::maybe(origins_.of(rules, position, square)))) pair |= square;
        const bool moves_one = pair.contains(move.from);
        if (move.may_capture()) pair -= move.victim_square();
        if (moves_one) pair = (pair - move.from) | move.arrival();
        return pair.size() != 2
                   ? 0
                   : 100 + sign_ * squared_distance(pair.first(), (pair - pair.first()).first());
    }

private:
    Origins origins_;
    Squares named_;
    int sign_;
};

}  // namespace

ConditionRows history_rows() {
    return {
        {.names = "DuellistChess/Duelliste/Duellantenschach",
         .rule = "A side must move the unit that it moved last, if that has a legal move.",
         .reading = "Castling is a move of the king. In a diagram no unit has moved last. A captor "
                    "that is sent home stays the duellist; Popeye loses track of it.",
         .options = "White|Black",
         .make = make<Duellist>},
        {.names = "FollowMyLeader",
         .rule = "A side must move to the square that the last move left, if it legally can.",
         .options = "White|Black",
         .make = make<Follower, departure, arrival>},
        {"BlackFollowMyLeader/NoirPoursuite/SchwarzerVerfolgungszueger", "FollowMyLeader Black"},
        {"WhiteFollowMyLeader/BlancPoursuite/WeisserVerfolgungszueger", "FollowMyLeader White"},
        {.names = "SynchronMover",
         .rule =
             "A side must move as far as the last move and in its direction, if it legally can.",
         .options = "White|Black",
         .make = make<Follower, shift, shift>},
        {"BlackSynchronMover/NoirSynchronCoup/SchwarzerSynchronZueger", "SynchronMover Black"},
        {"WhiteSynchronMover/BlancSynchronCoup/WeisserSynchronZueger", "SynchronMover White"},
        {.names = "AntiSynchronMover",
         .rule = "A side must move as far as the last move and in the opposite direction, if it "
                 "legally can.",
         .options = "White|Black",
         .make = make<Follower, reverse_shift, shift>},
        {"BlackAntiSynchronMover/NoirAntiSynchronCoup/SchwarzerAntiSynchronZueger",
         "AntiSynchronMover Black"},
        {"WhiteAntiSynchronMover/BlancAntiSynchronCoup/WeisserAntiSynchronZueger",
         "AntiSynchronMover White"},
        {.names = "BackHome/Retour/NachHause",
         .rule =
             "If a unit can legally return to the square on which it stood when play began, its "
             "side must play such a move. That side then checks only by such a move.",
         .options = "White|Black",
         .make = make<BackHome>},
        {.names = "DisterMaximum",
         .rule = "A side must leave the two units that began on the squares named as far apart as "
                 "it legally can.",
         .reading = "To capture one of them is the last choice. Castling moves only the king.",
         .options = "<squares> White|Black",
         .example = "b1g8",
         .make = make<Dister, 1>},
        {.names = "BlackMaxDister/NoirMaxDister/SchwarzerMaxDister",
         .means = "DisterMaximum Black",
         .example = "e1e8"},
        {.names = "WhiteMaxDister/BlancMaxDister/WeisserMaxDister",
         .means = "DisterMaximum White",
         .example = "e1e8"},
        {.names = "DisterMinimum",
         .rule =
             "A side must leave the two units that began on the squares named as close together "
             "as it legally can.",
         .reading = "To capture one of them is the last choice. Castling moves only the king.",
         .options = "<squares> White|Black",
         .example = "b1g8",
         .make = make<Dister, -1>},
        {.names = "BlackMinDister/NoirMinDister/SchwarzerMinDister",
         .means = "DisterMinimum Black",
         .example = "e1e8"},
        {.names = "WhiteMinDister/BlancMinDister/WeisserMinDister",
         .means = "DisterMinimum White",
         .example = "e1e8"},
    };
}

}  // namespace retroproof
