// Kings that move with other walks while they are attacked.
#include "conditions/setup.h"

namespace retroproof {
namespace {

// The walks with which units of `enemy` attack a square, as a set of kinds. `walkers(kind)` are the
// units that have that kind's.
template <class Walkers>
unsigned attacking_walks(const RulesView& rules, const Position& position, Colour enemy,
                         Square target, const Walkers& walkers) {
    unsigned found = 0;
    for (int walk = pawn; walk < rules.walks().kind_end(); ++walk) {
        Squares candidates = walkers(Kind(walk)) & position.units(enemy);
        if (walk == pawn) candidates -= rules.idle_pawn_squares(enemy);
        if (rules.walks()
                .attackers(Kind(walk), enemy, candidates, target, position.occupied())
                .any())
            found |= 1U << walk;
    }
    return found;
}

constexpr Traits royal_walks{.phase = Phase::royal_walks,
                             .hooks = lends_walks,
                             .decides = "how a king moves",
                             .liberties = royals_borrow_walks | enemy_lends_walks};

class AttackedKings : public Rule {
public:
    // It gets the walks of its attackers, unless `given` is a set of kinds.
    explicit AttackedKings(bool keeps_own, unsigned given = 0, const Traits& traits = royal_walks)
        : Rule(traits), keeps_own_(keeps_own), given_(given) {}

    void lend_walks(const RulesView& rules, const Position& position, Colour mover,
                    Powers& powers) const override {
        const Powers plain = powers;
        for (const Square royal : rules.royals(position)) {
            const Colour side =
                position.at(royal).is_neutral() ? mover : position.at(royal).colour();
            if (!binds(side)) continue;
            const unsigned attacking = attacking_walks(rules, position, opposite(side), royal,
                                                       [&](Kind walk) { return plain[walk]; });
            for (int walk = pawn; attacking != 0 && walk < kind_slots; ++walk) {
                if (!keeps_own_) powers[walk] -= royal;
                if ((((given_ == 0 ? attacking : given_) >> walk) & 1) != 0) powers[walk] |= royal;
            }
        }
    }
    void widen(const RulesView& rules, Colour side, Unit unit, Square from,
               Reach& span) const override {
        for (int walk = pawn; unit.royal && binds(side) && walk < rules.walks().kind_end(); ++walk)
            if (given_ == 0 || ((given_ >> walk) & 1) != 0)
                span = span | rules.span_of(Kind(walk), side, from);
    }

private:
    bool keeps_own_;
    unsigned given_;
};

// No pawn promotes to a kind that only the kings have.
std::unique_ptr<Rule> vaulting_kings(Setup& setup) {
    const int known = setup.walks.kind_end();
    std::vector<Kind> kinds = setup.kinds();
    if (kinds.empty()) kinds.push_back(setup.kind("EQ"));
    unsigned given = 0;
    for (const Kind kind : kinds) {
        given |= 1U << kind;
        if (kind >= known) setup.walks.forbid_promotion(kind);
    }
    return std::make_unique<AttackedKings>(!setup.has("Transmuting"), given);
}

class SuperTransmutingKings final : public AttackedKings {
public:
    SuperTransmutingKings()
        : AttackedKings(false, 0,
                        {.phase = Phase::route,
                         .hooks = lends_walks | acts,
                         .decides = royal_walks.decides,
                         .excludes = lends_walks | rewalks | leads_on,
                         .ends_royalty = true}) {}

    bool act(Play& play) const override {
        const RulesView& rules = play.rules;
        unsigned forms = (1U << rules.walks().kind_end()) - (1U << pawn);
        if (play.tests_check ||
            (!play.is_board_known() && (!play.unit.royal || play.choose(2) == 0)))
            return true;
        if (play.is_board_known()) {
            const Position& before = play.before();
            const Square royal = (rules.royals(before) & before.units(play.side)).first();
            if (royal == no_square) return true;
            forms = attacking_walks(rules, before, opposite(play.side), royal,
                                    [&](Kind walk) { return before.units(walk); });
            if (forms == 0 || play.from() != royal) return forms == 0;
        }
        std::vector<Kind> kinds;
        for (int walk = pawn; walk < rules.walks().kind_end(); ++walk)
            if (walk != king && ((forms >> walk) & 1) != 0 && leads_there(play, Kind(walk)))
                kinds.push_back(Kind(walk));
        if (kinds.empty()) return false;
        play.transform(play.mover, kinds[play.choose(int(kinds.size()))], false);
        play.promote_if_due(play.mover);
        return true;
    }

private:
    static bool leads_there(Play& play, Kind walk) {
        if (!play.is_board_known()) return true;
        const Reach reach =
            play.rules.plain_walk(walk, play.side, play.from(), play.before().occupied());
        return (play.victim.exists() ? reach.attacked() : reach.moves()).contains(play.arrival);
    }
};

}  // namespace

ConditionRows royal_walk_rows() {
    return {
        {.names = "TransmutedKings/RoisTransmutes/TransmutierendeKoenige",
         .rule = "A king that is attacked loses its own move and moves, captures and checks as its "
                 "attackers do.",
         .reading = "Whether a king is attacked is decided with the enemy king's plain move. As a "
                    "pawn it never promotes, and it cannot move from its first rank. If the "
                    "rule binds one king only, Popeye overlooks its check as a queen. A king gets "
                    "the walk with which it is attacked, also a lent one, and also where the "
                    "attack is no check; Bolero then alters it. In Popeye these differ: under "
                    "PointReflection it gets the attacker's own walk, under Isardam none without a "
                    "check, and under Bolero it keeps that walk. There a king may also stand "
                    "attacked by the other one, if that has a walk which is lent or changed.",
         .options = "White|Black",
         .make = make<AttackedKings, false>},
        {"WhiteTransmutedKing/BlancRoiTransmute/WeisserTransmutierenderKoenig",
         "TransmutedKings White"},
        {"BlackTransmutedKing/NoirRoiTransmute/SchwarzerTransmutierenderKoenig",
         "TransmutedKings Black"},
        {.names = "ReflectiveKings/RoisReflecteurs/ReflektierendeKoenige",
         .rule = "As TransmutedKings, but the king keeps its own move too.",
         .reading = "It checks with every walk that it has; in Popeye, only with those of its "
                    "side's units.",
         .options = "White|Black",
         .make = make<AttackedKings, true>},
        {"WhiteReflectiveKing/BlancRoiReflecteur/WeisserReflektierenderKoenig",
         "ReflectiveKings White"},
        {"BlackReflectiveKing/NoirRoiReflecteur/SchwarzerReflektierenderKoenig",
         "ReflectiveKings Black"},
        {.names = "VaultingKings",
         .rule = "A king that is attacked may also move, capture and check as the pieces that are "
                 "listed, or else as an equihopper. With Transmuting it loses its own move.",
         .reading = "Transmuting is as Popeye's manual has it. In Popeye itself it stops a king "
                    "that is not attacked from moving, and a king checks only as a kind that its "
                    "side has.",
         .options = "<pieces> White|Black Transmuting",
         .make = vaulting_kings},
        {"WhiteVaultingKing/BlancVaultingKing/WeisserVaultingKing", "VaultingKings White"},
        {"BlackVaultingKing/NoirVaultingKing/SchwarzerVaultingKing", "VaultingKings Black"},
        {.names = "SuperTransmutingKings",
         .rule = "A king that is attacked must move as its attacker does, and is from then on a "
                 "unit of that kind, no longer royal.",
         .reading = "As in Popeye, nothing else answers a check, and a pawn so made may promote.",
         .options = "White|Black",
         .make = make<SuperTransmutingKings>},
        {"WhiteSuperTransmutingKing/BlancSuperRoiTransmute/WeisserSuperTransmutierenderKoenig",
         "SuperTransmutingKings White"},
        {"BlackSuperTransmutingKing/NoirSuperRoiTransmute/SchwarzerSuperTransmutierenderKoenig",
         "SuperTransmutingKings Black"},
    };
}

}  // namespace retroproof
