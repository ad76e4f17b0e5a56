// Ghost and Haunted chess: a victim comes back on its square once that is vacated.
#include "conditions/circe/underworld.h"
#include "conditions/stated_marks.h"

namespace retroproof {
namespace {

class Ghosts final : public Rule {
public:
    // Anticirce and wormholes may still move the captor, so this rule does not say that it spares
    // the mover: a local effect after it would not know of the unit that has come up.
    Ghosts(Setup& setup, bool are_uncapturable)
        : Rule({.phase = Phase::arrived,
                .hooks = spreads | begins,
                .decides = "how a victim is reborn",
                .leaves_victims_pending = true}),
          ghosts_(are_uncapturable ? std::optional<StatedMarks>(setup) : std::nullopt),
          ghost_(ghosts_ ? ghosts_->mark : Mark()),
          underworld_(setup, are_uncapturable ? Underworld::marks : Underworld::untagged) {}

    void begin(const RulesView& /*rules*/, Position& start) const override {
        if (ghosts_) ghosts_->begin(start);
    }
    bool fits_diagram(const Position& position) const override {
        return !ghosts_ || ghosts_->fit(position);
    }

    bool act(Play& play) const override {
        if (play.victim.exists() && !play.rules.is_royal(play.victim)) {
            if ((play.tag(no_square) & ghost_) != 0) return false;
            if (ghost_ == 0) underworld_.forget(play, play.victim_square);
            underworld_.hide(play, {play.victim, play.victim_square}, play.tag(no_square) | ghost_,
                             true);
        }
        underworld_.uncover(play);
        return true;
    }

    std::optional<Atoms> atoms(const RulesView& rules,
                               const std::vector<Fact>& facts) const override {
        Atoms atoms{.keeps_victims = true};
        for (const Fact& fact : facts)
            if (!rules.is_royal(fact.unit)) atoms.transitions.push_back({{fact.unit}, fact});
        return atoms;
    }
    void list_waiting(const Position& position, FunctionRef<void(Unit)> visit) const override {
        underworld_.list(position, visit);
    }

private:
    std::optional<StatedMarks> ghosts_;
    Mark ghost_;  // zero if they can be captured again
    Underworld underworld_;
};

}  // namespace

ConditionRows ghost_rows() {
    return {
        {.names = "GhostChess/EchecsGhost/Geisterschach",
         .rule = "A captured unit comes back on its square as soon as that is vacated, and can "
                 "never be captured again.",
         .reading =
             "Of several beneath one square, the last to be captured comes first. A diagram does "
             "not show what lies beneath its units, and a ghost only if it is listed as "
             "Uncapturable. With more than twelve units beneath others, the result is incomplete.",
         .options = StatedMarks::options,
         .make = make<Ghosts, true>},
        {.names = "HauntedChess/EchecsHantes/Spukschach",
         .rule = "A captured unit comes back on its square as soon as that is vacated, unless "
                 "another is captured there first.",
         .make = make<Ghosts, false>},
    };
}

}  // namespace retroproof
