// The searches that look for cooks: what they find is real, and a pass that cuts nothing is exact.
#include <catch2/catch.hpp>
#include <fstream>
#include <sstream>

#include "notation/fen.h"
#include "notation/problem.h"
#include "proofgames/beam.h"
#include "proofgames/soundings.h"
#include "proofgames/tasks.h"
#include "tests/support/plain_count.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {
namespace {

constexpr std::size_t bytes = std::size_t{64} << 20;

std::optional<Game> sounded(const ProofGame& problem) {
    const Settings settings;
    Table table(bytes);
    return Soundings(problem, problem.intended.front(), settings, table, bytes).run({});
}

}  // namespace

TEST_CASE("A beam widens until it has the exact count, whatever guides it", "[proofgames]") {
    int seed = 0;
    for (const Rules& rules : {Rules(), Rules({masand()}), Rules({andernach(), circe_parrain()})}) {
        INFO(name_of(rules));
        Dice dice(11000 + ++seed);
        const ProofGame problem = lively_game(rules, 4, dice).problem(0, 4);
        const Task task = main_tasks(problem).front();
        const Settings settings;
        // Without bounds, the first passes are too narrow.
        const Bounds bounds(
            task, Bounds::to_diagram,
            Techniques().without(Technique::arrivals).without(Technique::assignment));
        const Perimeter perimeter(task, settings, bytes);
        for (const Beam::Guide guide : {Beam::by_routes, Beam::by_hunch}) {
            Table table(bytes);
            Findings findings(1, countless);
            Beam beam({task, settings, bounds, table, findings, bytes}, perimeter, guide, 1);
            while (!beam.advance(1, {})) REQUIRE(beam.share() > 0);
            CHECK(findings.count() == plain_count(problem));
            CHECK_NOTHROW(findings.require_all_counted());
        }
    }
}

TEST_CASE("A hunch stresses the squares that were left wrong, and then forgets them",
          "[proofgames]") {
    Task task{Rules(), Rules().start()};
    task.diagram.board = read_position("4k3/8/8/8/P6P/8/8/4K3");
    const std::array left{read_position("4k3/8/8/8/7P/P7/8/4K3")};
    const std::array right{read_position("4k3/8/8/8/P7/7P/8/4K3")};
    Hunch hunch(task);
    const auto effort_of = [&](const auto& one) { return hunch.effort(one.front(), 1000); };
    const int plain = effort_of(left);
    CHECK(hunch.effort(task.diagram.board, 1000) == 0);
    CHECK(plain > 0);

    hunch.learn(left);
    CHECK(effort_of(left) > plain);
    CHECK(effort_of(right) == plain);
    for (int pass = 0; pass < 10; ++pass) hunch.learn(right);
    CHECK(effort_of(left) == plain);
}

TEST_CASE("Soundings find other play in a window, and end if there is none", "[proofgames]") {
    const ProofGame loose = proof_game_of(
        read_problem("Stipulation dia6.0 Forsyth rsbqkbsr/3ppppp/8/8/ppp2PPP/8/PPPPP3/RSBQKBSR\n"
                     "Remark solution: 1.f3 a5 2.f4 a4 3.g3 b5 4.g4 b4 5.h3 c5 6.h4 c4\n"));
    const std::optional<Game> other = sounded(loose);
    REQUIRE(other);
    CHECK(other->moves != loose.intended.front().moves);
    CHECK(positions_of(loose.rules, *other).value().back().same_board(loose.diagram.board));

    // Every part of a sound game is unique.
    std::ostringstream text;
    text << std::ifstream(RETROPROOF_SOURCE_DIR "/corpus/orthodox/pronkin-12.5.txt").rdbuf();
    CHECK_FALSE(sounded(proof_game_of(read_problem(text.str()))));
}

}  // namespace retroproof::testing
