#include "proofgames/strategies/events/event_strategy.h"

#include <algorithm>

namespace retroproof {
namespace {

constexpr float nearly_once = 0.9F;

// The events that the cheapest play hardly needs. To forbid them loses little and strikes out much,
// and to require one of them costs moves.
Events least_needed(const Events& open, const PotentialFinder::Times& times) {
    constexpr float most_together = 0.2F;
    std::vector<int> numbers;
    open.for_each_number([&](int number) { numbers.push_back(number); });
    std::ranges::stable_sort(numbers, {}, [&](int number) { return times[number]; });
    Events found;
    float total = 0;
    for (const int number : numbers) {
        total += times[number];
        if (total > (found.any() ? most_together : nearly_once)) break;
        found.add(number);
    }
    return found;
}

// A unit that no step can afford to touch is a wall, which may strike out further steps.
std::optional<EventStrategy> solved(const Task& task, EventStrategy strategy,
                                    StateEquation equation) {
    const Passage whole{task.start, task.end(), task.moves()};
    PotentialFinder finder(std::move(equation), whole, PotentialFinder::last);
    if (!finder.limit_spare_moves(strategy.spare_moves)) return {};
    strategy.possible = finder.equation().events() - strategy.forbidden;
    strategy.possible[Events::touch] &= unchanged_units(task);
    if (strategy.met_by(strategy.possible) + 1 != 1U << strategy.required.size()) return {};

    Squares& walls = strategy.forbidden[Events::touch];
    if (const Squares untouched = unchanged_units(task) - strategy.possible[Events::touch];
        untouched != walls) {
        walls = untouched;
        StateEquation narrower = finder.equation().forbidding(strategy.forbidden);
        return solved(task, std::move(strategy), std::move(narrower));
    }
    strategy.equation = std::make_shared<const StateEquation>(finder.equation());
    strategy.likely = {};
    strategy.possible.for_each_number([&](int number) {
        if (finder.times_in_whole()[number] > nearly_once) strategy.likely.add(number);
    });
    strategy.next = strategy.required.size() < StateEquation::most_requirements
                        ? least_needed(strategy.possible, finder.times_in_whole())
                        : Events();
    return strategy;
}

}  // namespace

std::optional<EventStrategy> EventStrategy::of_all_games(const Task& task,
                                                         const StateEquation& equation) {
    return solved(task, {.spare_moves = task.moves()}, equation);
}

std::optional<EventStrategy> EventStrategy::without(const Task& task, const Events& events) const {
    EventStrategy part = *this;
    part.forbidden = forbidden | events;
    return solved(task, std::move(part), equation->forbidding(events));
}

std::vector<EventStrategy> EventStrategy::parts(const Task& task) const {
    EventStrategy with = *this;
    with.required.push_back(next);
    std::vector<EventStrategy> found;
    if (auto part = without(task, next)) found.push_back(std::move(*part));
    if (auto part = solved(task, std::move(with), equation->requiring(next)))
        found.push_back(std::move(*part));
    return found;
}

}  // namespace retroproof
