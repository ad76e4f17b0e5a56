// Messigny: in place of a move, two opposed units of one kind may change places.
#include "conditions/setup.h"

namespace retroproof {
namespace {

class Messigny final : public Rule {
public:
    explicit Messigny(Setup& setup)
        : Rule({.phase = Phase::conclusion,
                .hooks = adds_moves | watches,
                .liberties = units_swap,
                .forgetting_allows_more = true}),
          kings_swap_(setup.has("RexInclusive")),
          swapped_(setup.slot<Squares>()) {}

    void add_moves(const RulesView& rules, const Position& position, Square from,
                   MoveVisitor visit) const override {
        const Unit unit = position.at(from);
        const Squares resting = swapped_.of(position) | position.neutrals() |
                                (kings_swap_ ? Squares() : rules.royals(position));
        if (resting.contains(from) || !unit.belongs_to(position.to_move)) return;
        const Squares partners = position.units(opposite(unit.colour()), unit.kind) &
                                 (unit.royal ? position.royals() : ~position.royals());
        for (const Square to : (partners & rules.reach(position.to_move, from)) - resting)
            visit({from, to, no_kind, Move::swap});
    }
    void list_added_moves(const RulesView& rules, Colour side, Unit unit, Square from,
                          MoveVisitor visit) const override {
        if (!unit.belongs_to(side) || (!kings_swap_ && rules.is_royal(unit))) return;
        for (const Square to : rules.reach(side, from) - from)
            visit({from, to, no_kind, Move::swap});
    }

    bool act(Play& play) const override {
        swapped_.set(play.position(), play.type() == Move::swap
                                          ? Squares::of({play.from(), play.arrival})
                                          : Squares());
        return true;
    }

private:
    bool kings_swap_;
    Slot<Squares> swapped_;
};

}  // namespace

ConditionRows messigny_rows() {
    return {
        {.names = "MessignyChess/EchecsMessigny/MessignySchach",
         .rule = "In place of a move, a side may swap a unit with an enemy unit of the same kind, "
                 "even its king unless RexExclusive. Neither may be swapped again in the next ply.",
         .reading = "A swap ends the right to castle; in Popeye it does not. Units swap by their "
                    "own kind, and a royal one only with another; Popeye goes by a walk that is "
                    "lent, and lets a royal piece swap with any of its kind. To other conditions a "
                    "swap is a quiet move of the unit that is named first; in Popeye it is not, or "
                    "they strike its partner.",
         .options = "RexInclusive*|RexExclusive",
         .make = make<Messigny>},
    };
}

}  // namespace retroproof
