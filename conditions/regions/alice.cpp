// Alice chess: a unit moves on one board and then passes to the other.
#include "conditions/setup.h"

namespace retroproof {
namespace {

// The boards are no facts, so to the changes this rule only watches.
class Alice final : public Rule {
public:
    Alice()
        : Rule({.phase = Phase::transfer,
                .hooks = rewalks | watches,
                .decides = "the square from which a unit moves",
                .liberties = lines_ignore_units | check_redefined,
                .has_two_boards = true}) {}

    void walk(const RulesView& rules, const Position& position, Colour side, Square from, Kind walk,
              Reach& reach) const override {
        const Squares board = position.on_board_of(from);
        const Square passed = position.en_passant;
        reach = rules.plain_walk(walk, side, from, board) & ~(position.occupied() - board);
        if (passed != no_square && !board.contains(passed) &&
            !board.meets(Squares::maybe(position.en_passant_victim())))
            reach.captures -= passed;
    }
    void widen(const RulesView& /*rules*/, Colour /*side*/, Unit /*unit*/, Square /*from*/,
               Reach& /*span*/) const override {}

    bool may_castle(const RulesView& /*rules*/, const Position& position,
                    const Move& move) const override {
        const Squares board = position.on_board_of(move.from);
        return board.contains(move.to) && !Squares::of({move.arrival(), move.rook_arrival()})
                                               .meets(position.occupied() - board);
    }

    bool act(Play& play) const override {
        Position& position = play.position();
        Squares landed = Squares::maybe(play.mover);
        if (play.type() == Move::castling) landed |= play.rook_arrival();
        if (play.type() == Move::swap) return swap(play);
        // The castling rook has been put down on the first board.
        if (position.mirrored().meets(landed)) position.transfer(landed - position.mirrored());
        if (play.rules.royals(position).meets(landed) && !play.tests_check &&
            play.rules.in_check(position, play.side))
            return false;
        position.transfer(landed);
        return true;
    }

    // The unit, its victim and the castling rook were all on the board that the unit has left.
    // Any other unit that the move has changed may have been on either.
    void recall(const RulesView& /*rules*/, const Draft& draft, const Move& move, Unit /*victim*/,
                const Position& before, FunctionRef<void(const Position&)> out) const override {
        const Squares together = Squares::of({move.from, move.victim_square()});
        const bool is_known = draft.mover == move.arrival() && move.type != Move::swap;
        const bool is_mirrored = is_known && draft.position.mirrored().contains(draft.mover);
        const std::uint64_t others =
            ((before.differences(draft.position) & before.occupied()) - together).bits();
        for (std::uint64_t some = others;; some = (some - 1) & others) {
            Position earlier = before;
            earlier.transfer(Squares(some));
            if (!is_known || is_mirrored) out(earlier);
            earlier.transfer(together);
            if (!is_mirrored) out(earlier);
            if (some == 0) break;
        }
    }

private:
    // The partner has been put down on the first board. A king must be safe on both.
    static bool swap(Play& play) {
        if (!play.before().on_board_of(play.from()).contains(play.arrival)) return false;
        if (play.before().mirrored().contains(play.arrival))
            play.position().transfer(Squares::of(play.from()));
        Position other = play.position();
        other.transfer(Squares::maybe(play.mover));
        return !play.rules.is_royal(play.unit) || !play.rules.in_check(other, play.side);
    }
};

}  // namespace

ConditionRows alice_rows() {
    return {
        {.names = "AliceChess/Alice/AliceSchach",
         .rule = "A unit moves, captures and checks on its own board, and then passes to the same "
                 "square of the other one, which must be empty.",
         .reading =
             "A king may not step onto a square that is attacked on the board it leaves. "
             "For other units only the finished position counts. Units swap places only on "
             "one board, "
             "and stay on it. For rebirths and other effects a square is free only if it is "
             "empty on both boards, and a king's step is judged on its first board before "
             "they act. Popeye differs in both, and at times puts a unit that an effect has "
             "changed on neither board. A walk is lent from either board, while Isardam sees each "
             "by itself. Beside those conditions, and any that selects moves or reverses check, "
             "Popeye does not keep the boards apart or ignores the other rule.",
         .make = make<Alice>},
    };
}

}  // namespace retroproof
