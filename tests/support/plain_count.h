// The yardstick for every pruning rule: a count by forward play alone.
#pragma once

#include <cstdint>

#include "proofgames/problem.h"

namespace retroproof::testing {

inline std::uint64_t plain_count(const Rules& rules, const Position& position,
                                 const Position& diagram, int plies) {
    const auto fits = [&](const auto& rule) { return rule->fits_diagram(position); };
    if (plies == 0)
        return position.same_board(diagram) && std::ranges::all_of(rules.parts(), fits) ? 1 : 0;
    std::uint64_t games = 0;
    rules.for_each_successor(position, [&](const Move&, const Position& next) {
        games += plain_count(rules, next, diagram, plies - 1);
        return true;
    });
    return games;
}

inline std::uint64_t plain_count(const ProofGame& problem) {
    return plain_count(problem.rules, problem.start.value_or(problem.rules.start()),
                       problem.diagram.board, problem.plies);
}

}  // namespace retroproof::testing
