// Two of Chris Tylor's other answers to one unit's meeting another: Oppo-Surrender and Free-Pass.
#include "conditions/catalogue.h"
#include "conditions/rule.h"
#include "conditions/setup.h"

namespace retroproof {
namespace {

class Surrender final : public Rule {
public:
    Surrender()
        : Rule({.phase = Phase::route,
                .hooks = acts | defines_check,
                .occasion = Occasion::capture,
                .decides = "how a victim is reborn",
                .excludes = acts | spreads | concludes | leads_on | rewalks | plays_check,
                .liberties = every_liberty,
                .royals_are_captured = true}) {}

    bool act(Play& play) const override {
        if (!play.victim.exists()) return true;
        // What a pawn would promote to makes no difference, so only the first kind counts.
        if (play.unit.royal || (play.has_promoted() && play.at(play.mover).kind !=
                                                           play.rules.walks().promotions().front()))
            return false;
        play.remove(Squares::of(play.mover));
        play.spare_victim();
        return true;
    }

    Squares checkers(const RulesView& /*rules*/, const Position& position,
                     Colour side) const override {
        Squares near;
        for (const Square royal : position.royals(side)) near |= king_attacks(royal);
        return near & position.units(opposite(side));
    }
};

class FreePass final : public Rule {
public:
    FreePass()
        : Rule({.hooks = rewalks,
                .decides = "the square from which a unit moves",
                .keeps_attacks = true}) {}

    void walk(const RulesView& rules, const Position& position, Colour side, Square from, Kind walk,
              Reach& reach) const override {
        const Squares others = position.occupied() - from;
        const Squares closed = others | rules.holes(position);
        for (const Square stop : reach.attacked() & others) {
            const Unit lender = position.at(stop);
            reach.quiet |=
                rules
                    .plain_walk(lender.kind, lender.is_neutral() ? side : lender.colour(), stop,
                                closed)
                    .moves() -
                closed -
                (rules.walks().is_pawn(walk) ? rules.barred_pawn_squares(side) : Squares());
        }
    }

    void widen(const RulesView& /*rules*/, Colour /*side*/, Unit /*unit*/, Square from,
               Reach& span) const override {
        span.quiet = ~Squares::of(from);
    }
};

}  // namespace

ConditionRows reaction_rows() {
    return {
        {.names = "OppoSurrender",
         .rule = "A unit that would capture leaves the board, and its target stays. A king is in "
                 "check when it stands next to any enemy unit, and at no other time.",
         .reading = "A unit may surrender to the king, or en passant, and each target makes a "
                    "different move. A king does not surrender.",
         .make = make<Surrender>},
        {.names = "FreePass",
         .rule = "A unit may move onto a unit of either colour, and at once go on with that unit's "
                 "move. The other stays. A pawn lends its own direction.",
         .reading = "Only summaries were published. Captures and checks are as usual. A pass goes "
                    "through one unit that the mover attacks or guards, and ends on an empty "
                    "square, for a pawn not on its first rank. Ways to one square are one move.",
         .make = make<FreePass>},
    };
}

}  // namespace retroproof
