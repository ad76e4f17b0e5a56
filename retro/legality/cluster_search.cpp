#include "retro/legality/cluster_search.h"

#include <memory>

#include "retro/legality/games/legal_positions.h"
#include "retro/legality/placements.h"
#include "support/parallel.h"

namespace retroproof {
namespace {

// One thread's part. A placement that does not follow from a legal one meets the prover, which
// finds the clusters. Most time goes only afterwards on games for the rest, which is what shows
// that no cluster was missed.
class PlacementSearch {
public:
    PlacementSearch(LegalityQuery query, Placements& placements)
        : query_(std::move(query)),
          deadline_(query_.budget.deadline),
          placements_(placements),
          test_(query_.rules, query_.arguments, part_of(query_.memory, retro::share::cluster_test)),
          quick_(test_.prover().unmover().quick_rules()),
          known_(query_.rules, test_.prover().unmover(),
                 part_of(query_.memory, retro::share::cluster_models)) {}

    ClusterSearch found;

    // It takes only those that have a check, or only those that have none. False if the time is up.
    bool take(const Position& board, bool with_check) {
        if (++seen_ % 1024 == 0 && deadline_.passed()) return false;
        if (has_check(board) != with_check) return true;
        ++found.placements;
        if (has_lasting_checks(board) || placements_.follows_from_known(board)) return true;
        if (connects(board) || decide_illegal(board, 0) ||
            (quick_ != nullptr && has_game(board, 0)))
            return !deadline_.passed();
        if (doubtful_.size() <
            part_of(query_.memory, retro::share::doubtful_boards) / sizeof(Position))
            doubtful_.push_back(board);
        else
            ++found.undecided;
        return !deadline_.passed();
    }

    void decide_doubtful(int effort) {
        std::erase_if(doubtful_, [&](const Position& board) {
            return !deadline_.passed() &&
                   (placements_.follows_from_known(board) || connects(board) ||
                    decide_illegal(board, effort + 1) || has_game(board, effort));
        });
    }
    std::size_t doubtful() const { return doubtful_.size(); }

private:
    bool has_check(const Position& board) const {
        return quick_ != nullptr && QuickRules::covers(board) &&
               (quick_->checkers(board, white) | quick_->checkers(board, black)).any();
    }

    // Both kings are in check, and still are without some unit. That is the usual illegal
    // placement.
    bool has_lasting_checks(const Position& board) const {
        const auto both = [&](const Position& position) {
            return quick_->checkers(position, white).any() &&
                   quick_->checkers(position, black).any();
        };
        if (quick_ == nullptr || !QuickRules::covers(board) || !both(board)) return false;
        for (const Square square : board.occupied() - board.royals())
            if (both(without(board, square))) return true;
        return false;
    }

    bool is_ruled_out(const Position& board) {
        return test_.prover().rules_out(board.with_turn(white)) &&
               test_.prover().rules_out(board.with_turn(black));
    }

    bool refuted(Position board, int effort) {
        for (const Colour side : {white, black}) {
            board.to_move = side;
            if (!test_.prover().refutes(board, effort, deadline_)) return false;
        }
        return true;
    }

    // False if the board is still in doubt.
    bool decide_illegal(const Position& board, int effort) {
        const Squares removable = board.occupied() - board.royals();
        if (!refuted(board, effort)) return false;
        for (const Square square : removable)
            if (is_ruled_out(without(board, square))) return true;
        for (const Square square : removable)
            if (refuted(without(board, square), effort)) return true;
        ClusterReport report = check_cluster(query_, board, retro::share::one_cluster);
        if (report.is_cluster() != false) found.clusters.push_back(std::move(report));
        return true;
    }

    // To a position of some game that has been found.
    bool connects(Position board) {
        if (quick_ == nullptr) return false;
        for (const Colour side : {white, black}) {
            board.to_move = side;
            if (test_.prover().rules_out(board) || !known_.connects(board)) continue;
            placements_.note_legal(board);
            return true;
        }
        return false;
    }

    bool finds_game(const Position& position, int effort) {
        if (test_.refutes(position, effort, deadline_)) return false;
        const std::optional<Game> game = test_.find_game(position, {}, effort, deadline_);
        if (game) known_.note_game(*game, {});
        return game.has_value();
    }

    // A game with more units left is as easy to find, and serves more placements.
    bool has_game(Position board, int effort) {
        for (const Colour side : {white, black}) {
            board.to_move = side;
            const std::vector<Position> way =
                quick_ != nullptr ? known_.way_to_richer(board) : std::vector<Position>();
            if ((way.empty() || !finds_game(way.back(), effort + 1)) && !finds_game(board, effort))
                continue;
            placements_.note_legal(board);
            return true;
        }
        return false;
    }

    LegalityQuery query_;
    const Deadline& deadline_;
    Placements& placements_;
    LegalityTest test_;
    const QuickRules* quick_;
    retro::LegalPositions known_;
    std::vector<Position> doubtful_;
    unsigned seen_ = 0;
};

}  // namespace

bool ClusterSearch::complete() const {
    return exhausted && undecided == 0 &&
           std::ranges::all_of(clusters, [](const ClusterReport& report) {
               return report.is_cluster().has_value();
           });
}

ClusterSearch solve_cluster(const LegalityQuery& query, const std::vector<Unit>& units) {
    const std::shared_ptr<const QuickRules> quick = QuickRules::of(query.rules);
    Placements placements(query.diagram.board, units, query.rules.liberties().pawns_stray(),
                          quick.get(), part_of(query.memory, retro::share::legal_placements));
    LegalityQuery own = query;
    own.memory /= std::size_t(std::exchange(own.threads, 1));
    std::vector<std::unique_ptr<PlacementSearch>> searches;
    while (int(searches.size()) < query.threads)
        searches.push_back(std::make_unique<PlacementSearch>(own, placements));

    ClusterSearch search;
    std::atomic<int> finished = 0;
    try {
        // A check is retracted to a placement without one, so those come first.
        for (const bool with_check : {false, true}) {
            std::atomic<int> next = 0;
            share_out(searches.size(), query.threads, [&](std::size_t number) {
                const auto take = [&](const Position& board) {
                    return searches[number]->take(board, with_check);
                };
                for (int part = next++; part < Placements::parts && placements.for_each(part, take);
                     part = next++)
                    ++finished;
            });
        }
        const auto is_in_doubt = [](const auto& one) { return one->doubtful() > 0; };
        for (int effort = 0; effort <= query.budget.effort && !query.budget.deadline.passed() &&
                             std::ranges::any_of(searches, is_in_doubt);
             ++effort)
            share_out(searches.size(), query.threads,
                      [&](std::size_t number) { searches[number]->decide_doubtful(effort); });
    } catch (const std::bad_alloc&) {
        search.ran_out_of_memory = true;
    }
    search.exhausted = finished == 2 * Placements::parts && !search.ran_out_of_memory;
    for (const auto& one : searches) {
        search.placements += one->found.placements;
        search.undecided += one->found.undecided + one->doubtful();
        std::ranges::move(one->found.clusters, std::back_inserter(search.clusters));
    }
    std::ranges::sort(search.clusters, {}, [](const ClusterReport& report) {
        std::array<int, 64> codes{};
        for (const Square square : report.board.occupied())
            codes[square] = -1 - report.board.at(square).code();
        return codes;
    });
    return search;
}

}  // namespace retroproof
