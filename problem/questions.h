// The questions about a position that has no stipulation. Where a search meets a setback that voids
// it, every refutation is withdrawn, and only games stand.
#pragma once

#include "problem/outcome.h"
#include "retro/legality/cluster_search.h"
#include "retro/legality/rights.h"

namespace retroproof {

template <class Found>
struct Answered {
    Found found;
    Setbacks setbacks;
    Status status = Status::undecided;
};

struct LegalityAndRights {
    LegalityReport legality;
    std::optional<RightsReport> rights;  // if they were asked for, and any are possible
};

constexpr double usual_retro_seconds = 10;

// Legality cannot always be decided, so without a deadline these get that time. `limits` take the
// place of the query's budget, threads and memory.
Answered<LegalityAndRights> ask_legality(LegalityQuery query, const Limits& limits,
                                         bool with_rights);
Answered<LastMovesReport> ask_last_moves(LegalityQuery query, const Limits& limits, int plies);
Answered<ClusterReport> ask_cluster(LegalityQuery query, const Limits& limits);
// The clusters that `units` complete.
Answered<ClusterSearch> ask_clusters(LegalityQuery query, const Limits& limits,
                                     const std::vector<Unit>& units);

// A first result on the position before each unmove. A cheap refutation is found even when the time
// is up.
Answered<std::vector<LegalityResult>> ask_rulings(Rules rules, const std::vector<Unmove>& unmoves,
                                                  const Deadline& deadline);

// The number of sequences of `plies` moves, or of as many unmoves.
Answered<std::optional<std::uint64_t>> ask_perft(Rules rules, const Position& position, int plies,
                                                 bool backward, const Limits& limits);

}  // namespace retroproof
