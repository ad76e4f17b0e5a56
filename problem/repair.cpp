#include "problem/repair.h"

#include <bitset>
#include <queue>
#include <set>

#include "problem/along.h"
#include "problem/known_cooks.h"
#include "problem/printed.h"
#include "problem/solve.h"
#include "proofgames/forms/tracks.h"

namespace retroproof {
namespace {

// In edits: what a move that is still to be played is likely to cost, one that seems to have become
// impossible, and a thematic one that does.
constexpr double cost_of_move_left = 0.8;
constexpr double cost_of_lost_move = 1;
constexpr double cost_of_lost_theme = 4;
// The most that the test of one beginning may take. One that needs more is passed over.
constexpr double seconds_per_test = 1;
constexpr std::size_t most_open = 300000;

class Repairer {
public:
    Repairer(const ProofGame& problem, const Theme& theme, const Limits& limits)
        : problem_(problem),
          game_(game_to_follow(problem)),
          rules_(problem.rules.with_array(game_.array)),
          fates_(theme.fates),
          limits_(limits),
          cooks_(rules_) {
        const std::vector<Position> positions = positions_of(rules_, game_).value();
        if (game_.moves.size() > most_plies) throw Unsupported("the game is too long");
        for (std::size_t ply = 0; ply < game_.moves.size(); ++ply)
            originals_.push_back(play_out(rules_, positions[ply], game_.moves[ply]));
        for (const std::size_t ply : theme.plies) {
            if (ply >= originals_.size()) throw Unsupported("a move to keep is beyond the game");
            thematic_.set(ply);
        }
        limits_.stop_at_cook = true;
        limits_.max_solutions = 2;
        limits_.memory /= 4;
        limits_.on_progress = nullptr;
    }

    Repairs run(std::size_t most) {
        std::bitset<most_plies> all;
        for (std::size_t ply = 0; ply < originals_.size(); ++ply) all.set(ply);
        expand({{}, game_.start, all, first_tracks(rules_, game_.start, fates_)});
        std::vector<Version>& versions = found_.versions;
        while (!open_.empty() && !limits_.deadline.passed()) {
            const Node node = open_.top();
            open_.pop();
            if (versions.size() == most && node.estimate >= versions.back().edits) break;
            if (!is_unique(node)) continue;
            note_version(node, most);
            if (open_.size() < most_open) expand(node);
        }
        return found_;
    }

private:
    struct Node {
        std::vector<Move> moves;
        Position position;
        std::bitset<most_plies> left;  // the plies of the game that are neither played nor dropped
        Tracks tracks;
        int edits = 0;
        double estimate = 0;

        bool operator<(const Node& other) const { return estimate > other.estimate; }
    };

    Game game_of(const Node& node) const { return {game_.array, game_.start, node.moves}; }
    std::size_t next_of(const std::bitset<most_plies>& left, std::size_t ply) const {
        while (ply < originals_.size() && !left[ply]) ply += 2;
        return ply;
    }

    // The unit may come from elsewhere. A thematic move must also do what it did.
    bool stands_for(std::size_t ply, const Position& before, const Move& move) const {
        const Played& original = originals_[ply];
        if (move.to != original.move.to || move.promotion != original.move.promotion ||
            before.at(move.from) != original.unit ||
            (move.type == Move::castling) != (original.move.type == Move::castling))
            return false;
        if (!thematic_[ply]) return true;
        const Played played = play_out(rules_, before, move);
        return played.victim == original.victim && played.journal == original.journal &&
               (move.type == Move::en_passant) == (original.move.type == Move::en_passant);
    }

    // Plays the rest of the game as far as it goes, with a pass for each move that does not.
    double estimate(const Node& node) const {
        double cost = node.edits + cost_of_move_left * double(node.left.count());
        Position position = node.position;
        Tracks tracks = node.tracks;
        bool keeps_fates = true;
        std::array<std::size_t, 2> plies{next_of(node.left, 0), next_of(node.left, 1)};
        for (std::size_t turn = node.moves.size() % 2; std::ranges::min(plies) < originals_.size();
             turn = 1 - turn) {
            const std::size_t ply = std::exchange(plies[turn], next_of(node.left, plies[turn] + 2));
            Position next = position.with_turn(opposite(position.to_move));
            if (ply < originals_.size() &&
                rules_.for_each_successor(
                    position, {Squares::all(), Squares::of(originals_[ply].move.to)},
                    [](const Move&, const Position&) { return true; },
                    [&](const Move& move, const Position& after) {
                        if (!stands_for(ply, position, move)) return true;
                        next = after;
                        keeps_fates =
                            keeps_fates && follow(rules_, fates_, position, move, after, tracks);
                        return false;
                    }))
                cost += thematic_[ply] ? cost_of_lost_theme : cost_of_lost_move;
            position = next;
        }
        return keeps_fates && are_met(tracks) ? cost : cost + cost_of_lost_theme;
    }

    bool are_met(const Tracks& tracks) const { return std::ranges::equal(fates_, tracks, is_met); }

    void offer(Node node, std::optional<std::size_t> spent, int edits) {
        if (spent) node.left.reset(*spent);
        node.edits += edits;
        node.estimate = estimate(node);
        open_.push(std::move(node));
    }

    void expand(const Node& node) {
        const std::size_t due = next_of(node.left, node.moves.size() % 2);
        const bool may_drop = due < originals_.size() && !thematic_[due];
        for (const auto& [move, position] : rules_.successors(node.position)) {
            Node next{node.moves, position, node.left, node.tracks, node.edits};
            next.moves.push_back(move);
            if (!follow(rules_, fates_, node.position, move, position, next.tracks)) continue;
            std::size_t ply = due;
            while (ply < originals_.size() && !stands_for(ply, node.position, move))
                ply = next_of(node.left, ply + 2);
            if (ply < originals_.size()) offer(next, ply, ply == due ? 0 : 1);
            if (ply == due && ply < originals_.size()) continue;
            if (ply >= originals_.size()) offer(next, {}, 1);
            if (!may_drop) continue;
            if (ply == next_of(node.left, due + 2) && ply < originals_.size()) next.left.reset(ply);
            offer(next, due, 1);
        }
    }

    bool is_unique(const Node& node) {
        const auto [entry, is_new] = verdicts_.try_emplace(node.moves, false);
        if (!is_new) return entry->second;
        ++found_.tried;
        const Game game = game_of(node);
        if (cooks_.refute(game)) return false;
        ++found_.searched;
        Limits limits = limits_;
        limits.deadline = limits_.deadline.within(seconds_per_test);
        const Outcome outcome = solve({problem_of_game(problem_, game)}, limits);
        for (const Game& cook : std::get<Report>(outcome.found).solutions) cooks_.learn(game, cook);
        return entry->second = outcome.verdict() == Verdict::sound;
    }

    // The moves that are left are dropped.
    void note_version(const Node& node, std::size_t most) {
        if ((node.left & thematic_).any() || !are_met(node.tracks) ||
            2 * node.moves.size() < originals_.size())
            return;
        std::vector<Version>& versions = found_.versions;
        const int edits = node.edits + int(node.left.count());
        // To add a move at the end of a version is no news.
        const auto is_shorter_form = [&](const Version& one) {
            const std::vector<Move>& moves = one.problem.intended.front().moves;
            return one.edits < edits && moves.size() < node.moves.size() &&
                   std::equal(moves.begin(), moves.end(), node.moves.begin());
        };
        if (std::ranges::any_of(versions, is_shorter_form)) return;
        const auto same = std::ranges::find_if(versions, [&](const Version& one) {
            return one.problem.intended.front().moves == node.moves;
        });
        if (same == versions.end())
            versions.push_back({problem_of_game(problem_, game_of(node)), edits});
        else
            same->edits = std::min(same->edits, edits);
        std::ranges::stable_sort(versions, {}, &Version::edits);
        versions.resize(std::min(versions.size(), most));
    }

    const ProofGame& problem_;
    const Game& game_;
    Rules rules_;
    std::vector<Constraint> fates_;
    Limits limits_;
    std::vector<Played> originals_;
    std::bitset<most_plies> thematic_;
    KnownCooks cooks_;
    std::priority_queue<Node> open_;
    std::map<std::vector<Move>, bool> verdicts_;
    Repairs found_;
};

}  // namespace

Repairs repair(const ProofGame& problem, const Theme& theme, const Limits& limits,
               std::size_t most) {
    return Repairer(problem, theme, limits).run(most);
}

}  // namespace retroproof
