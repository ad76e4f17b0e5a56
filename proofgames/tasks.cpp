#include "proofgames/tasks.h"

#include <algorithm>
#include <string>

#include "conditions/turns/turn_order.h"
#include "proofgames/cooks/partial_tests.h"
#include "proofgames/strategies/strategy_engine.h"
#include "proofgames/verify.h"

namespace retroproof {

bool needs_form_search(const ProofGame& problem) {
    const auto binds_moves = [](const Constraint& one) { return one.moves || !one.route.empty(); };
    return problem.has_open_form() || TurnOrder::among(problem.rules.parts()) != nullptr ||
           std::ranges::any_of(problem.constraints, binds_moves) ||
           (!problem.constraints.empty() && !problem.first_plies && !problem.last_plies &&
            !StrategyEngine::applies_to(main_tasks(problem).front()));
}

void require_support(const ProofGame& problem, const Settings& settings) {
    if (needs_form_search(problem))
        throw Unsupported(
            "there is no forecast, partial test or shard for a series, several moves a turn, "
            "unknown units, several diagrams, or these constraints");
    if (problem.plies < 0 || problem.plies > most_plies)
        throw Unsupported("a game may have at most " + std::to_string(most_plies) + " plies");
    if (const auto part = problem.first_plies ? problem.first_plies : problem.last_plies) {
        if (problem.intended.empty() || int(problem.intended.front().moves.size()) != problem.plies)
            throw Unsupported("testing a part needs a solution of the stated length");
        if (*part < 0 || *part > problem.plies)
            throw Unsupported("the part to test is longer than the game");
        if (!solves(problem, problem.intended.front(), problem.plies))
            throw Unsupported("testing a part needs a solution that reaches the diagram");
    }
    if (problem.shard &&
        (problem.first_plies || problem.last_plies || !problem.constraints.empty()))
        throw Unsupported("a part of a game, or a search under constraints, cannot be sharded");
    if (problem.constraints.empty()) return;
    const Task task = main_tasks(problem).front();
    if (!StrategyEngine::applies_to(task) || !settings.techniques.has(Technique::strategies))
        throw Unsupported(
            "constraints need the strategy engine, which takes orthodox and Chess960 games of two "
            "plies or more");
    for (const Constraint& constraint : problem.constraints)
        if (!task.start.occupied().meets(Squares::maybe(constraint.origin)))
            throw Unsupported("a constraint names a square on which no unit starts");
}

std::vector<Task> tasks_of_length(const ProofGame& problem, int plies) {
    std::vector<Array> arrays =
        problem.any_array ? Array::all_chess960() : std::vector{problem.rules.array()};
    if (!problem.intended.empty())
        std::stable_partition(arrays.begin(), arrays.end(), [&](const Array& array) {
            return array == problem.intended.front().array;
        });
    // The bounds that are written by hand switch themselves off for units that are unusual.
    Rules rules = problem.start ? problem.rules.admitting(*problem.start) : problem.rules;
    if (problem.diagram.board.neutrals().any()) rules = rules.admitting(problem.diagram.board);
    std::vector<Task> tasks;
    tasks.reserve(arrays.size());
    for (const Array& array : arrays) {
        const Rules own = rules.with_array(array);
        tasks.push_back({own, problem.start.value_or(own.start()), problem.diagram, plies,
                         problem.constraints});
        tasks.back().rules.tidy(tasks.back().start);
    }
    return tasks;
}

std::vector<Task> main_tasks(const ProofGame& problem) {
    if (!problem.first_plies && !problem.last_plies) return tasks_of_length(problem, problem.plies);
    const Game& game = problem.intended.front();
    const Window part = problem.first_plies
                            ? Window{0, *problem.first_plies}
                            : Window{problem.plies - *problem.last_plies, *problem.last_plies};
    return {window_task(problem.rules, game, *positions_of(problem.rules, game), problem.diagram,
                        part)};
}

}  // namespace retroproof
