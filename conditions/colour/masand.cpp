// Masand: a unit that gives direct check recolours all that it attacks or guards.
#include "conditions/atoms.h"
#include "conditions/setup.h"

namespace retroproof {
namespace {

// Empty unless the unit on `square` attacks a royal unit of the other side.
Squares reach_of_checker(const RulesView& rules, const Position& position, Colour side,
                         Square square) {
    if (!position.units(side).contains(square)) return {};
    const Squares attacked = rules.reach_of(position, side, square, Sight::lines).attacked();
    return attacked.meets(position.royals(opposite(side))) ? attacked : Squares();
}

Squares recoloured(const RulesView& rules, const Position& position, Colour side, Square square) {
    return reach_of_checker(rules, position, side, square) &
           (position.occupied() - position.royals());
}

class Masand final : public Rule {
public:
    Masand()
        : Rule({.phase = Phase::bystanders,
                .hooks = spreads,
                .occasion = Occasion::check,
                .liberties = bystanders_recolour,
                .spares_mover = true}) {}

    bool act(Play& play) const override {
        if (play.mover == no_square || play.tests_check) return true;
        const Squares targets = recoloured(play.rules, play.position(), play.side, play.mover);
        if (targets.any() &&
            play.rules.checkers(play.position(), opposite(play.side)).contains(play.mover))
            play.recolour(targets);
        return true;
    }

    // A unit with one orthodox walk sees eight units at most, and one of them is the king.
    std::optional<Atoms> atoms(const RulesView& rules,
                               const std::vector<Fact>& facts) const override {
        return recolourings(rules, facts, rules.has_plain_lines() ? 7 : 64);
    }

    Squares influence(const RulesView& rules, const Position& position, Colour side,
                      Square mover) const override {
        return reach_of_checker(rules, position, side, mover);
    }

    // Recolouring opens and closes no line, so the mover reaches the same units before and after.
    // That fails only if its own walk depends on the colours around it.
    Inverse inverse(const RulesView& rules) const override {
        return rules.liberties().allow(Liberties::any_borrowing) ? Inverse::missing
                                                                 : Inverse::by_undo;
    }

    void undo(const RulesView& rules, const Draft& draft, Drafts out) const override {
        const Squares targets = draft.mover == no_square
                                    ? Squares()
                                    : recoloured(rules, draft.position, draft.side, draft.mover);
        Draft before = draft;
        // The attack may have been no check.
        if (targets.any() && rules.liberties().allow(check_redefined)) out(before);
        before.position.recolour(targets);
        out(before);
    }
};

class GeneralisedMasand final : public Rule {
public:
    GeneralisedMasand()
        : Rule({.phase = Phase::bystanders, .hooks = spreads, .occasion = Occasion::check}) {}

    bool act(Play& play) const override {
        const Position& position = play.position();
        const Colour enemy = opposite(play.side);
        if (play.tests_check || !play.rules.in_check(position, enemy)) return true;
        Squares done;
        for (const Square square : position.occupied()) {
            const Squares targets = recoloured(play.rules, position, play.side, square) - done;
            if (targets.empty() || !play.rules.checkers(position, enemy).contains(square)) continue;
            play.recolour(targets);
            done |= targets;
        }
        return true;
    }

    std::optional<Atoms> atoms(const RulesView& rules,
                               const std::vector<Fact>& facts) const override {
        return recolourings(rules, facts, 64);
    }
};

}  // namespace

ConditionRows masand_rows() {
    return {
        {.names = "Masand",
         .rule = "If the unit that has just moved gives check itself, every other unit that it "
                 "attacks or "
                 "guards changes colour, royal ones apart.",
         .reading = "A discovered check recolours nothing, nor does castling with check by the "
                    "rook, nor an "
                    "attack that another condition makes no check; Popeye recolours on such an "
                    "attack if another unit "
                    "checks, and spares a unit whose capture would be illegal. A rook "
                    "recoloured on a corner of its new side may castle. The units change together; "
                    "in Popeye, one after another for as long as the mover still attacks them.",
         .options = "White|Black",
         .make = make<Masand>},
        {.names = "MasandGeneralised/MasandGeneralise/MasandVerallgemeinert",
         .rule = "As Masand, but every checking unit recolours, whether it has moved or not.",
         .reading = "As in Popeye, the units take their turns from a1 to h8, rank by rank, "
                    "each with the colour that it then has, and no unit changes twice.",
         .options = "White|Black",
         .make = make<GeneralisedMasand>}};
}

}  // namespace retroproof
