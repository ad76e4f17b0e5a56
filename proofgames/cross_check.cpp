#include "proofgames/cross_check.h"

#include <algorithm>

#include "proofgames/tasks.h"

namespace retroproof {
namespace {

// An engine goes with the pruning that it has used, but for the bounds, which all engines need.
Techniques other_engines(Techniques techniques, const Report& first) {
    using enum Technique;
    if (first.cuts_by(counter) > 0)
        techniques = techniques.without({counter, perimeter, solitaire, loans, menus});
    if (first.cuts_by(beam) > 0) techniques = techniques.without({beam, perimeter});
    if (first.cuts_by(strategies) > 0 || first.cuts_by(plots) > 0)
        techniques = techniques.without(strategies);
    // What the bounds alone have settled is searched without them.
    if (first.engines().empty())
        techniques = techniques.without({census, arrivals, strays, pawn_files, assignment, loans});
    return techniques.without(windows);
}

void take_games(Report& report, const Report& other) {
    if (other.count > report.count) {
        report.count = other.count;
        report.solutions = other.solutions;
    }
    if (!report.shorter) report.shorter = other.shorter;
    if (!report.shorter_same_turn) report.shorter_same_turn = other.shorter_same_turn;
    report.shortest = report.shorter ? std::optional(false) : std::nullopt;
    report.complete = false;
}

}  // namespace

void cross_check(const ProofGame& problem, const Settings& settings, Report& report) {
    if (!report.complete) return;
    Settings others = settings;
    others.techniques = other_engines(settings.techniques, report);
    others.stop_at_cook = false;
    others.seconds_after_cook.reset();
    others.on_game = nullptr;
    others.on_cook = nullptr;
    const Report second = verify(problem, others);
    const auto length = [&](const std::optional<Game>& game) {
        return game ? length_of(problem.rules, *game) : problem.plies;
    };
    const bool finds_more = second.count > report.count ||
                            length(second.shorter_same_turn) < length(report.shorter_same_turn);
    CrossCheck check{report.engines(), second.engines()};
    if (needs_form_search(problem) && problem.earlier.empty()) check = {{"table"}, {"no-bounds"}};
    if (finds_more || second.complete)
        check.agrees = second.count == report.count &&
                       length(second.shorter_same_turn) == length(report.shorter_same_turn);
    if (check.agrees == false) take_games(report, second);
    report.cross_check = check;
    report.seconds += second.seconds;
    report.nodes += second.nodes;
}

}  // namespace retroproof
