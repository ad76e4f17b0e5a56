// The search where Black is to retract.
#include <algorithm>

#include "retro/retractors/search.h"

namespace retroproof::retractors {
namespace {

// A threat is worth following if no more than this many defences parry it.
constexpr std::size_t most_parries = 4;
constexpr std::size_t most_postponed = 12;

}  // namespace

// White picks among the completions. In a Proca a legal position has a legal defence, so a proof
// need not ask which of those it beats is one.
int RetractorSearch::outplay(Choice choice, int depth, int budget) {
    const bool any_will_do =
        problem_.type == Type::proca && proves() && !problem_.rests_on_custom();
    for (const Unmove& unmove : choice) {
        const History::Visit visit(history_, unmove);
        if (has_forward_defence()) continue;
        const int length = attack(depth, budget).length;
        if (length != fails && (any_will_do || keeps_legality(white))) return length;
    }
    return fails;
}

bool RetractorSearch::is_available(Choice choice, int budget) {
    return std::ranges::any_of(
        choice, [&](const Unmove& unmove) { return may_rely_on(unmove, black, budget); });
}

// Black needs one completion that is legal, and none that loses.
int RetractorSearch::beat(Choice choice, int depth, int budget) {
    if (const int length = outplay(choice, depth, budget)) return length;
    return is_available(choice, budget) ? fails : no_defence;
}

// The defence that refuted White's last try mostly refutes this one too, and then the others need
// not be listed.
bool RetractorSearch::repeats_refutation(int depth, int budget) {
    if (depth > 1 || !proves_defences() || leaves_uncapture(problem_.type, black)) return false;
    std::optional<Unmove> killer;
    legality_.unmover().any(history_.current(), [&](const Unmove& unmove) {
        if (unmove.uncaptured.exists()) return legality_.unmover().quick_rules() != nullptr;
        if (signature(unmove) == refutations_.moves.front()) killer = unmove;
        return killer.has_value();
    });
    if (!killer || !history_.allows(*killer) || proof_cost(*killer) > 0) return false;
    const Choice choice(&*killer, 1);
    return outplay(choice, depth, budget) == fails && is_available(choice, budget);
}

// If White beats none of the defences, it does not matter which are legal: either one refutes him,
// or his own retraction was illegal. Where they are few, that is sooner seen than a game is found.
int RetractorSearch::beat_all(const Choices& options, int depth, int budget) {
    const bool postpones = mode_.hunt && options.size() <= most_postponed &&
                           (!proves() || mode_.effort > 0) && !problem_.rests_on_custom();
    const std::uint64_t breadth = breadth_;
    const std::vector<std::size_t> order = defences(options, depth);
    int longest = fails;
    std::vector<std::size_t> unbeaten;
    const auto refutes = [&](std::size_t index) {
        if (!is_available(options[index], budget)) return false;
        refutations_.note(options[index].front());
        return true;
    };
    for (const std::size_t index : order) {
        const Choice choice = options[index];
        if (depth > 1 && std::ranges::none_of(choice, [&](const Unmove& unmove) {
                return legality_.passes_glance(unmove.before);
            }))
            continue;
        if (depth >= least_shared_depth && longest == fails)
            findings_.store(defence_key(depth),
                            {.choice = std::uint32_t(index), .depth = std::uint8_t(depth)});
        breadth_ = breadth;
        const int length = outplay(choice, depth, budget);
        if (watch_.expired()) return fails;
        longest = std::max(longest, length);
        if (length != fails) continue;
        if (postpones && (proves() || proof_cost(choice.front()) > 0))
            unbeaten.push_back(index);
        else if (refutes(index))
            return fails;
    }
    return longest == fails || std::ranges::any_of(unbeaten, refutes) ? fails : longest;
}

int RetractorSearch::meet(Choice choice, int depth, int budget) {
    const int length = beat(choice, depth, budget);
    const bool is_void =
        length > 0 && choice.size() == 1 && proves() && !may_rely_on(choice.front(), black, 0);
    return is_void ? no_defence : length;
}

// White wins if he beats every defence, and there is one: otherwise the play cannot go on. In a
// selective search all defences first get a small budget, which is enough to carry out a threat.
// If only a few parry it, the line is narrow after all, and those get more.
int RetractorSearch::defend(int depth, int budget, Familiarity familiarity) {
    if (mode_.hunt) return defend_in_hunt(depth, budget);
    if (budget == unlimited)
        return repeats_refutation(depth, budget) ? fails : beat_all(choices(), depth, budget);
    const Choices options = choices();
    const auto left_after = [&](std::size_t open) {
        if (familiarity == Familiarity::proven_before) return budget;
        if (familiarity == Familiarity::unknown) return budget - price_of(open);
        return budget - std::min(price_of(open) - 1, familiar_price);
    };
    if (left_after(options.size()) < 0) return fails;
    std::vector<std::size_t> open = likely_defences(options, depth);
    int longest = fails;
    for (int level = left_after(open.size());;) {
        std::vector<std::size_t> parries;
        for (const std::size_t index : open) {
            const int length = beat(options[index], depth, level);
            if (watch_.expired()) return fails;
            longest = std::max(longest, length);
            if (length != fails) continue;
            if (parries.empty()) refutations_.note(options[index].front());
            parries.push_back(index);
            if (parries.size() > most_parries || left_after(parries.size()) <= level) return fails;
        }
        if (parries.empty()) return longest;
        open = std::move(parries);
        level = left_after(open.size());
    }
}

}  // namespace retroproof::retractors
