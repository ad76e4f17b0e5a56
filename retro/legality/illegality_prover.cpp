// Backward search. A legal position is the array, or follows a legal position. So a set of
// positions is illegal if it lacks the array, and every retraction from it is refuted or stays in
// the set: going round in circles is no escape. With exact unmoves this also settles short fights
// for tempo and retro-opposition.
//
// One line that survives is enough to give up, so the search is cheap on open positions.
//
// Example: in 8/8/8/8/8/1K6/BPPP4/k7, with White to move, the king came from b1. There no move
// explains the check by wBa2, and an uncaptured bishop on a1 would have no origin.
#include "retro/legality/illegality_prover.h"

#include <climits>
#include <deque>

#include "retro/legality/arguments/checks.h"

namespace retroproof {

namespace {

// The position in question is one among hundreds in a thorough search, and the likeliest to fail.
int effort_on_first(int effort) { return effort + int(effort >= 2); }

}  // namespace

class IllegalityProver::Pass {
public:
    Pass(IllegalityProver& owner, int effort, const Deadline& deadline)
        : owner_(owner), effort_(effort), deadline_(deadline), nodes_(60L << (2 * effort)) {
        nodes_ = std::min(nodes_, long(owner.most_remembered_));
    }

    bool refutes(const Position& position) {
        const bool deep = owner_.arguments_.has(Argument::backward_search);
        return visit(position, deep ? std::min(4 << effort_, 200) : 0) != alive;
    }

private:
    static constexpr int alive = -1;
    static constexpr int proven = INT_MAX;

    // The plainest retractions come first: they are likeliest to survive.
    std::vector<Position> earlier(const Position& position) const {
        std::vector<Position> found;
        owner_.unmover_.for_each(
            position, [](const Position&) { return true; },
            [&](const Unmove& unmove) { found.push_back(unmove.before); });
        std::ranges::stable_sort(found, {}, [](const Position& before) {
            return before.occupied().size() + before.units(pawn).size();
        });
        return found;
    }

    bool fails_in_itself(const Position& position) const {
        const int effort = open_.empty() ? effort_on_first(effort_) : effort_;
        return owner_.static_arguments_.cage(position, effort, deadline_) ||
               owner_.static_arguments_.lacks_kernel(position, effort);
    }

    // `alive`, `proven`, or the number of the earliest open position on which the refutation rests.
    int visit(const Position& position, int depth) {
        const Key key = position.key();
        if (owner_.illegal_.contains(key)) return proven;
        if (const auto met = numbers_.find(key); met != numbers_.end()) return met->second;
        if (owner_.static_arguments_.rules_out(position)) return proven;
        if (satisfies(owner_.start_, position) || deadline_.passed()) return alive;
        if (!owner_.complete_) return fails_in_itself(position) ? proven : alive;

        const std::vector<Position> options = earlier(position);
        if (options.empty() && owner_.arguments_.has(Argument::checks)) return proven;
        if (fails_in_itself(position)) return proven;
        if (depth == 0 || --nodes_ < 0) return alive;

        const int number = int(open_.size());
        numbers_.emplace(key, number);
        open_.push_back(key);
        int earliest = proven;
        for (const Position& before : options) {
            earliest = std::min(earliest, visit(before, depth - 1));
            if (earliest == alive) return alive;
        }
        if (earliest < number) return earliest;
        // Nothing met since this position leans on an older one, so they all stand refuted.
        for (; int(open_.size()) > number; open_.pop_back()) {
            numbers_.erase(open_.back());
            owner_.illegal_.insert(open_.back());
        }
        return proven;
    }

    IllegalityProver& owner_;
    int effort_;
    const Deadline& deadline_;
    long nodes_;
    std::vector<Key> open_;
    std::unordered_map<Key, int, KeyHash> numbers_;
};

// Tells a refutation again as a tree, the nearest retractions first, for as long as it is readable.
class IllegalityProver::Explanation {
public:
    Explanation(IllegalityProver& owner, int effort, const Deadline& deadline)
        : owner_(owner), effort_(effort), deadline_(deadline) {}

    Reason of(const Position& position) {
        Reason root;
        std::deque<std::pair<Position, Reason*>> waiting{{position, &root}};
        for (; !waiting.empty(); waiting.pop_front()) {
            const auto [current, reason] = waiting.front();
            *reason = judge(current);
            for (Branch& branch : reason->branches)
                waiting.emplace_back(branch.unmove.before, &branch.reason);
        }
        return root;
    }

private:
    static constexpr std::size_t most_branches = 300;

    Reason judge(const Position& position) {
        retro::StaticArguments& static_arguments = owner_.static_arguments_;
        const Colour mover = opposite(position.to_move);
        if (auto reason = static_arguments.refute(position)) return *reason;
        const std::vector<Unmove> unmoves =
            owner_.complete_ ? owner_.unmover_.all(position) : std::vector<Unmove>();
        if (owner_.complete_ && unmoves.empty())
            return retro::without_last_move(owner_.rules_, position);
        const int effort = branches_ == 0 ? effort_on_first(effort_) : effort_;
        if (auto reason = static_arguments.cage(position, effort, deadline_)) return *reason;
        bool gave_up = false;
        if (static_arguments.lacks_kernel(position, deadline_.passed() ? 0 : effort))
            if (auto reason = static_arguments.kernel(position, most_effort, gave_up))
                return *reason;
        if (!told_.insert(position.key()))
            return {Argument::backward_search, Fault::repetition, mover};

        Reason reason{Argument::backward_search, Fault::dead_ends, mover};
        reason.units = owner_.rules_.checkers(position, position.to_move);
        reason.needed = int(unmoves.size());
        if (branches_ > 0 && branches_ + unmoves.size() > most_branches) return reason;
        branches_ += unmoves.size();
        for (const Unmove& unmove : unmoves) reason.branches.push_back({unmove, {}});
        return reason;
    }

    IllegalityProver& owner_;
    int effort_;
    const Deadline& deadline_;
    std::size_t branches_ = 0;
    KeySet told_;
};

IllegalityProver::IllegalityProver(const Rules& rules, ArgumentSet arguments, std::size_t bytes)
    : rules_(rules),
      unmover_(rules, rules.liberties().allow(units_appear) ? 64 : 32),
      static_arguments_(rules, arguments, part_of(bytes, retro::share::static_arguments)),
      arguments_(arguments),
      complete_(Unmover::supports(rules)),
      start_(rules.start()),
      most_remembered_(part_of(bytes, retro::share::illegal_positions) / 128 + 100) {}

bool IllegalityProver::refutes(const Position& position, int effort, const Deadline& deadline) {
    if (illegal_.size() > most_remembered_) illegal_ = {};
    return Pass(*this, std::clamp(effort, 0, most_effort), deadline).refutes(position);
}

Reason IllegalityProver::explain(const Position& position, int effort, const Deadline& deadline) {
    return Explanation(*this, std::clamp(effort, 0, most_effort), deadline).of(position);
}

}  // namespace retroproof
