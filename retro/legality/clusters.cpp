#include "retro/legality/clusters.h"

namespace retroproof {
namespace {

LegalityReport examine_board(LegalityQuery query, const Position& board, double share) {
    query.diagram = {board};
    return examine_legality(with_share(std::move(query), share));
}

}  // namespace

std::optional<bool> ClusterReport::is_cluster() const {
    if (whole.verdict == Legality::legal) return false;
    bool certain = whole.verdict == Legality::illegal;
    for (const Removal& removal : removals) {
        if (removal.report.verdict == Legality::illegal) return false;
        certain = certain && removal.report.verdict == Legality::legal;
    }
    return certain ? std::optional(true) : std::nullopt;
}

ClusterReport check_cluster(const LegalityQuery& query, const Position& board, double share) {
    ClusterReport report{board, examine_board(query, board, share * retro::share::whole_board)};
    if (report.whole.verdict == Legality::legal) return report;
    for (const Square square : board.occupied() - board.royals()) {
        report.removals.push_back(
            {square, examine_board(query, without(board, square), share * retro::share::removal)});
        if (report.removals.back().report.verdict == Legality::illegal) break;
    }
    return report;
}

ClusterReport check_cluster(const LegalityQuery& query) {
    return check_cluster(query, query.diagram.board, 1);
}

}  // namespace retroproof
