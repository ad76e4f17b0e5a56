// Rules that a count of moves does not show.
#include <catch2/catch.hpp>

#include "notation/fen.h"
#include "notation/moves.h"
#include "notation/read/stated_problem.h"

namespace retroproof {
namespace {

std::vector<std::string> moves_in(const std::string& text, bool must_mate = false) {
    const StatedProblem problem = read_problem(text);
    const Position position = position_of(problem);
    std::vector<std::string> moves;
    for (const Successor& next : problem.rules.successors(position))
        if (!must_mate || problem.rules.is_mated(next.position))
            moves.push_back(move_string(problem.rules, position, next.move));
    std::ranges::sort(moves);
    return moves;
}

std::vector<std::string> mates_in(const std::string& text) { return moves_in(text, true); }

std::string board_after(const std::string& condition, std::string_view moves) {
    const Rules rules = read_problem("Condition " + condition).rules;
    return write_board(positions_of(rules, read_game(rules, moves))->back());
}

using Moves = std::vector<std::string>;

}  // namespace

TEST_CASE("Rules keep their fairy array when they take a diagram's kamikazes") {
    const Rules rules({"UltramarineChess", "WithKamikazes b1 g8"});
    const Position after = rules.successors(rules.start()).front().position;
    const Rules ending = rules.ending_in(after);
    CHECK(ending.conditions() != rules.conditions());
    CHECK(ending.start().same_board(rules.start()));
}

TEST_CASE("MAFF and OWU have the mates that Popeye 4.104 lists", "[conditions]") {
    CHECK(mates_in("Condition MAFF Forsyth 7k/8/5K2/8/8/8/8/Q5R1") ==
          Moves{"a1a8", "f6e6", "f6e7", "f6f5", "f6f7", "f6g6", "g1h1"});
    CHECK(mates_in("Forsyth 7k/5K1p/7P/8/8/8/8/2B3R1") == Moves{"c1b2", "g1g8"});
    CHECK(mates_in("Condition OWU Forsyth 7k/5K1p/7P/8/8/8/8/2B3R1") == Moves{"g1g8"});
}

// Popeye 4.104 lists two mates here, and one under AMU.
TEST_CASE("AMU counts the mate of an attacked unit, and MustMate leaves only mates",
          "[conditions]") {
    const std::string diagram = " Forsyth 6k1/5ppp/8/8/8/6b1/2R5/4R2K";
    CHECK(mates_in("Condition AMU" + diagram) == Moves{"e1e8"});
    CHECK(moves_in("Condition MustMate" + diagram) == Moves{"c2c8", "e1e8"});
}

// Popeye 4.104 agrees on both.
TEST_CASE("A side whose only moves are paralysed is stalemated, even in check", "[conditions]") {
    const std::string units = "Pieces White Kf1 Ra1 White Paralysing Sg6 Black Kh8";
    CHECK(mates_in(units).empty());
    CHECK(mates_in(units + " Pc7") == Moves{"a1a8"});
    const StatedProblem problem = read_problem(units);
    const Position checked = problem.rules.play(position_of(problem), {a1, a8}).value();
    CHECK(problem.rules.in_check(checked, black));
    CHECK(problem.rules.is_stalemate_if_stuck(checked));
}

TEST_CASE("A quality holds up to the next colour, and brings its condition", "[conditions]") {
    const auto conditions_of = [](const std::string& text) {
        const StatedProblem problem = read_problem(text);
        return problem.rules.conditions();
    };
    using Conditions = std::vector<Condition>;
    CHECK(conditions_of("Pieces White Ke1 White Kamikaze Ra1 Bb1 Black Ke8") ==
          Conditions{"WithKamikazes a1 b1"});
    CHECK(conditions_of("Cond GhostChess Pieces White Ke1 Uncapturable Ra1 Bb1 Black Ke8") ==
          Conditions{"GhostChess a1 b1"});
    CHECK(conditions_of("Stip dia5 Pieces White Ke1 Chameleon Sa8 Black Ke8") ==
          Conditions{"WithChameleons Diagram a8"});
    const auto [text, says] = GENERATE(table<std::string, std::string>(
        {{"Pieces White Kamikaze Ke1 Black Ke8", "royal unit on e1"},
         {"Pieces White Ke1 Magic Ra1 Black Ke8 Kamikaze Ra8", "do not go with"},
         {"Pieces White Ke1 Magic ROa1 Black Ke8", "can bend"},
         {"Pieces White Ke1 Bul HurdleColourChanging Ga1 Black Ke8", "one way only"},
         {"Cond ChameleonSequence S Q Pieces White Ke1 Sa1 Black Ke8", "needs a chameleon"},
         {"Cond WithPatrols d4 Pieces White Ke1 Black Ke8", "no unit starts"},
         {"Cond Madrasi Pieces White Ke1 Oa1 Black Ke8", "orphans or friends"}}));
    CHECK_THROWS_WITH(read_problem(text), Catch::Contains(says));
}

TEST_CASE("A diagram tells a chameleon from the plain piece", "[conditions]") {
    const auto promotions_to = [](const std::string& last) {
        const StatedProblem problem = read_problem(
            "Pieces White Kg5 Pe7 Chameleon Sa1 Black Kh7 Stip a=>b0.5 Option WhiteToPlay "
            "Pieces Black Kh7 White Kg5 " +
            last);
        Moves moves;
        for (const Successor& next : problem.rules.successors(*problem.start))
            if (target_of(problem).is_reached(problem.rules, next.position, next.move))
                moves.push_back(move_string(problem.rules, *problem.start, next.move));
        return moves;
    };
    CHECK(promotions_to("Se8 Chameleon Sa1") == Moves{"e7e8n"});
    CHECK(promotions_to("Chameleon Sa1e8") == Moves{"e7e8n/1"});
    CHECK(promotions_to("Sa1e8").empty());
}

TEST_CASE("Moves and rebirths cross the edge of a cylinder", "[conditions]") {
    CHECK(moves_in("Condition VerticalCylinder Pieces White Ka1 Black Ke5") ==
          Moves{"a1a2", "a1b1", "a1b2", "a1h1", "a1h2"});
    // A proof game of StrateGems 57, 2012.
    CHECK(board_after("AntiCirce Equipollents HorizontalCylinder",
                      "1.Sxc7 Qc7 2.g3 Kd8 3.Qe8 Kd1 4.Sc3 Qa5 5.Kd8 Qxc3") ==
          "rnbKQbnr/pp1ppppp/8/8/8/6P1/PPPPPP1P/R1BkqBNR");
}

TEST_CASE("A condition can name a piece that the problem defines", "[conditions]") {
    const std::string diagram = " Forsyth 4k3/1P6/8/3p4/8/2S5/8/4K3";
    const std::string zebra = "FairyPiece XY leaper 2,3\nCondition ";
    CHECK(moves_in(zebra + "NoPromotion Koeko Neighbour XY" + diagram) ==
          moves_in("Condition NoPromotion Koeko Neighbour Z" + diagram));
    const Moves moves = moves_in(zebra + "PromOnly XY" + diagram);
    CHECK(std::ranges::count_if(moves, [](const auto& move) { return move.starts_with("b7"); }) ==
          1);
}

// No other program has this condition. The boards are model-labelled, from the inventors' rules.
TEST_CASE("A magnet pulls enemies, pushes friends and leaves kings", "[conditions]") {
    CHECK(board_after("Magnetic", "1.e4") == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");
    CHECK(board_after("Magnetic", "1.e4 Sa6 2.d4") ==
          "r1bqkbnr/ppp2ppp/n7/P2pp3/3P3P/8/1PP2PPP/RNBQKBNR");
}

}  // namespace retroproof
