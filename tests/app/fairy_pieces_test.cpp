// Fairy pieces, neutrals and unusual moves, in each command.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <sstream>

#include "forward/rules/perft.h"
#include "notation/read/stated_problem.h"
#include "proofgames/verify.h"
#include "retro/unmoves/unmoves.h"
#include "tests/support/plain_count.h"
#include "tests/support/program.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {
namespace {

using Catch::Contains;

std::uint64_t lines_of(const std::string& text, int plies) {
    const StatedProblem problem = read_problem(text);
    return perft(problem.rules, position_of(problem, white), plies).value();
}

std::string diagram_with(const std::string& code) {
    return fmt::format("Pieces White Kg1 Pa2c2e4f5h3 Sd3 {0}d4b2 Black Kc8 Pb4b6d6g7h5 Sf6 {0}e7c5",
                       code);
}

}  // namespace

TEST_CASE("Each fairy piece has as many lines of two plies as in Popeye 4.104", "[app]") {
    std::istringstream counts(
        "WE 569 EK 868 CA 805 GN 1464 SQ 1298 RF 343 DU 327 CR 189 ZR 703 GR 268 WR 895 FR 534 "
        "WA 1699 ET 1637 EM 1540 RR 531 BR 613 EH 509 BT 1088 GT 1014 S1 1361 S2 1654 S3 1052 "
        "S4 1047 SS 1820 DS 1631 G 696 RH 511 BH 479 NH 437 CH 328 ZH 347 GH 417 KH 482 KP 415 "
        "RP 147 AH 383 OH 590 G2 456 G3 174 CG 284 DG 1246 DK 626 DB 383 RL 746 BL 208 RN 153 "
        "M 1218 RM 677 BM 735 EA 1298 RE 830 BE 645 SW 1068 RW 712 BW 634 HC 428 DO 781 KL 388 "
        "RT 388 EQ 653 NE 708 QE 584 L 451 LR 434 LB 345 LN 392 LS 431 ND 559 MS 826 MH 912 "
        "SE 876 SA 680 BP 386 PP 508 SP 454 SH 925 ");
    std::string code;
    for (std::uint64_t count = 0; counts >> code >> count;) {
        INFO(code);
        CHECK(lines_of(diagram_with(code), 2) == count);
    }
}

TEST_CASE("A piece that a problem defines is echoed, and moves as its named twin", "[app]") {
    const std::string text = "FairyPiece xy Leaper 2,1 1,3\n" + diagram_with("XY");
    CHECK(lines_of(text, 2) == lines_of(diagram_with("GN"), 2));
    CHECK_THAT(run_with({"solve", "-"}, text + " Stipulation #1").out,
               Contains("XY (leaper 2,1 1,3) on"));
}

TEST_CASE("On a cylinder, moves cross the joined edges", "[app]") {
    // By hand: the knight has its 2 moves and 2 across the edge, and the king 8.
    CHECK(lines_of("Condition VerticalCylinder Pieces White Ke4 Sa1 Black Ke8", 1) == 12);
    CHECK(lines_of("Condition HorizontalCylinder Pieces White Ke4 Sa1 Black Ke6", 1) == 9);
    CHECK(lines_of("Condition VerticalCylinder HorizontalCylinder Pieces White Ke3 Sa1 Black Ke6",
                   1) == 16);
}

TEST_CASE("Moves that go on, or bring a partner, are read as magazines and Popeye print them",
          "[app]") {
    for (const auto& [condition, solution, last] :
         std::vector<std::tuple<std::string, std::string, std::string>>{
             {"Take&Make", "1.Sc3 d5 2.Sxd5-d4", "c3d4/d5"},
             {"Take&Make", "1.Sb1-c3 d7-d5 2.Sc3*d5-d4", "c3d4/d5"},
             {"Take&Make", "1.e4 a6 2.e5 d5 3.e5*d5-d5 ep.", "e5d5"},
             {"Make&Take", "1.b4 e5 2.b4-e7xf8=Q", "b4f8q"},
             {"SeriesCapture", "1.a4 b5 2.a4*b5-b6", "a4b6/b5/1"},
             {"CastlingChess", "1.e4 e6 2.Ke1-e3/Pe4-e2", "e1e3/e4"},
             {"Rokagogo", "1.g3 a6 2.Bh3 a5 3.Sf3 a4 4.0-0", "e1g1/h1"}}) {
        INFO(solution);
        CHECK_THAT(
            run_with({"replay", "-", "--json", "--solution", solution}, "Condition " + condition)
                .out,
            Contains('"' + last + "\"]") && Contains("\"valid\":true"));
    }
}

TEST_CASE("With unusual units, counts are those of plain play and unmoves are complete", "[app]") {
    Settings settings;
    settings.memory = std::size_t{64} << 20;
    int seed = 0;
    for (const char* units :
         {"White Ke1 Gd4 BPb2f7 Black Kh8 Nb5 BPc4a5", "White Ke1 PPc7 Ld4 Black Kh8 Pd7 SIb6 Sd5",
          "White Ke1 Pd2 Black Kh8 Sb4 Neutral Pc7g5 Rb5",
          "White Royal Ze1 White Pb7 Black Royal Pf6 Black Ra5",
          "White Ke1 Pc2 MAc3 Black Kh8 Pd4 PAb5 Condition Take&Make Circe"}) {
        INFO(units);
        const StatedProblem problem = read_problem(std::string("Pieces ") + units);
        const Rules& rules = problem.rules;
        for (int game = 0; game < 2 * effort(); ++game) {
            Dice dice(++seed);
            ProofGame stated{.rules = rules, .start = position_of(problem, white), .exact = true};
            Position position = *stated.start;
            for (; stated.plies < 4; ++stated.plies) {
                std::vector<Successor> legal = rules.successors(position);
                if (legal.empty()) break;
                std::ranges::stable_sort(legal, std::greater(), [&](const Successor& next) {
                    return liveliness(rules, position, next);
                });
                const Successor next = legal[dice.below(std::min(5, int(legal.size())))];
                CHECK(std::ranges::any_of(
                    Unmover(rules).all(next.position.without_hidden_state()),
                    [&](const Unmove& unmove) { return satisfies(position, unmove.before); }));
                position = next.position;
            }
            stated.diagram.board = position;
            CHECK(verify(stated, settings).count == plain_count(stated));
        }
    }
}

TEST_CASE("Retro-analysis takes fairy pieces and neutrals", "[app]") {
    // The grasshopper on a8 has no hurdle beside it, so its last move was a promotion.
    const std::string moves =
        run_with({"lastmove", "G7/8/8/8/8/8/8/K1k5 b", "--json", "--time-limit", "1"}).out;
    CHECK_THAT(moves, Contains("a7a8g") && Contains("b7a8gxG") && !Contains("\"a6a8"));
    CHECK_THAT(run_with({"legal", "4k3/8/8/3=R4/8/8/8/4K3"}).out,
               Contains("nRd5 cannot come from the array"));
    CHECK(run_with({"legal", "rnbqkbnr/pppppppp/8/4N3/8/8/PPPPPPPP/RNBQKB1R b", "--condition",
                    "CavalierMajeur"})
              .status == 0);
    // White takes back b7-b8=G, and mates with a queen or rook instead.
    const std::string retractor = "Stipulation -1 & #1 Pieces White Kg6 Ra1 Black Kh8 White Gb8 ";
    CHECK_THAT(run_with({"solve", "-", "--json"}, retractor).out, Contains("b7b8g"));
}

}  // namespace retroproof::testing
