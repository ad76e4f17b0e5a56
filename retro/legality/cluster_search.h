// The search for the placements of some units that make an illegal cluster.
#pragma once

#include "retro/legality/clusters.h"

namespace retroproof {

struct ClusterSearch {
    std::vector<ClusterReport> clusters;  // proven, or illegal with a removal undecided
    std::uint64_t placements = 0;         // that were looked at
    std::uint64_t undecided = 0;          // of those, neither refuted nor proven legal
    bool exhausted = true;                // every placement was looked at
    bool ran_out_of_memory = false;

    // Are the clusters certain, and certainly all?
    bool complete() const;
};
// Tries every way to add `units` to the diagram's board, which must then have its kings.
ClusterSearch solve_cluster(const LegalityQuery& query, const std::vector<Unit>& units);

}  // namespace retroproof
