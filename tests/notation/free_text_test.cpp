// Problems as people have them: in magazines, in mail, and in the corners of Popeye's language.
#include <catch2/catch.hpp>

#include "notation/read/stated_problem.h"
#include "problem/solve.h"

namespace retroproof {
namespace {

// The diagram, the length, the conditions and the number of intended and printed solutions.
std::string summary_of(const std::string& text) {
    return joined(
        mapped(read_problems(text),
               [](const StatedProblem& problem) {
                   const Stipulation& asked = problem.stipulation.value();
                   std::string line = fmt::format(
                       "{} {}{}", write_board(target_of(problem).board, problem.rules.walks()),
                       asked.exact ? "exact-" : "",
                       problem.is_game() ? write_moves(asked.plies) : write_demand(asked.demand));
                   for (const Condition& condition : problem.rules.conditions())
                       line += " " + condition.name();
                   if (problem.half_duplex) line += " reversed";
                   if (problem.start) line += problem.start->to_move == white ? " w" : " b";
                   if (problem.intent.count != 1) line += fmt::format(" x{}", problem.intent.count);
                   for (const SolutionText& solution : problem.intent.solutions)
                       line +=
                           replay(terms_of(problem), read_printed(problem, solution)).valid == true
                               ? " solved"
                               : " unsolved";
                   return line;
               }),
        "; ");
}

void check_summaries(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [text, summary] : cases) {
        CAPTURE(text);
        CHECK_NOTHROW(
            [&, text = text, summary = summary] { CHECK(summary_of(text) == summary); }());
    }
}

// Tibor Orban, Die Schwalbe 1976.
const std::string game_board = "rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR";
const std::string game_moves = "1.e4 e6 2.Bb5 Ke7 3.Bxd7 c6 4.Be8 Kxe8";
const std::string exact_game = game_board + " exact-4.0";
const std::string solved_game = exact_game + " solved";
const std::string mate_board = "k7/2K5/8/8/8/3R4/8/8";

TEST_CASE("A stipulation is read in words, with the terms around it") {
    const std::string above = "Tibor Orban\nAndernach 1995\n" + game_board + "\n";
    check_summaries({
        {above + "Proof game in exactly 4.0 moves", exact_game},
        {above + "(15+15) BP in genau 4,0 Zügen C+", exact_game},
        {above + "PG 4½", game_board + " 4.5"},
        {above + "PJ en 4,0 coups (15 + 15), 2 solutions", game_board + " 4.0 x2"},
        {above + "8 single moves", exact_game},
        {above + "4.0", exact_game},
        {above + "8 - Monochromatic, Cooked", exact_game + " MonochromChess"},
        {above + "SPG 4\nCirce Rex incl.\n#color", game_board + " 4.0 #C Circe RexInclusive"},
        {above + "\nPG 4.0\n\nAnticirce (type Cheylan)", game_board + " 4.0 AntiCirce Cheylan"},
        {"PG 4.0 Single Combat\n" + game_board + "\n8", exact_game + " DuellistChess"},
        {"Anti-Andernach\n" + game_board + "\n8", exact_game + " AntiAndernachChess"},
        {"Orban 1976 (PG 4.0)\n" + game_board, game_board + " 4.0"},
        {"#2\nwww.example.org/a/b/c\n" + game_board + "\n8\n\nBest wishes", exact_game},
        {"Mate in 1\n" + mate_board + "\nSolution: 1.Ra3#", mate_board + " #1 solved"},
    });
}

TEST_CASE("No term is lost beside another, under the stipulation or in a comment") {
    const std::string game = game_board + "\nPG 4.0\n";
    check_summaries({
        {game + "Circe, White must capture", game_board + " 4.0 Circe WhiteMustCapture"},
        {game + "Madrasi, Black Maximummer", game_board + " 4.0 BlackMaximummer Madrasi"},
        {game + "Circe Black, MustCapture", game_board + " 4.0 Circe Black MustCapture"},
        {"```text\n" + game + "```", game_board + " 4.0"},
        {R"({"algebraic": {"white": ["Kc7", "Rd3"], "black": ["Ka8"]}, "stipulation": "#1",
             "options": ["Circe ", "Black Maximummer"]})",
         mate_board + " #1 BlackMaximummer Circe"},
        {game + "Anticirce, Mirror Circe", game_board + " 4.0 AntiCirce Calvet Circe Mirror"},
        {game + "Circe; Einstein", game_board + " 4.0 Circe EinsteinChess"},
        {game + "Circe, Rex incl.", game_board + " 4.0 Circe RexInclusive"},
        {"Remark see {Circe}\nStip dia4 Forsyth " + game_board, game_board + " 4.0"},
        {game + "A. C. White, Chess Amateur 1920", game_board + " 4.0"},
    });
    for (const std::string& text :
         {game + "Circe Black Maximummer", game + "Royal Qd1", game + "Andernach, Black Circe",
          game + "Kings may not capture at all", "{Circe}\nStip dia4 Forsyth " + game_board,
          "Stip dia4 Forsyth " + game_board + " Twin Stip dia5 {Condition: PWC}",
          "[Event \"?\"]\n\n" + game_moves + " * {Circe, Madrasi}", game + "Grasshoppers on d1, d8",
          game + "Black to move first please", game + "{Circe}", game + "Circe PWC Diametral",
          game + "Circe Shift 1", game + "Circe Shift 1 8", game + "Circe Shift 1 0.5",
          "Stip dia4 {Circe} Forsyth " + game_board,
          "[Event \"?\"]\n\n{Circe} " + game_moves + " *",
          std::string("algebraic: {white: [Kc7, Rd3], black: [Ka8]}\nstipulation: '#1'\nkeywords: "
                      "[Circe]")}) {
        CAPTURE(text);
        CHECK_THROWS_AS(read_problems(text), InputError);
    }
}

TEST_CASE("Lists of units are read in six languages") {
    const std::string board = "4k3/p7/8/8/8/8/P5P1/RNB1K2R";
    for (const std::string lists : {
             "White: Ke1, Ra1, Rh1, Bc1, Sb1, Pa2, Pg2 (7)\nBlack: Ke8, Pa7 (2)\n",
             "White: Ke1, Ra1, Rh1, Bc1, Nb1, a2, g2; Black: Ke8, a7. ",
             "Weiß: Ke1, Ta1, h1, Lc1, Sb1,\nBa2, g2\nSchwarz: Ke8, Ba7\n",
             "Blancs : Re1 Ta1h1 Fc1 Cb1 pions a2 g2\n\nNoirs : Re8 Pa7\n",
             "Bianco: Re1, Ta1, Th1, Ac1, Cb1, Pa2, Pg2\nNero: Re8, Pa7\n",
             "Wit: Ke1, Ta1, Th1, Lc1, Pb1, a2, g2\nZwart:Ke8, a7\n",
             "Белые: Крe1, Ла1, Лh1, Сс1, Кb1, пп. a2, g2\nЧёрные: Кре8, п. a7\n",
             "wKe1 wTa1 wTh1 wLc1 wSb1 wBa2g2 sKe8 sBa7\n",
             "♔e1 ♖a1 ♖h1 ♗c1 ♘b1 ♙a2 ♙g2 ♚e8 ♟a7\n",
         })
        check_summaries({{lists + "(7+2) PG 30", board + " 30.0"}});
}

TEST_CASE("A solution gives the diagram that is missing, in the letters of any language") {
    const std::string knights =
        "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R exact-2.0 solved";
    check_summaries({
        {game_moves, solved_game},
        {"Stipulation exact-dia4\nRemark solution " + game_moves, solved_game},
        {"Orban\nPG in exactly 4.0\nSolution:\n1.e4 e6 2.Ab5 Re7 3.Axd7\nc6 4.Ae8 Rxe8",
         solved_game},
        {"1.е4 е6 2.Сb5 Кре7 3.С:d7 с6 4.Се8 Кр:е8", solved_game},
        {"1.e4 e5 2.Кf3 Кc6", knights},
        {"1.e4 e5 2.Pf3 Pc6", knights},
        {"Orban\n[Event “x”]\n1.e4 {see\n[Event \"y\"]} e5 ± 2.Pf3 Pc6 1–0", knights},
        {"1.Pe2-e4 Pe7-e5", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR exact-1.0 solved"},
    });
}

TEST_CASE("Mail, records and collections keep each line with its problem") {
    const std::string record =
        "1 - P0000811\nTibor Orban\n(15+15) C+\nBP in genau 4,0\n" + game_moves +
        "\nKeywords: Unique Proof Game\nGenre: Retro\nFEN: " + game_board + "\nInput: 1995-06-03\n";
    check_summaries({
        {"Ann wrote:\n> > rnbqkbnr/pp3ppp/2p1p3/8/\n> > 4P3/8/PPPP1PPP/RNBQK1NR\n> > PG in exactly "
         "4\n"
         "> Lösung: 1.e4 e6 2.Lb5 Ke7\n> 3.L:d7 c6 4.Le8 K:e8\n\nNice!",
         solved_game},
        {"1. Preis\n# a note\nStipulation exact-dia4 // Orban\nForsyth " + game_board +
             "\nRemark solution: 1.e4 e6 2.Bb5\nKe7 3.Bxd7 c6\n4.Be8 Kxe8\nEndProblem\nRegards",
         solved_game},
        {"Hello,\n\nStip exact-dia4 Circe + Madrasi\n; a note\nForsyth " + game_board +
             "\n\nBest wishes,\nAnn",
         exact_game + " Circe Madrasi"},
        {"Position in Forsyth notation, with an\noption to solve it.\n" + game_board + "\n8",
         exact_game},
        {game_board + "\nProof game in exactly\n4.0 moves\nSolution:" + game_moves, solved_game},
        {record + record, solved_game + "; " + solved_game},
        {game_board + "\n8\nCirce\n\nMadrasi\n" + game_board + "\n8",
         exact_game + " Circe; " + exact_game + " Madrasi"},
        {"PG 4\n" + game_board + "\nPG 5\n" + game_board,
         game_board + " 4.0; " + game_board + " 5.0"},
    });
    CHECK(read_problem(record).label.id == "P0000811");
}

// Each was tried with Popeye 4.104, but for Jacobi's FirstToMove.
TEST_CASE("Popeye's language means what it does in Popeye") {
    const std::string kings = "Pieces White Ka1 Black Kh8 Stip a=>b1 Pieces White Ka2 Black Kh7 ";
    const std::string moved = "8/7k/8/8/8/8/K7/8 1.0";
    const std::string game = "Forsyth " + game_board + " Condition Maximummer Stip dia";
    check_summaries({
        {"Stip #1; Pieces White Kc7,Rd3; Black Ka8 Option Try, NonTrivial 0 1", mate_board + " #1"},
        {"Stip #1 Pieces White Rd3 Forsyth k7/2K", mate_board + " #1"},
        {"Stip #1 Fors k7/2K5/24/3R Opt Duplex",
         mate_board + " #1; " + mate_board + " #1 reversed"},
        {"Stip #1 Pieces White Rd3 g2a1 Black Ka8 Option NoWk", "k7/8/8/8/8/3R4/8/.G27 #1"},
        {"Stip #1 Pieces White Kc7 White AliceB Rd3 Black Ka8", mate_board + " #1 AliceChess"},
        {"Stip #1 Pieces White Royal Sc7 Rd3 Black Ka8", "k7/2N5/8/8/8/3R4/8/8 #1"},
        {"Stip hs#2 Opt WhiteToPlay Fors " + mate_board, mate_board + " hs#1.5"},
        {game + "4", game_board + " 4.0 WhiteMaximummer"},
        {game + "4.5", game_board + " 4.5 BlackMaximummer"},
        {"Stip ser-h#2 Cond Maximummer Fors " + mate_board,
         mate_board + " ser-h#2 WhiteMaximummer"},
        {kings + "Cond Maximummer", moved + " BlackMaximummer b"},
        {kings + "Cond Maximummer Option WhiteToPlay", moved + " WhiteMaximummer w"},
        {"pie wh Ra7 stip a=>b1 pie wh Ra8 opt NoWk NoBk", "R7/8/8/8/8/8/8/8 1.0 b"},
        {kings + "Option WhiteToPlay HalfDuplex", moved + " b"},
        {"Stip dia4 Opt HalfDuplex Fors " + game_board, game_board + " 4.0 b"},
        {"option FirstToMove white stipulation h#2",
         "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR h#2 reversed"},
    });
    // Black can mate after 1.a4, and so must.
    const std::string reflex =
        "Stip exact-ser-r#2 Pieces White Kh1 Pa3 Black Kh3 Ph2h4g3g4\nRemark solution: 1.a4 2.a5 "
        "g2#";
    CHECK_THAT(summary_of(reflex), Catch::EndsWith(" unsolved"));
}

}  // namespace
}  // namespace retroproof
