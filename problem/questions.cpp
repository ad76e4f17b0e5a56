#include "problem/questions.h"

#include <algorithm>

#include "conditions/turns/turn_order.h"
#include "forward/rules/perft.h"
#include "retro/legality/undecidable.h"

namespace retroproof {
namespace {

Guard begin(LegalityQuery& query, const Limits& limits) {
    if (TurnOrder::among(query.rules.parts()) != nullptr)
        throw Unsupported("retro-analysis is not supported with several moves a turn");
    const Deadline& deadline = limits.deadline;
    query.rules = query.rules.afresh();
    query.budget = {Budget::until_the_deadline,
                    deadline.is_timed() ? deadline : deadline.within(usual_retro_seconds)};
    query.threads = limits.threads;
    query.memory = limits.memory;
    return {query.rules, true};
}

void withdraw(LegalityResult& result) {
    if (result.verdict == Legality::illegal) result = {};
}
void withdraw(LegalityReport& report) {
    for (Retraction& turn : report.turns) withdraw(turn.result);
    if (report.verdict == Legality::illegal) report.verdict = Legality::unknown;
}

Status status_of(std::optional<bool> answer) {
    return !answer ? Status::undecided : *answer ? Status::as_intended : Status::refuted;
}

}  // namespace

Answered<LegalityAndRights> ask_legality(LegalityQuery query, const Limits& limits,
                                         bool with_rights) {
    Guard guard = begin(query, limits);
    LegalityAndRights found;
    LegalityReport& legality = found.legality;
    guard.run([&] { legality = examine_legality(with_share(query, with_rights ? 0.5 : 1)); });
    if (guard.setbacks().voids()) withdraw(legality);
    Status status = legality.verdict == Legality::unknown
                        ? Status::undecided
                        : status_of(legality.verdict == Legality::legal);

    // A position that fails only by the rights that its FEN claims may have others.
    const bool claims = query.diagram.castling || query.diagram.en_passant;
    if (!with_rights || (legality.verdict == Legality::illegal && !claims))
        return {found, guard.setbacks(), status};
    if (!guard.run([&] { found.rights = examine_rights(query); }))
        return {found, guard.setbacks(), worse(status, Status::undecided)};
    const bool is_void = guard.setbacks().voids();
    for (RightsCombination& combination : found.rights->combinations) {
        combination.is_part |= is_void && combination.report.verdict == Legality::illegal;
        if (is_void) withdraw(combination.report);
        if (is_void || combination.report.verdict == Legality::unknown)
            status = worse(status, Status::undecided);
    }
    return {found, guard.setbacks(), status};
}

Answered<LastMovesReport> ask_last_moves(LegalityQuery query, const Limits& limits, int plies) {
    Guard guard = begin(query, limits);
    LastMovesReport report;
    // Where long lines do not fit, the last move alone may.
    if (!guard.run([&] { report = find_last_moves(query, plies); }) && plies > 1)
        guard.run([&] { report = find_last_moves(query, 1); });
    const Setbacks setbacks = guard.setbacks();
    if (setbacks.voids())
        for (Retraction& line : report.lines) withdraw(line.result);
    const auto has = [&](Legality verdict) {
        return std::ranges::any_of(
            report.lines, [&](const Retraction& line) { return line.result.verdict == verdict; });
    };
    const bool is_open = setbacks.voids() || report.plies == 0 || has(Legality::unknown) ||
                         (has(Legality::legal) && report.plies < plies);
    const Status status = is_open ? Status::undecided : status_of(has(Legality::legal));
    return {std::move(report), setbacks, status};
}

Answered<ClusterReport> ask_cluster(LegalityQuery query, const Limits& limits) {
    Guard guard = begin(query, limits);
    ClusterReport report{query.diagram.board};
    guard.run([&] { report = check_cluster(query); });
    if (guard.setbacks().voids()) {
        withdraw(report.whole);
        for (ClusterReport::Removal& removal : report.removals) withdraw(removal.report);
    }
    return {report, guard.setbacks(), status_of(report.is_cluster())};
}

Answered<ClusterSearch> ask_clusters(LegalityQuery query, const Limits& limits,
                                     const std::vector<Unit>& units) {
    Guard guard = begin(query, limits);
    ClusterSearch search{.exhausted = false};
    guard.run([&] { search = solve_cluster(query, units); });
    guard.note_out_of_memory(search.ran_out_of_memory);
    const Setbacks setbacks = guard.setbacks();
    if (setbacks.voids()) search.undecided += std::exchange(search.clusters, {}).size();
    const bool is_open = setbacks.voids() || !search.complete();
    return {search, setbacks, is_open ? Status::undecided : status_of(!search.clusters.empty())};
}

Answered<std::vector<LegalityResult>> ask_rulings(Rules rules, const std::vector<Unmove>& unmoves,
                                                  const Deadline& deadline) {
    Guard guard(rules, true);
    std::vector<LegalityResult> rulings(unmoves.size());
    guard.run([&] {
        LegalityTest test(rules);
        for (std::size_t at = 0; at < unmoves.size(); ++at)
            if (const Position& before = unmoves[at].before; test.prover().rules_out(before))
                rulings[at] = test.decide(before, {0});
            else if (!deadline.passed())
                rulings[at] = test.decide(before, {0, deadline});
    });
    for (LegalityResult& result : rulings)
        if (guard.setbacks().voids() && !(result.game && is_decided(rules, *result.game)))
            result = {};
    return {rulings, guard.setbacks()};
}

Answered<std::optional<std::uint64_t>> ask_perft(Rules rules, const Position& position, int plies,
                                                 bool backward, const Limits& limits) {
    Guard guard(rules, backward);
    std::optional<std::uint64_t> nodes;
    guard.run([&] {
        nodes = (backward ? perft_backward : perft)(rules, position, plies, limits.threads,
                                                    limits.deadline);
    });
    if (guard.setbacks().voids()) nodes.reset();
    return {nodes, guard.setbacks(), nodes ? Status::as_intended : Status::undecided};
}

}  // namespace retroproof
