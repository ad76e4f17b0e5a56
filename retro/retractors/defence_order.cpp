// The order in which Black's defences are tried. It changes no answer, but one refutation is all
// that is needed, and the search after the best is often far smaller than after another.
//
// The *breadth* of a refutation is the number of White's last retractions in it. Each of them is
// the root of a search of its own once White has one retraction more. So the defences are compared
// by their breadth at lesser depths, and fewer of them at each greater one.
#include <algorithm>

#include "retro/retractors/search.h"

namespace retroproof::retractors {
namespace {

constexpr std::size_t most_looks_ahead = 12;

constexpr std::uint64_t not_measured = std::uint64_t{1} << 40;
constexpr std::uint64_t no_refutation = 2 * not_measured;

// How many defences are compared while `later` more comparisons are to follow.
std::size_t rivals(int later) { return std::size_t{3} << std::min(2 * later + later / 2, 16); }

}  // namespace

// How hard it is for Black to prove that a retraction keeps legality. New pawns seldom fit a game
// that is known.
int RetractorSearch::proof_cost(const Unmove& unmove) const {
    if (!proves_defences() ||
        legality_.is_inherited(unmove.before, unmove.move, history_.current()))
        return 0;
    if (legality_.is_familiar(unmove.before)) return 1;
    return 2 + int(unmove.before.units(pawn) != history_.current().units(pawn));
}

// It is not looked for before White's last retraction.
bool RetractorSearch::promises_forward_defence(const Unmove& defence, int depth) {
    return depth > 1 && problem_.defence != ForwardDefence::none && defence_.solves(defence.before);
}

// A forward defence ends the matter, and a retraction into check leaves White little to try. But
// where the refutation must be proven legal, a game costs more than many defences tried in vain.
std::vector<std::size_t> RetractorSearch::likely_defences(const Choices& options, int depth) {
    std::vector<std::pair<int, std::size_t>> ranked;
    ranked.reserve(options.size());
    for (std::size_t index = 0; index < options.size(); ++index) {
        const Unmove& unmove = options[index].front();
        int rank = 2 * refutations_.rank(unmove) + int(!unmove.uncaptured.exists());
        if (in_check(unmove.before, black)) rank += 3;
        if (depth == 1) rank -= 12 * proof_cost(unmove);
        if (promises_forward_defence(unmove, depth)) rank += 20;
        ranked.emplace_back(-rank, index);
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<std::size_t> order;
    order.reserve(ranked.size());
    for (const auto& entry : ranked) order.push_back(entry.second);
    return order;
}

// White's, if he must take back a check or a double step. The count stops above `most`.
std::uint64_t RetractorSearch::forced_retractions(const Position& position,
                                                  std::uint64_t most) const {
    if (!is_forced(position)) return not_measured;
    std::uint64_t count = 0;
    legality_.unmover().any(position, [&](const Unmove&) { return ++count > most; });
    return count == 0 ? no_refutation : count;
}

// Of the refutation by `defence`, or more than `most`.
std::uint64_t RetractorSearch::breadth_after(const Unmove& defence, int depth, std::uint64_t most) {
    if (!legality_.passes_glance(defence.before)) return no_refutation;
    const History::Visit visit(history_, defence);
    if (const auto known = recall(depth))
        return known->length == fails ? known->choice : no_refutation;
    const Choices options = choices();
    breadth_ = 0;
    const Finding finding =
        first_win(options, in_given_order(options), depth, [&](const Candidate& next) {
            return breadth_ > most ? fails
                                   : offer(options[next.index], depth, unlimited, next.familiarity);
        });
    return finding.length == fails ? breadth_ : no_refutation;
}

void RetractorSearch::prefer_narrow(const Choices& options, int depth,
                                    std::vector<std::size_t>& order) {
    if (order.size() < 2) return;
    if (promises_forward_defence(options[order.front()].front(), depth)) return;
    const std::size_t doubts = doubts_.size();
    const int deepest = mode_.hunt ? 1 : std::max(depth - 1, 1);
    std::vector<std::pair<std::uint64_t, std::size_t>> measured;
    for (int lesser = 1; lesser <= deepest; ++lesser) {
        const std::size_t count = lesser == 1 ? order.size() : rivals(deepest - lesser);
        std::uint64_t least = not_measured / 4;
        measured.clear();
        for (const std::size_t index : std::span(order).first(std::min(count, order.size()))) {
            const Unmove& defence = options[index].front();
            const std::uint64_t most = lesser < deepest ? 2 * least : least;
            measured.emplace_back(lesser == 1 ? forced_retractions(defence.before, most)
                                              : breadth_after(defence, lesser, most),
                                  index);
            least = std::min(least, measured.back().first);
        }
        std::ranges::stable_sort(measured, {}, [](const auto& entry) { return entry.first; });
        std::ranges::transform(measured, order.begin(), [](auto entry) { return entry.second; });
    }
    doubts_.resize(doubts);
}

// In a Hoeg, Black may have to parry the last retraction by an uncapture, and prove that legal. So
// a defence that leaves White no forward play at all is worth a look ahead.
void RetractorSearch::prefer_without_play(const Choices& options, std::vector<std::size_t>& order) {
    const auto leaves_play = [&](const Unmove& defence) {
        bool found = false;
        legality_.unmover().for_each(
            defence.before, [&](const Position&) { return !found; },
            [&](const Unmove& last) { found = found || forward_.solves(last.before); });
        return found;
    };
    const auto end = order.begin() + long(std::min(order.size(), most_looks_ahead));
    const auto plain = std::find_if(order.begin(), end, [&](std::size_t index) {
        return std::none_of(options[index].rbegin(), options[index].rend(), leaves_play);
    });
    if (plain != end) std::rotate(order.begin(), plain, plain + 1);
}

std::vector<std::size_t> RetractorSearch::defences(const Choices& options, int depth) {
    std::vector<std::size_t> order = likely_defences(options, depth);
    if (depth > 1 || !proves_defences())
        prefer_narrow(options, depth, order);
    else if (problem_.type == Type::hoeg)
        prefer_without_play(options, order);
    if (depth < least_shared_depth) return order;
    // Another thread, or an earlier slice of time, has begun with this one.
    if (const auto begun = findings_.find(defence_key(depth))) {
        const auto place = std::ranges::find(order, begun->choice);
        if (place != order.end()) std::rotate(order.begin(), place, place + 1);
    }
    return order;
}

}  // namespace retroproof::retractors
