// The test of a problem. It gives the `report`, the `text` and the verdict's `words` as the command
// line has them.
#include "problem/solve.h"

#include "web/solver/request.h"

namespace retroproof::web {
namespace {

Limits test_limits(const Request& request) {
    Limits limits = request.limits();
    limits.stop_at_cook = request.fields.at("stopAtCook");
    // The page has a button to stop, so it counts on after a cook.
    limits.count_all = !limits.stop_at_cook;
    // The first report is not held back, since the next may be long in coming.
    limits.on_progress = [due = Deadline().within(0)](const Progress& now) mutable {
        if (!reaches_page() || !due.passed()) return;
        due = Deadline().within(0.2);
        tell_page({{"type", "progress"},
                   {"stage", now.stage},
                   {"done", now.done},
                   {"total", now.total},
                   {"secondsLeft", now.seconds_left}});
    };
    return limits;
}

// The page keeps a state as text, with two digits for each byte.
Checkpoints checkpoints_of(const Request& request) {
    constexpr std::string_view digits = "0123456789abcdef";
    const auto seconds = field<double>(request.fields, "saveEvery");
    if (!seconds) return {};
    const std::string saved = field_or_empty(request.fields, "checkpoint");
    std::string state;
    for (std::size_t at = 0; at + 1 < saved.size(); at += 2)
        state += char(16 * digits.find(saved[at]) + digits.find(saved[at + 1]));
    const auto save = [digits](const std::string& bytes) {
        std::string text;
        for (const unsigned char byte : bytes) (text += digits[byte / 16]) += digits[byte % 16];
        tell_page({{"type", "checkpoint"}, {"state", text}});
    };
    return {state, save, *seconds};
}

Json answer_of(const Problem& problem, const Outcome& outcome, Language language) {
    const VerdictText words = in_words(problem, outcome, language);
    const auto status = std::size_t(status_of(outcome.verdict()));
    Json report = Json::object();
    add_outcome(report, problem, outcome);
    return {{"report", report},
            {"text", write_report(problem, outcome, {language})},
            {"words",
             {{"tone", std::array{"good", "bad", "bad", "open"}.at(status)},
              {"headline", words.headline},
              {"proven", words.proven},
              {"unproven", words.unproven},
              {"notes", words.notes}}},
            {"tree", tree_view(problem, outcome, language)}};
}

}  // namespace

Json solve(const Request& request) {
    const StatedProblem stated = request.problem();
    const Limits limits = test_limits(request);
    const Problem problem = problem_of(stated, limits);
    const auto send = [&](const Game& game) {
        Json event{{"type", "game"}, {"moves", move_strings(problem.rules(), game)}};
        if (problem.rules().shuffles_array()) event["array"] = write_array(game.array);
        tell_page(event);
    };
    const Outcome outcome = solve(problem, limits,
                                  {.checkpoints = checkpoints_of(request),
                                   .on_game = send,
                                   .with_variations = true,
                                   .explains_failure = true,
                                   .tree_levels = request.fields.at("levels")});
    return answer_of(problem, outcome, stated.language);
}

// Of a worker that was lost, only the games that it had sent are known. That is never complete.
Json conclude(const Request& request) {
    const StatedProblem stated = request.problem();
    const ProofGame problem = proof_game_of(stated);
    Report report;
    for (const Json& record : request.fields.at("games")) {
        const Game game = game_of(stated, record);
        if (!counts_for(problem, game)) continue;
        if (int(game.moves.size()) == problem.plies)
            report.solutions.push_back(game);
        else
            report.shorter = report.shorter_same_turn = game;
    }
    report.count = report.solutions.size();
    return answer_of({problem}, outcome_of(problem, report), stated.language);
}

}  // namespace retroproof::web
