#include "problem/known_cooks.h"

namespace retroproof {

bool KnownCooks::reaches(Position position, std::span<const Move> moves,
                         const Position& end) const {
    for (const Move& move : moves) {
        const std::optional<Position> next = rules_.play(position, move);
        if (!next) return false;
        position = *next;
    }
    return position.same_board(end);
}

bool KnownCooks::refute(const Game& game) const {
    const std::vector<Position> positions = positions_of(rules_, game).value();
    const Moves& moves = game.moves;
    const auto is_cook = [&](const Moves& other, std::size_t first) {
        return other != moves &&
               reaches(positions[first], std::span(other).subspan(first), positions.back());
    };
    Moves other = moves;
    for (std::size_t ply = moves.size() - 1; ply >= 2; ply -= 2) {
        std::swap(other[ply], other[ply - 2]);
        if (is_cook(other, ply - 2)) return true;
    }
    const auto [first, last] = detours_.equal_range(moves.back());
    return std::any_of(first, last, [&](const auto& entry) {
        const auto& [own, instead] = entry.second;
        other = moves;
        std::size_t earliest = moves.size();
        for (std::size_t at = 0; at < own.size(); ++at) {
            const auto ply = std::size_t(std::ranges::find(moves, own[at]) - moves.begin());
            if (ply == moves.size()) return false;
            other[ply] = instead[at];
            earliest = std::min(earliest, ply);
        }
        return is_cook(other, earliest);
    });
}

void KnownCooks::learn(const Game& game, const Game& cook) {
    if (cook.moves.size() != game.moves.size()) return;
    Moves own;
    Moves instead;
    for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
        if (game.moves[ply] == cook.moves[ply]) continue;
        own.push_back(game.moves[ply]);
        instead.push_back(cook.moves[ply]);
    }
    if (!own.empty()) detours_.emplace(game.moves.back(), std::pair(own, instead));
}

}  // namespace retroproof
