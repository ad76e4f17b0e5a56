#include "forward/stipulations/prover.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace retroproof::forward {
namespace {

// What is known of a turn: `failed` moves are too few, and `enough` are enough. Zero is ignorance.
struct Known {
    std::uint32_t failed;
    std::uint32_t enough;
};

// Each kind has a corner. Units that are far apart seldom check together, which would force them.
unsigned distance_from_corners(const Position& position, Colour side) {
    unsigned sum = 0;
    for (const Square square : position.units(side)) {
        const Kind kind = position.kind_at(square);
        const int files = file_of(square) - (kind % 2 == 0 ? 0 : 7);
        const int ranks = rank_of(square) - (kind / 2 % 2 == 0 ? 0 : 7);
        sum += unsigned((files * files + ranks * ranks) * 64 + square);
    }
    return sum;
}

}  // namespace

bool Prover::holds(const Position& position, Turn turn) {
    if (turn.role >= Turn::won) return turn.role == Turn::won;
    // The last ply costs less than a look in the table, and an answer hangs on the turns after it.
    if (((turn.role == Turn::help ? turn.left == 1 : turn.role != Turn::lead) &&
         !course_.has_long_turns()) ||
        (table_ == nullptr && !course_.demand().series))
        return expand(position, turn);
    const Key key = position.key(turn.role);
    auto known = std::bit_cast<Known>(recall(key));
    const auto left = std::uint32_t(turn.left);
    if (left <= known.failed) return false;
    if (known.enough != 0 && left >= known.enough) return true;

    // An attacker tries each length, as most defences lose quickly. Elsewhere the options cover
    // every length but the shortest.
    const int first =
        known.failed == 0 ? course_.shortest(turn) : int(known.failed) + course_.demand().step();
    bool found = false;
    for (int length = std::min(first, turn.left); !found && known.failed < left; ++length) {
        if (!course_.demand().is_battle() && length > course_.shortest(turn)) length = turn.left;
        found = expand(position, {turn.role, length});
        (found ? known.enough : known.failed) = std::uint32_t(length);
    }
    if (table_ != nullptr && !expired())
        table_->store(key, std::bit_cast<std::uint64_t>(known), turn.left);
    return found;
}

bool Prover::expand(const Position& position, Turn turn) {
    if ((++nodes_ % 256 == 0 && watch_.check()) || expired()) return false;
    if (course_.bars(position, turn)) return false;
    const bool is_one_move = !course_.has_long_turns();
    if (is_one_move && course_.is_finish(turn)) return course_.can_end(position);
    if (is_one_move && turn.left == 1 && turn.role == Turn::lead &&
        course_.demand().form == Demand::self)
        return course_.can_force_end(position);
    if (course_.resists(position, turn)) {
        if (turn.role == Turn::help) return course_.must_end(position);
        return turn.role == Turn::reply ? withstands_all(position, turn)
                                        : withstands_parries(position, turn);
    }
    if (course_.demand().series) return has_option_in_series(position, turn);
    return !course_.for_each_option(position, turn, [&](const Option& option) {
        return !is_forcing(option) || !holds(option);
    });
}

// In a series nearly every option is in the table, so all are fetched before one is looked at.
std::size_t Prover::list_options(const Position& position, Turn turn) {
    const std::size_t first = options_.size();
    course_.for_each_option(position, turn, [&](const Option& option) {
        if (table_ != nullptr && option.turn.role <= Turn::reply)
            table_->prefetch(option.position.key(option.turn.role));
        options_.push_back(option);
        return true;
    });
    return first;
}

bool Prover::has_option_in_series(const Position& position, Turn turn) {
    const std::size_t first = list_options(position, turn);
    bool found = false;
    for (std::size_t at = first; !found && at < options_.size(); ++at)
        found = holds(Option(options_[at]));
    options_.resize(first);
    return found;
}

bool Prover::is_forcing(const Option& option) const {
    int replies = 0;
    return !most_replies_ || option.turn.role != Turn::reply ||
           course_.rules().for_each_successor(option.position, [&](const Move&, const Position&) {
               return ++replies <= *most_replies_;
           });
}

bool Prover::withstands_all(const Position& position, Turn turn) {
    if (course_.demand().is_reflex() && turn.left == 1) return false;
    const Move killer = killers_[turn.left];
    if (const auto next = course_.rules().play(position, killer);
        next && !holds(course_.follow(position, killer, *next, turn)))
        return false;
    bool has_move = false;
    return course_.for_each_option(position, turn, [&](const Option& option) {
        has_move = true;
        if (holds(option)) return true;
        killers_[turn.left] = option.move;
        return false;
    }) && has_move;
}

// One answer that defeats the series is enough, so the search keeps to as few positions as it can:
// first those that the table has refuted, then captures, and otherwise those that bring the idle
// side's units back to the same few squares, whatever the other side has done.
bool Prover::withstands_parries(const Position& position, Turn turn) {
    const std::size_t first = list_options(position, turn);
    const std::size_t end = options_.size();
    const auto is_open = [&](const Option& answer) {
        if (answer.turn.role >= Turn::won) return answer.turn.role == Turn::won;
        const auto known = std::bit_cast<Known>(recall(answer.position.key(answer.turn.role)));
        return int(known.failed) < answer.turn.left;
    };
    const auto order = [&](const Option& answer) {
        return std::pair(answer.position.occupied().size(),
                         distance_from_corners(answer.position, position.to_move));
    };
    bool stands = first < end && std::all_of(options_.begin() + first, options_.end(), is_open);
    for (std::size_t at = first; stands && at < end; ++at) {
        std::iter_swap(options_.begin() + at,
                       std::ranges::min_element(options_.begin() + at, options_.end(), {}, order));
        stands = holds(Option(options_[at]));
    }
    options_.resize(first);
    return stands;
}

// Such a parry is met, but is no line of the full length.
bool Prover::ends_early(Turn turn, const Option& option) {
    return turn.role == Turn::parry && option.turn.role == Turn::won;
}

std::uint64_t Prover::count(const Position& position, Turn turn) {
    if (!holds(position, turn)) return 0;
    if (turn.role == Turn::won || course_.is_fork(turn)) return 1;
    if (course_.bars(position, turn)) return 0;
    const Key key = position.key(std::uint64_t(turn.left) << 8 | turn.role);
    if (const auto known = table_ ? table_->find(key) : std::nullopt) return *known;

    const bool resists = course_.resists(position, turn);
    std::uint64_t lines = 0;
    course_.for_each_option(position, turn, [&](const Option& option) {
        const std::uint64_t more =
            ends_early(turn, option) ? 0 : count(option.position, option.turn);
        lines = resists ? std::max(lines, more)
                        : lines + std::min(more, std::numeric_limits<std::uint64_t>::max() - lines);
        return true;
    });
    if (watch_.check()) return 0;
    if (table_ != nullptr) table_->store(key, lines, turn.left);
    return lines;
}

// The least length with which the option holds; more than it has if it does not.
int Prover::needs(Option option) {
    if (option.turn.role >= Turn::won) return option.turn.role == Turn::won ? 0 : 1000;
    const int most = option.turn.left;
    for (option.turn.left = 1; option.turn.left <= most && !holds(option);) ++option.turn.left;
    return option.turn.left > most ? 1000 : option.turn.left;
}

void Prover::list(Line line, const Option& at, std::size_t most, std::vector<Line>& out) {
    const bool is_battle = course_.demand().is_battle();
    if (at.turn.role >= Turn::won) return out.push_back(line);
    const bool resists = course_.resists(at.position, at.turn);
    line.push_back({at.position, {}, at.turn});
    if (is_battle) {
        std::optional<std::pair<int, Option>> best;
        course_.for_each_option(at.position, at.turn, [&](const Option& option) {
            const int cost = resists ? -needs(option) : needs(option);
            if (!best || cost < best->first) best = {cost, option};
            return true;
        });
        if (!best || expired()) return out.push_back({line.begin(), line.end() - 1});
        line.back().move = best->second.move;
        return list(line, best->second, most, out);
    }
    const bool is_fork = course_.is_fork(at.turn);
    const std::uint64_t least = is_fork || resists ? count(at.position, at.turn) : 1;
    course_.for_each_option(at.position, at.turn, [&](const Option& option) {
        if (out.size() >= most || expired()) return false;
        if (ends_early(at.turn, option) || count(option.position, option.turn) < least) return true;
        line.back().move = option.move;
        list(line, option, is_fork ? out.size() + 1 : most, out);
        return !is_fork && !resists;
    });
}

std::vector<Line> Prover::solutions(const Position& position, std::size_t most) {
    const Turn turn = course_.first_turn();
    std::vector<Line> lines;
    if (!solves(position)) return lines;
    if (course_.demand().is_battle())
        course_.for_each_option(position, turn, [&](const Option& key) {
            if (holds(key)) list({{position, key.move, turn}}, key, most, lines);
            return lines.size() < most;
        });
    else
        list({}, {{}, position, turn}, most, lines);
    return lines;
}

}  // namespace retroproof::forward
