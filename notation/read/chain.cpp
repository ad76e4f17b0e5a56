// Jacobi's chains: a further stipulation goes on from the diagram that the last one has reached.
#include "conditions/turns/turn_order.h"
#include "notation/read/raw_problem.h"

namespace retroproof {

void read_further_stipulation(Scanner& scanner, RawProblem& raw) {
    Stipulation& first = raw.stipulation.value();
    const InputError misplaced(
        "the problem has a stipulation already; is NextProblem or Twin missing?",
        scanner.peek().place);
    if (first.goal > Stipulation::a_to_b || first.then || !raw.diagram || raw.has_late_credit)
        throw InputError(misplaced);
    raw.stage_has_credit = !raw.label.authors.empty() || !raw.label.source.empty();
    raw.stage_has_conditions = !raw.conditions.empty();
    if (const std::string_view goal = scanner.peek().text;
        goal.find_first_of("#=") != std::string_view::npos &&
        goal.find("dia") == std::string_view::npos && goal.find("=>") == std::string_view::npos) {
        first.then = read_play_after_game(scanner);
        raw.is_closed = true;
        return;
    }
    const Stipulation further = read_stipulation(scanner);
    if (further.goal != Stipulation::proof_game || further.series != Series::none ||
        first.series != Series::none)
        throw InputError(misplaced);
    if (first.plies + further.plies > most_plies || further.plies == 0 || first.plies == 0)
        throw InputError(further.place,
                         "each stage of a game needs a move, and all together may have {} plies",
                         most_plies);
    raw.earlier.emplace_back(first.plies, std::exchange(raw.diagram, {}));
    first.plies += further.plies;
    first.exact = true;
    first.then = further.then;
}

void set_earlier_diagrams(const RawProblem& raw, StatedProblem& problem) {
    for (const auto& [plies, fen] : raw.earlier) {
        if (!raw.diagram)
            throw InputError(
                "a further stipulation dia needs its own diagram after it; or is NextProblem "
                "missing?",
                fen->place);
        if (!problem.is_game() || problem.is_series_game() || plies >= problem.stipulation->plies ||
            raw.binds_rights || raw.unknown.any() || raw.mark || raw.shared_square ||
            std::ranges::any_of(problem.rules.conditions(),
                                [](const Condition& one) { return one.has("Diagram"); }) ||
            TurnOrder::among(problem.rules.parts()) != nullptr)
            throw InputError(
                "several diagrams need a longer game of alternating moves, whose diagrams show "
                "only units, without ColorThePieces or AddPieces",
                fen->place);
        problem.earlier.push_back({fen->board, plies});
    }
}

}  // namespace retroproof
