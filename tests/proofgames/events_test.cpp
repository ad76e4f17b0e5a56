// Strategies by events divide the games, and what their survey calls proven holds in a real one.
#include <catch2/catch.hpp>

#include "notation/read/stated_problem.h"
#include "proofgames/bounds/potentials.h"
#include "proofgames/forecast.h"
#include "proofgames/strategies/events/event_strategy.h"
#include "proofgames/tasks.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {
namespace {

Events events_in(const PlayedGame& played, int first) {
    Events all;
    for (int ply = first; ply < played.plies(); ++ply)
        all = all |
              Events::of(played.positions[ply], played.game.moves[ply], played.positions[ply + 1]);
    return all;
}

// Returns how many strategies were split.
int require_one_strategy(const Task& task, const StateEquation& equation, const Events& events) {
    std::optional<EventStrategy> strategy = EventStrategy::of_all_games(task, equation);
    REQUIRE(strategy);
    int splits = 0;
    for (; splits < 2 && strategy->next.any(); ++splits) {
        std::vector<EventStrategy> parts = strategy->parts(task);
        std::erase_if(parts,
                      [&](const EventStrategy& part) { return !part.is_followed_by(events); });
        REQUIRE(parts.size() == 1);
        strategy = parts.front();
    }
    return splits;
}

// Returns how many strategies were split.
int examine_a_game(const Rules& rules, Dice& dice) {
    INFO(name_of(rules) << ", rotation " << rotation());
    const PlayedGame played = lively_game(rules, 6 + dice.below(20), dice);
    const int first = std::max(0, played.plies() - 3 - dice.below(4));
    const Task task =
        tasks_of_length(played.problem(first, played.plies()), played.plies() - first).front();
    const TaskEquation equation(task, {});
    if (equation.get() == nullptr) return 0;
    Events events = events_in(played, first);
    const int splits = require_one_strategy(task, *equation.get(), events);

    const EventSurvey survey = survey_events(task, *equation.get(), 2, 256 << 20, {});
    REQUIRE(survey.strategies > 0);
    REQUIRE_FALSE((survey.necessary - events).any());
    events[Events::touch] &= unchanged_units(task);
    REQUIRE_FALSE((events - survey.possible).any());
    return splits;
}

TEST_CASE("A game follows one strategy by events, and bears out their survey", "[proofgames]") {
    Dice dice(rotation());
    for (const Rules& rules : share_of(single_rules(), 6)) examine_a_game(rules, dice);

    // That sample may have no strategy that is split.
    Dice fixed(1);
    int splits = 0;
    for (int round = 0; round < 100 && splits == 0; ++round)
        splits = examine_a_game(Rules({"Circe"}), fixed);
    CHECK(splits > 0);
}

// 1.e4 d5 2.exd5[+bPd7]: only the pawn's move from e4 can have brought it to d5 in time, and Black
// has made one move, which only a rebirth can have undone.
TEST_CASE("The forecast of a Circe game tells where it must capture", "[proofgames]") {
    const Forecast outlook = forecast(
        proof_game_of(read_problem("Stipulation exact-dia1.5 Condition Circe "
                                   "Forsyth rsbqkbsr/pppppppp/8/3P4/8/8/PPPP1PPP/RSBQKBSR")),
        {}, {.events = true});
    REQUIRE(outlook.events);
    CHECK(outlook.events->necessary[Events::white_capture] == Squares::of(d5));
    CHECK(outlook.events->necessary[Events::touch] == Squares::of(d7));
    CHECK(outlook.events->possible[Events::black_capture].empty());
    CHECK(outlook.events->walls.contains(b8));
}

}  // namespace
}  // namespace retroproof::testing
