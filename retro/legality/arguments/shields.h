// Shields. Call the square beside a king a *gap* if an enemy rider stands right behind it. Unless a
// unit stands in the gap, that is check. In a partial position the unit need not be one of those
// that are followed, so for each gap it is recorded whose unit is there, if any.
//
// That changes only by a move to or from the gap. So a unit cannot be taken back from a gap before
// the enemy king unless it uncaptures, and one that leaves a gap before its own king makes the
// other side take back the check. Where a gap is new, everything is tried.
//
// Example: in 8/8/8/8/8/kPP5/1NrP4/1KB5, b2 is a gap before Black's king. The knight can be taken
// back from there only if it uncaptures.
#pragma once

#include <array>

#include "board/position.h"
#include "support/function_ref.h"

namespace retroproof::retro {

// Before the king of `side`, filled or not.
Squares gaps_of(const Position& board, Colour side);
inline Squares gaps_of(const Position& board) {
    return gaps_of(board, white) | gaps_of(board, black);
}

// The gaps that hold a unit which is not followed.
class Shields {
public:
    using Visit = FunctionRef<void(const Shields&)>;

    Squares of(Colour side) const { return squares_[side]; }
    Squares all() const { return squares_[white] | squares_[black]; }
    bool operator==(const Shields&) const = default;

    Shields with(Colour side, Squares squares) const;
    Shields within(Squares squares) const;

    // Each way to fill `unknown` or leave it empty, with units of the sides that have `spare` ones.
    void for_each_filling(Squares unknown, std::array<bool, 2> spare, Visit visit) const;
    // Each state before a move by a unit of `mover` that is not followed, such that no gap of
    // `open` is empty. Those are the checks that this move must have given.
    void for_each_earlier(Colour mover, Squares open, Visit visit) const;

private:
    std::array<Squares, 2> squares_{};
};

}  // namespace retroproof::retro
