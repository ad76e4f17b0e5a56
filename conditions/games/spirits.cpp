// Spirits of the Knight: a captured knight lives on in a host, which may move as it did.
#include "conditions/catalogue.h"
#include "conditions/rule.h"
#include "conditions/stated_marks.h"

namespace retroproof {
namespace {

class KnightSpirits final : public Rule {
public:
    explicit KnightSpirits(Setup& setup)
        : Rule({.phase = Phase::conclusion,
                .hooks = lends_walks | watches | begins,
                .decides = "whose walk a unit has",
                .excludes = acts | spreads | concludes | adds_moves}),
          hosts_(setup) {}

    void begin(const RulesView& /*rules*/, Position& start) const override { hosts_.begin(start); }
    bool fits_diagram(const Position& position) const override { return hosts_.fit(position); }

    void lend_walks(const RulesView& /*rules*/, const Position& position, Colour /*side*/,
                    Powers& powers) const override {
        powers[knight] |= hosts_.bearers(position);
    }
    void widen(const RulesView& rules, Colour side, Unit /*unit*/, Square from,
               Reach& span) const override {
        span = span | rules.span_of(knight, side, from);
    }

    bool act(Play& play) const override {
        leap_at(play, play.mover);
        if (play.type() == Move::castling) leap_at(play, play.rook_arrival());
        if (play.victim.exists() &&
            (play.victim.kind == knight || play.is_marked(no_square, hosts_.mark)))
            inspire(play, play.mover);
        return true;
    }

private:
    // From the unit that has arrived if it is a host, and else to it.
    void leap_at(Play& play, Square arrival) const {
        const bool is_host = play.is_marked(arrival, hosts_.mark);
        Squares partners = knight_attacks(arrival) & play.position().occupied();
        for (const Square square : partners)
            if (!is_host && !play.is_marked(square, hosts_.mark)) partners -= square;
        if (partners.empty()) return;
        const Square partner = play.choose(partners);
        play.set_mark(is_host ? arrival : partner, hosts_.mark, false);
        inspire(play, is_host ? partner : arrival, is_host ? arrival : partner);
    }

    void inspire(Play& play, Square host, Square former_host = no_square) const {
        play.set_mark(host, hosts_.mark);
        play.note({Effect::marked, host, play.at(host), {}, former_host});
    }

    StatedMarks hosts_;
};

}  // namespace

ConditionRows spirit_rows() {
    return {
        {.names = "KnightSpirits",
         .rule = "The captor of a knight gains its spirit, and may then also move and check as a "
                 "knight. When this host moves to a knight's distance from another unit, or "
                 "another unit moves to that distance from it, the spirit leaps to that unit.",
         .reading =
             "Self-check is judged after the leap. Of several units in reach the mover "
             "chooses. A new spirit stays for that move, and the captor of a host gains its "
             "spirit. Two spirits in one unit become one. A pawn may leap to its first rank, "
             "and promotes on its last. Inspired before a unit in a list of pieces names a "
             "host, and so do squares after the condition's name.",
         .options = StatedMarks::options,
         .make = make<KnightSpirits>},
    };
}

}  // namespace retroproof
