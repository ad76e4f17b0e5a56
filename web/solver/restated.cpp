#include "web/solver/restated.h"

#include "notation/read/problem_editor.h"
#include "notation/stored/fingerprint.h"

namespace retroproof::web {

std::string stipulation_words(const StatedProblem& problem) {
    if (!problem.stipulation) return "";
    const Stipulation& asked = *problem.stipulation;
    if (problem.is_retractor())
        return fmt::format("-{} & {}", asked.retractions, write_demand(asked.demand));
    const std::string exact = asked.exact ? "exact-" : "";
    if (problem.is_forward()) return exact + write_demand(asked.demand);
    return fmt::format(
        "{}{}{}{}{}", exact,
        std::array{"", "ser-", "pser-", "phser-", "pser-h"}.at(std::size_t(asked.series)),
        problem.start ? "a=>b" : "dia",
        problem.is_series_game() ? std::to_string(asked.plies) : write_moves(asked.plies),
        asked.then ? " & " + write_demand(*asked.then) : "");
}

std::vector<std::string> unit_words(const Position& board, const WalkTable& walks,
                                    Language language) {
    std::vector<std::string> words(64);
    for (const Square square : board.occupied())
        words[square] = fmt::format("{} {}", write_qualities(board, square, walks, language),
                                    write_code(board.kind_at(square), walks, language));
    return words;
}

Position whole_board(const StatedProblem& problem) {
    Position board = target_of(problem).board;
    const auto& [whites, blacks] = problem.unknown.units;
    for (const Square square : problem.unknown.squares())
        board.put(square, (whites & blacks).contains(square)
                              ? Unit::neutral(unknown_kind)
                              : Unit::of(whites.contains(square) ? white : black, unknown_kind));
    return board;
}

std::string identity_of(StatedProblem problem) {
    // A FEN and the options may give the same rights.
    if (!problem.is_game())
        problem.diagram = Fen{std::visit(Cases{[](const ProofGame&) { return Position(); },
                                               [](const auto& terms) { return terms.diagram; }},
                                         terms_of(problem).terms)};
    if (problem.diagram) problem.diagram->to_move.reset();
    problem.language = Language::english;
    problem.rights = {};
    problem.intent = {};
    return fingerprint(problem);
}

std::span<const Entry> twins_of(std::span<const Entry> entries, std::size_t index) {
    const auto follows = [&](std::size_t at) {
        const std::string& name = label_of(entries[at]).twin;
        return !name.empty() && name != "a";
    };
    std::size_t first = index;
    std::size_t end = index + 1;
    while (first > 0 && follows(first)) --first;
    while (end < entries.size() && follows(end)) ++end;
    return entries.subspan(first, end - first);
}

}  // namespace retroproof::web
