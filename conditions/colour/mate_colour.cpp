// #C: the units that mate change colour, and the game goes on.
#include "conditions/atoms.h"
#include "conditions/setup.h"

namespace retroproof {
namespace {

class MateColour final : public Rule {
public:
    MateColour()
        : Rule({.phase = Phase::conclusion,
                .hooks = concludes,
                .occasion = Occasion::check,
                .decides = "what follows a mate",
                .liberties = Liberties::any_recolouring}) {}

    bool conclude(Play& play) const override {
        const RulesView& rules = play.rules;
        Position after = play.position();
        if (!rules.is_mate(after)) return true;
        const Squares checkers = rules.checkers(after, opposite(play.side)) - after.royals();
        after.recolour(checkers);
        if (!rules.in_check(after, play.side)) play.recolour(checkers);
        return true;
    }

    std::optional<Atoms> atoms(const RulesView& rules,
                               const std::vector<Fact>& facts) const override {
        return recolourings(rules, facts, rules.has_plain_lines() ? 16 : 64);
    }

    // `unconclude` knows a check only as a plain attack.
    Inverse inverse(const RulesView& rules) const override {
        return rules.liberties().within(Liberties::any_recolouring | royals_change_kind |
                                        moves_restricted)
                   ? Inverse::by_undo
                   : Inverse::missing;
    }

    // Any of the king's own units that would check it in the other colour may have done so.
    void unconclude(const RulesView& rules, const Draft& draft, int /*spare_units*/,
                    Drafts out) const override {
        Position turned = draft.position;
        const Squares own = turned.units(opposite(draft.side)) - turned.royals();
        turned.recolour(own);
        const std::uint64_t suspects = (own & rules.checkers(turned, opposite(draft.side))).bits();
        for (std::uint64_t some = suspects; some != 0; some = (some - 1) & suspects) {
            Draft before = draft;
            before.position.recolour(Squares(some));
            if (!rules.is_mate(before.position)) continue;
            for (const Square mover : before.position.occupied()) {
                before.mover = mover;
                out(before);
            }
        }
    }
};

}  // namespace

ConditionRows mate_colour_rows() {
    return {
        {.names = "#C",
         .rule = "A mate does not end the game: every checking unit changes colour, royal ones "
                 "apart, and the mated side moves next.",
         .reading =
             "As in Popeye, nothing changes, and the game is over, if the change would put "
             "the mating side in check. Popeye also recolours a unit whose attack another "
             "condition makes no check, and tests for mate before Masand acts. The units "
             "change together, and self-check is judged before that too; Popeye changes "
             "them one after another, and judges it only then. Under Vogtlaender the units change "
             "that give check in its sense; in Popeye, those that attack the mated king.",
         .make = make<MateColour>},
    };
}

}  // namespace retroproof
