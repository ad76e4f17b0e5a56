// One worker's search, and the joining of all of them. Each gives the `report`, the `text` and the
// verdict's `words` as the command line has them.
#include "problem/solve.h"

#include "notation/stored/fingerprint.h"
#include "notation/stored/shards.h"
#include "web/solver/request.h"

namespace retroproof::web {
namespace {

Limits limits_of(const Request& request) {
    constexpr std::size_t most_mebibytes = 1536;
    // The page has a button to stop, so it counts on after a cook.
    Limits limits{
        .memory = std::min(request.fields.at("memory").get<std::size_t>(), most_mebibytes) << 20,
        .deadline = Deadline(request.stop)
                        .within(field<double>(request.fields, "seconds").value_or(INFINITY)),
        .stop_at_cook = request.fields.at("stopAtCook"),
        .seconds_after_cook = INFINITY};
    // The first report is not held back, since the next may be long in coming.
    limits.on_progress = [&request, due = Deadline().within(0)](const Progress& now) mutable {
        if (!due.passed()) return;
        due = Deadline().within(0.2);
        request.tell({{"type", "progress"},
                      {"text", write_progress(now)},
                      {"done", now.done},
                      {"total", now.total}});
    };
    return limits;
}

Json answer_of(const Json& report, const std::string& text, Verdict verdict,
               const VerdictText& words) {
    return {
        {"report", report},
        {"text", text},
        {"words",
         {{"tone", std::array{"good", "bad", "bad", "open"}.at(std::size_t(status_of(verdict)))},
          {"headline", words.headline},
          {"proven", words.proven},
          {"unproven", words.unproven},
          {"notes", words.notes}}}};
}

Json report_of(const StatedProblem& stated, const Problem& problem, const Outcome& outcome,
               std::optional<Shard> shard) {
    Json line = Json::object();
    add_outcome(line, problem, outcome);
    if (shard)
        add_shard(line, {"solve", *shard, solver_version(), fingerprint(stated), 0, 1}, stated,
                  problem, outcome, Limits().max_solutions);
    return line;
}

// Of a shard that gave no report, only the games that it had sent are known. It is never complete.
Outcome from_games(const StatedProblem& stated, const ProofGame& problem, const Json& records) {
    Report report;
    for (const Json& record : records) {
        const Game game = game_of(stated, record);
        if (!counts_for(problem, game)) continue;
        if (int(game.moves.size()) == problem.plies)
            report.solutions.push_back(game);
        else
            report.shorter = report.shorter_same_turn = game;
    }
    report.count = report.solutions.size();
    return outcome_of(problem, report);
}

}  // namespace

Json solve(const Request& request) {
    const StatedProblem stated = request.problem();
    const Limits limits = limits_of(request);
    std::optional<Shard> shard;
    if (request.fields.contains("shards"))
        shard = {request.fields.at("shard"), request.fields.at("shards")};
    const Problem problem = problem_of(stated, limits, {.shard = shard});
    const auto send = [&](const Game& game) {
        Json event{{"type", "game"}, {"moves", move_strings(problem.rules(), game)}};
        if (problem.rules().shuffles_array()) event["array"] = write_array(game.array);
        request.tell(event);
    };
    const Outcome outcome = solve(problem, limits,
                                  {.on_game = send,
                                   .with_variations = true,
                                   .explains_failure = true,
                                   .tree_levels = request.fields.at("levels")});
    const Json report = report_of(stated, problem, outcome, shard);
    Json answer = answer_of(report, write_report(problem, outcome, {stated.language}),
                            outcome.verdict(), in_words(problem, outcome, stated.language));
    // As text, a count passes through JavaScript without being rounded.
    answer.update(
        {{"verbatim", json_text(report)}, {"tree", tree_view(problem, outcome, stated.language)}});
    return answer;
}

Json merge(const Request& request) {
    const StatedProblem stated = request.problem();
    const Problem problem = problem_of(stated);
    const ProofGame& game = *problem.proof_game();
    const Json& parts = request.fields.at("parts");
    ProblemShards shards;
    for (std::uint32_t index = 0; index < parts.size(); ++index) {
        const auto report = field<std::string>(parts[index], "report");
        const Json line =
            report ? Json::parse(*report)
                   : report_of(stated, problem, from_games(stated, game, parts[index].at("games")),
                               Shard{index, std::uint32_t(parts.size())});
        const ShardMark mark = ShardMark::of_line(line);
        if (mark.fingerprint != fingerprint(stated))
            throw InputError("a shard belongs to another problem");
        shards.add(mark, line);
    }
    const Merged merged =
        shards.merge({.plies = game.plies, .asks_for_shorter = !game.exact}).at(0);
    return answer_of(merged.line, merged.text, merged.verdict, merged.words);
}

}  // namespace retroproof::web
