#include "notation/write/composing.h"

#include "notation/fen.h"
#include "notation/moves.h"
#include "notation/stipulation.h"
#include "notation/write/lines.h"
#include "notation/write/reports.h"

namespace retroproof {
namespace {

std::optional<Game> other_play(const ProofGame& part, const Outcome& outcome) {
    const auto& report = std::get<Report>(outcome.found);
    for (const Game& game : report.solutions)
        if (game.moves != part.intended.front().moves || game.array != part.intended.front().array)
            return game;
    return report.shorter_same_turn;
}

}  // namespace

std::string write_beginning(const ProofGame& part, const Outcome& outcome, Language language,
                            bool is_first_fault) {
    const auto last = std::size_t(part.plies - 1);
    std::string text =
        fmt::format("  {:<24} {}\n",
                    write_plies(part.rules, part.intended.front(), language, last, last + 1).back(),
                    name_of(outcome.verdict()));
    if (const std::optional<Game> other = other_play(part, outcome); other && is_first_fault)
        text += write_line({part}, *other, language, 0, 6);
    return text;
}

Json beginning_json(const ProofGame& part, const Outcome& outcome) {
    const std::optional<Game> other = other_play(part, outcome);
    return {{"move", move_strings(part.rules, part.intended.front()).back()},
            {"verdict", name_of(outcome.verdict())},
            {"other", other ? Json(move_strings(part.rules, *other)) : Json()}};
}

std::string write_repairs(const Repairs& repairs, Language language) {
    std::string text = repairs.versions.empty()
                           ? "No sound version was found.\n"
                           : fmt::format("{}, the nearest first:\n",
                                         counted(repairs.versions.size(), "sound version"));
    for (const auto& [problem, edits] : repairs.versions)
        text += fmt::format(
            "\n{}: {} in {}\n{}",
            edits == 0 ? "The game as it is" : counted(std::uint64_t(edits), "edit"),
            write_board(problem.diagram.board, problem.rules.walks()), write_moves(problem.plies),
            write_line({problem}, problem.intended.front(), language));
    return text + fmt::format("\nTried {}, of which {} needed a search.\n",
                              counted(repairs.tried, "beginning"), repairs.searched);
}

void add_repairs(Json& json, const Repairs& repairs) {
    json["versions"] = mapped(repairs.versions, [](const Version& version) {
        const ProofGame& problem = version.problem;
        return Json{{"edits", version.edits},
                    {"fen", write_board(problem.diagram.board, problem.rules.walks())},
                    {"plies", problem.plies},
                    {"moves", move_strings(problem.rules, problem.intended.front())}};
    });
    json.update({{"tried", repairs.tried}, {"searched", repairs.searched}});
}

}  // namespace retroproof
