#include "forward/rules/game.h"

namespace retroproof {

Position resumed(const Rules& rules, const Position& position, Colour starter) {
    return position.to_move == starter || rules.in_check(position, position.to_move)
               ? position
               : position.with_turn(starter);
}

std::optional<std::vector<Position>> positions_of(const Rules& rules, const Game& game) {
    const Rules own = rules.with_array(game.array);
    std::vector<Position> positions{game.start};
    for (const Move& move : game.moves) {
        const bool closes = game.is_closed && &move == &game.moves.back();
        if (game.is_series && !closes)
            positions.back() = resumed(own, positions.back(), game.start.to_move);
        const auto next = own.play(positions.back(), move);
        if (!next) return {};
        positions.push_back(*next);
    }
    return positions;
}

}  // namespace retroproof
