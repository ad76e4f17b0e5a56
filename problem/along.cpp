#include "problem/along.h"

#include "conditions/turns/turn_order.h"
#include "problem/solve.h"

namespace retroproof {

const Game& game_to_follow(const ProofGame& problem) {
    if (problem.intended.empty())
        throw Unsupported("the game is needed: give --solution or \"Remark solution:\"");
    if (problem.has_open_form() || TurnOrder::among(problem.rules.parts()) != nullptr)
        throw Unsupported(
            "this needs one diagram without unknown units, and one move a turn for each side");
    if (problem.diagram.then) throw Unsupported("this does not go with play after the game");
    if (!solves(problem, problem.intended.front(), problem.plies))
        throw Unsupported("the game does not solve the problem; replay says where it goes wrong");
    return problem.intended.front();
}

ProofGame problem_of_game(const ProofGame& model, const Game& game) {
    const Position end = positions_of(model.rules, game).value().back();
    return {.rules = model.rules.ending_in(end),
            .any_array = model.any_array,
            .start = model.start,
            .diagram = {end.without_hidden_state()},
            .plies = int(game.moves.size()),
            .exact = model.exact,
            .intended = {game}};
}

// A cook of one beginning mostly spoils the next too, and is then known at once.
void solve_along(const ProofGame& problem, Limits limits,
                 FunctionRef<void(const ProofGame&, const Outcome&)> tell) {
    const Game& whole = game_to_follow(problem);
    limits.stop_at_cook = true;
    Game game{whole.array, whole.start};
    std::optional<Game> cook;
    for (const Move& move : whole.moves) {
        game.moves.push_back(move);
        ProofGame part = problem_of_game(problem, game);
        if (cook) cook->moves.push_back(move);
        if (cook && solves(part, *cook, part.plies)) part.cooks = {*cook};
        const Outcome outcome = solve({part}, limits);
        cook.reset();
        for (const Game& other : std::get<Report>(outcome.found).solutions)
            if (other.moves != game.moves) cook = other;
        tell(part, outcome);
    }
}

}  // namespace retroproof
