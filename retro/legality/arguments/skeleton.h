// A position reduced to its pawns, in their order on each file, and to what its pieces demand.
#pragma once

#include "retro/legality/arguments/origins.h"

namespace retroproof::retro {

// A pawn on its last rank stands for a promoted piece that is still to be taken back.
struct FilePawn {
    Colour side = white;
    std::int8_t rank = 0;

    bool is_promoted() const { return own_rank(side, rank) == 7; }
};
// From White's end of the file to Black's.
using Column = boost::container::static_vector<FilePawn, 16>;

// Adds a promotion of `side` at its end of the column.
inline void add_promotion(Column& column, Colour side) {
    column.insert(side == white ? column.end() : column.begin(),
                  {side, std::int8_t(own_rank(side, 7))});
}

// Promotions that must have happened somewhere: `count` of them on `squares`.
struct Demand {
    Squares squares;
    int count = 0;
};

struct Skeleton {
    struct Side {
        int budget = 0;                 // its missing units that could fall to an enemy pawn
        Squares promotion_squares;      // where its pawns can promote at all
        Squares barred;                 // from where they cannot go on
        std::array<Demand, 3> demands;  // light bishops, dark bishops, all pieces
        // The most captures from each file to the next on its right, and from that one back.
        std::array<int, 8> rightward{};
        std::array<int, 8> leftward{};
        // The ground of each missing piece that counts in the budget, if that is half the board
        // or less: a bishop's, or that of a piece that was shut in.
        boost::container::static_vector<Squares, 8> lost_pieces;
        bool is_left_out = false;  // its idle pawns stand for all that is not looked at

        // What an idle pawn takes from the budget.
        int idle_loss() const { return is_left_out ? 0 : 1; }
    };

    // `promotion_squares` gives, for some of the pieces, the square on which they were promoted.
    using PromotionSquares = std::array<Square, 64>;
    Skeleton(const Origins& origins, const PromotionSquares& promotion_squares);

    // The pieces that can only have been promoted on one square.
    static PromotionSquares certain_promotions(const Origins& origins);

    // Only the captures of `side` are kept. Of the enemy's pawns those remain that never captured,
    // and a victim that was a pawn counts as a piece. Every game still has a kernel.
    Skeleton of_one_side(const Origins& origins, Colour side) const;

    std::array<Column, 8> columns;
    std::array<Side, 2> sides;
};

// The squares on which `history`, a piece, can have been promoted.
Squares promotion_squares_of(const Army& army, Colour side, const UnitHistory& history);

}  // namespace retroproof::retro
