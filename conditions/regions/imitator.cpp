// The imitator (Kok, 1939): a mark on the board that copies every move, and must have room to.
#include "conditions/setup.h"

namespace retroproof {
namespace {

// The squares, each moved as far as it is from `from` to `to`. What leaves the board is lost.
Squares carried(Squares squares, Square from, Square to) {
    Squares found;
    for (const Square square : squares)
        found |= Squares::maybe(
            shifted(square, file_of(to) - file_of(from), rank_of(to) - rank_of(from)));
    return found;
}

class Imitator final : public Rule {
public:
    explicit Imitator(Setup& setup)
        : Rule({.phase = Phase::arrival,
                .hooks = restricts | acts | permits | begins,
                .decides = "where imitators stand",
                .excludes = lends_walks | rewalks | adds_moves,
                .sight = Sight::lines,
                .plays_castling_steps = true}),
          imitators_(setup.slot<Squares>()),
          first_(setup.named_squares()),
          last_(setup.condition.squares("Diagram")) {}

    void begin(const RulesView& /*rules*/, Position& start) const override {
        imitators_.set(start, first_);
    }

    std::string objection(const Position& start) const override {
        const Squares shared = first_ & start.occupied();
        return shared.any() ? "a unit starts on the imitator's square " + name_of(shared.first())
                            : "";
    }

    bool fits_diagram(const Position& position) const override {
        return last_.empty() || imitators_.of(position) == last_;
    }

    std::vector<std::string> diagram_values(const Position& position) const override {
        std::vector<std::string> squares;
        for (const Square square : imitators_.of(position)) squares.push_back(name_of(square));
        return squares;
    }

    // The unit must have the same move on the board as each imitator sees it.
    void restrict(const RulesView& rules, const Position& position, Colour side, Square from,
                  Reach& reach) const override {
        const Squares units = position.occupied() - from;
        const Squares closed = units | rules.holes(position);
        for (const Square imitator : imitators_.of(position)) {
            for (const Squares seen : {units, closed})
                reach = reach & rules.plain_walk(position.kind_at(from), side, from,
                                                 carried(seen, imitator, from));
            reach = reach & carried(~closed, imitator, from);
        }
    }

    // They follow the king, and then the rook.
    bool may_castle(const RulesView& rules, const Position& position,
                    const Move& move) const override {
        Squares imitators = imitators_.of(position);
        Squares closed = position.occupied() | rules.holes(position);
        for (const auto& [from, to] :
             {std::pair(move.from, move.arrival()), {move.to, move.rook_arrival()}}) {
            if (from == move.from || move.to < move.from) closed -= move.from;
            for (const Square step : between(from, to) | to)
                if ((carried(imitators, from, step) - closed).size() != imitators.size())
                    return false;
            imitators = carried(imitators, from, to);
            closed |= to;
        }
        return true;
    }

    // A pawn becomes an imitator as a second choice of its first promotion.
    bool act(Play& play) const override {
        const bool adds_one = play.has_promoted() &&
                              play.at(play.mover).kind == play.rules.walks().promotions().front() &&
                              !play.rules.is_royal(play.unit) && play.choose(2) == 1;
        if (adds_one) play.remove(Squares::of(play.mover));
        if (!play.is_board_known()) return true;
        const Squares former = imitators_.of(play.position());
        Squares moved = carried(former, play.from(), play.arrival);
        if (play.type() == Move::castling)
            moved = carried(moved, play.partner(), play.rook_arrival());
        imitators_.set(play.position(), adds_one ? moved | play.arrival : moved);
        return moved.size() == former.size();
    }

    bool permit(Play& play) const override {
        return !imitators_.of(play.position()).meets(play.position().occupied());
    }

private:
    Slot<Squares> imitators_;
    Squares first_, last_;
};

class NoImitatorPromotion final : public Rule {
public:
    NoImitatorPromotion() : Rule({.phase = Phase::transfer, .hooks = acts}) {}

    bool act(Play& play) const override { return !play.has_promoted() || play.mover != no_square; }
};

}  // namespace

ConditionRows imitator_rows() {
    return {
        {.names = "Imitator",
         .rule =
             "An imitator stands on each square named, and copies every move in length and "
             "direction. A move or check needs empty squares on its way too. A pawn may promote "
             "to an imitator.",
         .reading = "An imitator blocks nothing. Its promotion is written as a queen's that leaves "
                    "the board. Diagram names where a proof game leaves the imitators; otherwise a "
                    "second Imitator does, or they end where they began, as in Popeye.",
         .options = "<squares> Diagram<squares>",
         .example = "e4",
         .make = make<Imitator>},
        {.names = "NoIProm/SansIProm/OhneIUW",
         .rule = "No pawn promotes to an imitator.",
         .make = make<NoImitatorPromotion>},
    };
}

}  // namespace retroproof
