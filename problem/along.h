// Where does a game break? Each of its beginnings is solved as a proof game of its own.
#pragma once

#include "problem/outcome.h"
#include "support/function_ref.h"

namespace retroproof {

// Throws Unsupported unless the problem has one solution, whose sides take turns.
const Game& game_to_follow(const ProofGame& problem);

// The problem whose solution is `game`, under the rules and the exactness of `model`.
ProofGame problem_of_game(const ProofGame& model, const Game& game);

// Tells of each beginning of the intended game, from the shortest. One that is not settled by the
// deadline is `incomplete`.
void solve_along(const ProofGame& problem, Limits limits,
                 FunctionRef<void(const ProofGame&, const Outcome&)> tell);

}  // namespace retroproof
