// Finds other play to the end of a game without a search: by another order of one side's moves, or
// by the detour of a cook that an earlier game had.
#pragma once

#include <map>

#include "forward/rules/game.h"

namespace retroproof {

class KnownCooks {
public:
    // `rules` must outlive it.
    explicit KnownCooks(const Rules& rules) : rules_(rules) {}

    // Of a game whose beginning up to the last move is known to be unique.
    bool refute(const Game& game) const;
    // `cook` reaches the same board, perhaps in fewer moves.
    void learn(const Game& game, const Game& cook);

private:
    using Moves = std::vector<Move>;

    bool reaches(Position position, std::span<const Move> moves, const Position& end) const;

    const Rules& rules_;
    // By the game's last move: the moves that the cook lacks, and those that it has instead.
    std::multimap<Move, std::pair<Moves, Moves>> detours_;
};

}  // namespace retroproof
