// Illegal clusters: an illegal board that turns legal when any one unit but a king is taken off.
// Either side may be to move, and no right is required.
#pragma once

#include "retro/legality/query.h"

namespace retroproof {

struct ClusterReport {
    struct Removal {
        Square square = no_square;
        LegalityReport report;
    };

    Position board;
    LegalityReport whole;
    std::vector<Removal> removals;  // up to the first that is illegal; none if the whole is legal

    // Nothing if it is undecided.
    std::optional<bool> is_cluster() const;
};
ClusterReport check_cluster(const LegalityQuery& query);
// The same for another board, with this share of the query's time.
ClusterReport check_cluster(const LegalityQuery& query, const Position& board, double share);

inline Position without(Position board, Square square) {
    board.clear(square);
    return board;
}

}  // namespace retroproof
