// No technique, number of threads or size of table may change a count.
#include <algorithm>
#include <catch2/catch.hpp>

#include "proofgames/verify.h"
#include "tests/support/plain_count.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {
namespace {

Settings small_settings(Techniques techniques = {}, int threads = 1) {
    Settings settings;
    settings.memory = std::size_t{64} << 20;
    settings.techniques = techniques;
    settings.threads = threads;
    return settings;
}

std::uint64_t exact_count(const ProofGame& problem, const Settings& settings) {
    const Report report = verify(problem, settings);
    REQUIRE(report.complete);
    REQUIRE(report.solutions.size() ==
            std::min<std::uint64_t>(report.count, settings.max_solutions));
    return report.count;
}

// A stretch from the middle of a game, where the conditions act at nearly every move.
ProofGame middle_problem(const Rules& rules, int seed, int plies) {
    Dice dice(3000 + seed);
    for (;;) {
        const PlayedGame played = lively_game(rules, plies + 6 + dice.below(30), dice);
        const int first = std::max(0, played.plies() - plies);
        // The verifier refuses a start with a royal pawn, which cloning can make.
        const Position& start = played.positions[first];
        if (!start.royals().meets(start.units(pawn))) return played.problem(first, played.plies());
    }
}

// With hundreds of moves in a position, four plies without a bound would take minutes.
bool is_wide(const ProofGame& problem) {
    return std::ranges::any_of(
        problem.rules.successors(problem.start.value_or(problem.rules.start())),
        [&](const Successor& next) {
            return problem.rules.successors(next.position).size() > 150;
        });
}

const Techniques two_ended = Techniques().without(Technique::strategies).without(Technique::beam);

}  // namespace

TEST_CASE("Counts equal those of plain forward play", "[proofgames]") {
    std::vector<Rules> all = paired_rules();
    for (int round = 0; round < 2; ++round)
        for (const Rules& rules : single_rules()) all.push_back(rules);
    int seed = 0;
    for (int round = 0; round < effort(); ++round) {
        for (const Rules& rules : all) {
            INFO(name_of(rules) << ", seed " << ++seed);
            const ProofGame problem = middle_problem(rules, seed, 3);
            REQUIRE(exact_count(problem, small_settings()) == plain_count(problem));
        }
    }
}

TEST_CASE("Counts are the same with each bound and the perimeter on or off", "[proofgames]") {
    for (const Rules& rules : single_rules()) {
        for (int seed = 0; seed < effort(); ++seed) {
            INFO(name_of(rules) << ", seed " << seed);
            ProofGame problem =
                middle_problem(rules, seed, rules.liberties() == Liberties::orthodox() ? 6 : 4);
            if (is_wide(problem)) problem = middle_problem(rules, seed, 2);
            const std::uint64_t count = exact_count(problem, small_settings(two_ended));
            REQUIRE(count > 0);
            for (const Technique technique :
                 {Technique::census, Technique::arrivals, Technique::strays, Technique::pawn_files,
                  Technique::assignment, Technique::walls, Technique::perimeter,
                  Technique::solitaire, Technique::loans, Technique::menus}) {
                INFO(technique_names[std::size_t(technique)]);
                REQUIRE(exact_count(problem, small_settings(two_ended.without(technique))) ==
                        count);
            }
            // Without any bound, the layers would not fit.
            if (rules.liberties().allow(units_change_kind | units_appear)) continue;
            const Techniques layered =
                Techniques().without(Technique::strategies).without(Technique::counter);
            REQUIRE(exact_count(problem, small_settings(layered)) == count);
        }
    }
}

TEST_CASE("Counts are the same on 1, 2 or 8 threads and with a tiny table", "[proofgames]") {
    for (int seed = 0; seed < 3 * effort(); ++seed) {
        INFO("seed " << seed);
        Dice dice(4000 + seed);
        const ProofGame problem = lively_game(Rules(), 9, dice).problem(0, 9);
        const std::uint64_t count = exact_count(problem, small_settings(two_ended));
        for (const int threads : {2, 8})
            REQUIRE(exact_count(problem, small_settings(two_ended, threads)) == count);
        Settings tiny = small_settings(two_ended, 2);
        tiny.memory = 4096;
        REQUIRE(exact_count(problem, tiny) == count);
    }
}

}  // namespace retroproof::testing
