// The commands that help a composer: solve --along, repair, and the explanation of a retractor.
#include <catch2/catch.hpp>

#include "notation/json.h"
#include "tests/support/program.h"

namespace retroproof {
namespace {

// White's first two moves can change places.
const std::string transposable = "Stip dia3.0\nRemark solution: 1.e4 e6 2.d4 Bb4+ 3.c3 Bxc3+\n";

Json composing_json(std::vector<std::string> words, const std::string& problem) {
    words.insert(words.end(), {"-", "--threads", "1", "--json"});
    return Json::parse(run_with(words, problem).out);
}

}  // namespace

TEST_CASE("A game breaks at the first move that could have been played earlier") {
    const Json along = composing_json({"solve", "--along"}, transposable)["along"];
    REQUIRE(along.size() == 6);
    for (std::size_t ply = 0; ply < along.size(); ++ply)
        CHECK(along[ply]["verdict"] == (ply < 2 ? "sound" : "cooked"));
    CHECK(along[2]["other"] == Json{"d2d4", "e7e6", "e2e4"});
    CHECK(run_with({"solve", "-", "--along"}, "Stip dia1 InitialGameArray").status == 2);
    CHECK(run_with({"solve", "-", "--along"}, transposable + "InitialGameArray").status == 2);
}

TEST_CASE("Each repaired version is sound, and keeps the theme") {
    const auto theme = GENERATE(std::vector<std::string>{"--keep", "3..."},
                                std::vector<std::string>{"--constraint", "c2 captured on c3"});
    const Json versions = composing_json({"repair", theme[0], theme[1], "--max-versions", "2"},
                                         transposable)["versions"];
    REQUIRE(versions.size() == 2);
    CHECK(versions[0]["edits"] <= versions[1]["edits"]);
    for (const Json& version : versions) {
        const std::vector<std::string> moves = version["moves"];
        const auto on_c3 = [](const std::string& move) { return move.ends_with("c3"); };
        CHECK(std::ranges::count_if(moves, on_c3) >= 2);
        const Json solved = composing_json(
            {"solve"}, fmt::format("{}\n{}\n", version["fen"].get<std::string>(), moves.size()));
        CHECK(solved["verdict"] == "sound");
        CHECK(solved["solutions"][0] == version["moves"]);
    }
    CHECK(run_with({"repair", "-", "--keep", "4."}, transposable).status == 2);
}

TEST_CASE("A game that is sound needs no edit") {
    const Json found =
        composing_json({"repair", "--max-versions", "1"}, "Stip dia1.0\nRemark solution: 1.e4 e5");
    CHECK(found["versions"][0]["edits"] == 0);
}

// The rook would mate from any other file, but Black's king and pawn can then have had no last
// move. With the king back on c6, Black's can have come from b8.
TEST_CASE("A retractor without a solution says what only legality forbids, and what would work") {
    const std::string problem = "Pieces White Kc7 Rb1 Black Ka8 Pa7 Stip -1 & #1 Retractor Pacific";
    const Json solved = composing_json({"solve", "--explain"}, problem);
    CHECK(solved["verdict"] == "no-solution");
    const Json& explanation = solved["explanation"];
    CHECK(explanation["illegal"][0]["moves"] == Json{"d1b1"});
    CHECK(explanation["illegal"][0]["reason"] == "Black has no last move.");
    CHECK(explanation["variants"][0]["keys"] == Json{"c6c7"});
    CHECK_FALSE(composing_json({"solve"}, problem).contains("explanation"));
}

// After 1.Ke6-d5 Kh7-h8, White has 2.Kf7-e6 & 1.Rh1#. Nothing mates the king on the g-file.
TEST_CASE("A try is listed with each retraction that defeats it") {
    const ProgramRun run =
        run_with({"solve", "-", "--threads", "1"},
                 "Pieces White Kd5 Ra1 Black Kh8 Stip -2 & #1 Retractor Pacific");
    CHECK_THAT(run.out, Catch::Contains("1.Ke6-d5? 1...Kg7-h8! or 1...Kg8-h8!"));
}

}  // namespace retroproof
