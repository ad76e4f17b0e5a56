#include "retro/legality/arguments/shields.h"

#include "board/geometry.h"

namespace retroproof::retro {

Squares gaps_of(const Position& board, Colour side) {
    const Square royal = board.units(side, king).first();
    if (royal == no_square) return {};
    const Squares beside = king_attacks(royal);
    const Squares queens = board.units(queen);
    const Squares seen = ~beside;
    const Squares riders = (rook_attacks(royal, seen) & (board.units(rook) | queens)) |
                           (bishop_attacks(royal, seen) & (board.units(bishop) | queens));
    Squares gaps;
    for (const Square rider : riders& board.units(opposite(side))) gaps |= between(royal, rider);
    return gaps;
}

Shields Shields::with(Colour side, Squares squares) const {
    Shields more = within(~squares);
    more.squares_[side] |= squares;
    return more;
}

Shields Shields::within(Squares squares) const {
    Shields fewer = *this;
    for (Squares& own : fewer.squares_) own &= squares;
    return fewer;
}

void Shields::for_each_filling(Squares unknown, std::array<bool, 2> spare, Visit visit) const {
    if (unknown.empty()) return visit(*this);
    const Squares gap = Squares::of(unknown.first());
    within(~gap).for_each_filling(unknown - gap, spare, visit);
    for (const Colour side : {white, black})
        if (spare[side]) with(side, gap).for_each_filling(unknown - gap, spare, visit);
}

// The unit goes back to one gap at most. A pawn taken en passant may come back into another.
void Shields::for_each_earlier(Colour mover, Squares open, Visit visit) const {
    if (open.size() > 2) return;
    const auto close = [&](const Shields& left) {
        const Shields filled = left.with(mover, open);
        if (open.size() <= 1) visit(filled);
        for (const Square passer : open& Squares::rank(mover, 4))
            visit(filled.with(opposite(mover), Squares::of(passer)));
    };
    close(*this);
    for (const Square gap : of(mover)) {
        close(within(~Squares::of(gap)));
        close(with(opposite(mover), Squares::of(gap)));
    }
}

}  // namespace retroproof::retro
