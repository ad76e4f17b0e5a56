// A side must check, or must mate.
#include "conditions/setup.h"

namespace retroproof {
namespace {

// The kernel selects a move before its side effects are chosen, so they must all agree.
bool achieves(const RulesView& rules, const Position& position, const Move& move, bool mate) {
    const auto has_outcome = [&](bool wanted) {
        return rules.has_outcome(
            position, Squares::of(move.from), Squares::of(move.to),
            [&](const Move& played, const Position& next) {
                return played.promotion == move.promotion && played.type == move.type &&
                       wanted == (mate ? rules.is_mate(next) : rules.in_check(next, next.to_move));
            });
    };
    if (!has_outcome(true)) return false;
    if (has_outcome(false)) rules.note_undecidable();
    return true;
}

class Duty final : public Rule {
public:
    Duty(bool mate, int otherwise) : Rule({.hooks = selects}), mate_(mate), otherwise_(otherwise) {}

    int urgency(const RulesView& rules, const Position& position, const Move& move) const override {
        return achieves(rules, position, move, mate_) ? 1 : otherwise_;
    }

private:
    bool mate_;
    int otherwise_;  // the urgency of all other moves
};

// A pass is a move of the king to its own square, or of any one unit where there is no king.
class BlackChecks final : public Rule {
public:
    BlackChecks()
        : Rule({.hooks = selects | adds_moves | watches,
                .excludes = acts | spreads | watches | paralyses}) {
        bind_only(black);
    }

    void add_moves(const RulesView& /*rules*/, const Position& position, Square from,
                   MoveVisitor visit) const override {
        const Squares royals = position.royals(black);
        if (from == (royals.any() ? royals : position.units(black)).first())
            visit(Move::pass(from));
    }

    void list_added_moves(const RulesView& /*rules*/, Colour side, Unit unit, Square from,
                          MoveVisitor visit) const override {
        if (unit.belongs_to(side)) visit(Move::pass(from));
    }

    bool act(Play& play) const override {
        if (play.move() == Move::pass(play.from()))
            play.position().castling = play.before().castling;
        return true;
    }

    int urgency(const RulesView& rules, const Position& position, const Move& move) const override {
        return move == Move::pass(move.from) ? 0 : achieves(rules, position, move, false) ? 1 : -1;
    }
};

}  // namespace

ConditionRows duty_rows() {
    return {
        {.names = "MustMate",
         .rule = "A side that can mate in one move must.",
         .options = "White|Black",
         .make = make<Duty, true, 0>},
        {"BlackReflex", "MustMate Black"},
        {.names = "UltraSchachZwang",
         .rule = "A side may play only moves that give check.",
         .reading = "Any legal move, check or not, is a defence against mate, as in Popeye.",
         .options = "White|Black*",
         .make = make<Duty, false, -1>},
        {"BlackUltraSchachZwang/NoirUltraSchachZwang/SchwarzerUltraSchachZwang",
         "UltraSchachZwang Black"},
        {"WhiteUltraSchachZwang/BlancUltraSchachZwang/WeisserUltraSchachZwang",
         "UltraSchachZwang White"},
        {.names = "BlackChecks/NoirEchecs/SchwarzSchaecher",
         .rule = "Black must give check if he can, and otherwise passes.",
         .reading = "He cannot pass in check. Any legal move is a defence against mate, as in "
                    "Popeye. A pass is written as a move of the king to its own square. It is a "
                    "move, so he is never stalemated, as he can be in Popeye.",
         .make = make<BlackChecks>},
    };
}

}  // namespace retroproof
