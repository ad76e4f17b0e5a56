// A game: where it starts, and its moves.
#pragma once

#include <optional>
#include <vector>

#include "forward/rules/rules.h"

namespace retroproof {

struct Game {
    Array array;
    Position start;
    std::vector<Move> moves;
    bool is_series = false;  // the side that does not begin moves only to parry a check
    bool is_closed = false;  // and then makes the last move, in check or not

    bool operator==(const Game&) const = default;
};

// In a series by `starter`: `position` as the next move finds it, after a pass if one is due.
Position resumed(const Rules& rules, const Position& position, Colour starter);

// The position before each move and after the last, by the plain rules with the game's own array.
// Nothing if a move is illegal.
std::optional<std::vector<Position>> positions_of(const Rules& rules, const Game& game);

}  // namespace retroproof
