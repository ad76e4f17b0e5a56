// Games, last moves, rights, conventions and clusters.
#include "retro/legality/query.h"

#include <catch2/catch.hpp>
#include <set>

#include "notation/fen.h"
#include "notation/language.h"
#include "notation/write/retro_report.h"
#include "retro/legality/cluster_search.h"
#include "retro/legality/conventions.h"
#include "retro/legality/placements.h"
#include "retro/legality/rights.h"
#include "tests/support/retro_games.h"

using namespace retroproof;

namespace {

using Names = std::set<std::string>;

LegalityQuery about(const char* text, Conventions conventions = {}) {
    const Fen fen = read_fen(text);
    return {.diagram = {fen.board, fen.to_move, fen.castling, fen.en_passant},
            .conventions = conventions,
            .budget = {3}};
}

Legality verdict_on(const char* fen, Conventions conventions = {}) {
    return examine_legality(about(fen, conventions)).verdict;
}

// The lines that are not refuted, each of which must come with a game.
Names last_moves(const LegalityQuery& query, int plies = 1) {
    Names names;
    for (const Retraction& line : find_last_moves(query, plies).lines) {
        if (line.result.verdict == Legality::illegal) continue;
        std::string name;
        for (const Unmove& unmove : line.unmoves)
            name += (name.empty() ? "" : " ") + retraction_string(query.rules, unmove);
        names.insert(name + (line.result.game ? "" : " (no game)"));
    }
    return names;
}

}  // namespace

TEST_CASE("the positions of random games get games of their own") {
    Dice dice(11);
    const Rules rules;
    LegalityTest test(rules);
    for (const auto manner : testing::manners) {
        const testing::PlayedGame played = testing::retro_game(rules, manner, dice);
        const Position& position = played.positions[played.plies() / 3];
        INFO(write_fen(position));
        const LegalityResult result = test.decide(position, {3});
        REQUIRE(result.game);
        CHECK(satisfies(positions_of(rules, result.game.value()).value().back(), position));
    }
}

TEST_CASE("under a condition, games and last moves are its own") {
    LegalityQuery query = about("rnbqkbnr/ppp1pppp/8/3p4/8/8/PPPP1PPP/RNBQKBNR b");
    query.rules = Rules({"AndernachChess"});
    const LegalityReport report = examine_legality(query);
    REQUIRE(report.game() != nullptr);
    CHECK(positions_of(query.rules, *report.game()).value().back().same_board(query.diagram.board));

    // The queen has taken, and changed colour.
    query = about("4k3/8/8/8/8/8/4q3/1K6 b");
    query.rules = Rules({"AndernachChess"});
    query.budget = {0, Deadline().within(0)};
    CHECK(last_moves(query).contains("d1e2xN (no game)"));
}

TEST_CASE("the captures that pawns and colours demand are taken back first") {
    for (const auto& [condition, fen] :
         {std::pair{"AntiCirce", "rn1q2nr/1b5p/3pkp1B/p1p3p1/1p3PPP/1P5N/NP2B3/R2K2QR w -"},
          std::pair{"AndernachChess", "3rkb1r/p1pnpppp/1p6/5nB1/PPP1N3/5P1B/4P1PP/R1QQKB1R b -"}}) {
        const Rules rules({condition});
        CHECK(LegalityTest(rules).decide(read_position(fen), {4}).verdict == Legality::legal);
    }
}

TEST_CASE("the fields of a FEN bind") {
    CHECK(verdict_on("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR") == Legality::legal);
    CHECK(verdict_on("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b") == Legality::illegal);
    // No pawn stands ready to take, and the field still names the last move.
    CHECK(last_moves(about("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3")) ==
          Names{"e2e4"});
    CHECK(verdict_on("4k3/8/8/8/4P3/8/4P3/4K3 b - e3") == Legality::illegal);

    const LegalityReport report =
        examine_legality(about("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kq -"));
    REQUIRE(report.game() != nullptr);
    CHECK(positions_of(Rules(), *report.game()).value().back().castling ==
          Squares::of({e1, h1, e8, a8}));
}

TEST_CASE("en passant is the only way to this double check") {
    const char* board = "rnbq1bnr/1pp1p1pp/p2Pkp2/8/2B5/4Q3/PPPP1PPP/RNB1K1NR";
    CHECK(last_moves(about(board)) == Names{"e5d6xP"});
    CHECK(last_moves(about(board), 2) == Names{"e5d6xP d7d5"});
    CHECK(verdict_on("r1bq1bnr/1ppnp1pp/p2Pkp2/8/2B5/4Q3/PPPP1PPP/RNB1K1NR") == Legality::illegal);
}

TEST_CASE("a king uncaptures the knight that uncovered a check") {
    // Raymond Smullyan's position, with White to move.
    CHECK(last_moves(about("k1K5/8/8/8/8/8/7P/6B1 w"), 2) ==
          Names{"a7a8xN b6a8", "a7a8xN b6a8xN", "a7a8xN b6a8xB", "a7a8xN b6a8xQ"});
}

TEST_CASE("rights that exclude each other split a problem") {
    // Black moved last, and so with the king or a rook.
    const RightsReport none = examine_rights(about("r3k3/p7/8/8/8/8/8/4K3 w"));
    CHECK(none.may_castle(a8) == Legality::illegal);

    const RightsReport either = examine_rights(about("r3k2r/p6p/8/8/8/8/8/4K3 w"));
    Names parts;
    for (const RightsCombination& combination : either.combinations)
        if (combination.is_part) parts.insert(names_of(combination.rooks));
    CHECK(parts == Names{"a8", "h8"});
}

TEST_CASE("en passant is proven only if nothing else can have been played") {
    // On g6 the pawn would have checked, and no other black unit has a last move.
    const char* forced = "kN6/pp6/5P1P/5KpP/8/8/8/8 w";
    CHECK(examine_rights(about(forced)).en_passant_proven(g6) == true);
    CHECK(verdict_on("kN6/pp6/5P1P/5KpP/8/8/8/8 w - -") == Legality::illegal);
    const char* open = "kN6/pp6/5P1P/6pP/8/8/8/K7 w";
    CHECK(examine_rights(about(open)).en_passant_proven(g6) == false);
    CHECK(examine_rights(about("r3k3/p7/8/8/8/8/8/4K3 w")).may_castle(a8) == Legality::illegal);
    CHECK(examine_rights(about("r3k3/p7/8/8/8/8/8/4K3 b")).may_castle(a8) == Legality::legal);
}

TEST_CASE("rights include a capture en passant of a pawn that changed sides") {
    LegalityQuery query = about("4k3/8/8/8/3pp3/8/8/4K3 b");
    query.budget = {0, Deadline().within(0)};
    CHECK(examine_rights(query).en_passant.empty());
    query.rules = Rules({"AntiAndernachChess"});
    CHECK(examine_rights(query).en_passant == Squares::of({d3, e3}));
}

TEST_CASE("no move is played from a dead position") {
    // Andrew Buchanan's position. Black would have had to capture, and with a minor piece no mate
    // was possible at all.
    LegalityQuery query = about("k7/8/2K5/8/8/8/8/8", {.dead_position = true});
    CHECK(examine_legality(query).verdict == Legality::legal);
    query.budget = {0};
    Names captures;
    for (const std::string& move : last_moves(query)) captures.insert(move.substr(2, 4));
    CHECK(captures == Names{"c6xQ", "c6xR", "c6xP"});
    const Rules rules;
    CHECK(is_dead(rules, read_position("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"), 10000, {}) == true);
    CHECK(is_dead(rules, read_position("4k3/8/8/8/8/8/8/Q3K3 w"), 100000, {}) == false);
}

TEST_CASE("fifty moves are counted from the last capture or pawn move") {
    const Rules rules;
    Game game{rules.array(), rules.start(), {}};
    for (int round = 0; round < 25; ++round)
        game.moves.insert(game.moves.end(), {{g1, f3}, {g8, f6}, {f3, g1}, {f6, g8}});
    CHECK_FALSE(outlasts_fifty_moves(game, positions_of(rules, game).value()));
    game.moves.push_back({e2, e3});
    CHECK(outlasts_fifty_moves(game, positions_of(rules, game).value()));

    // The hundredth quiet ply may be the last, but not even a pawn moves after it.
    const Unmove knight_move{{g1, f3}, {}, rules.start()};
    const Unmove pawn_move{{e2, e3}, {}, rules.start()};
    CHECK_FALSE(outlasts_fifty_moves(99, {knight_move}));
    CHECK(outlasts_fifty_moves(100, {knight_move}));
    CHECK_FALSE(outlasts_fifty_moves(99, {knight_move, pawn_move}));
    CHECK(outlasts_fifty_moves(99, {pawn_move, knight_move}));

    // Nothing was captured and no pawn moved, and four knights have moved.
    IllegalityProver prover(rules);
    const char* fen = "r1bqkb1r/pppppppp/2n2n2/8/8/2N2N2/PPPPPPPP/R1BQKB1R w";
    CHECK(least_quiet_plies(prover, read_position(fen), 3, {}) == 4);
    CHECK(verdict_on(fen, {.fifty_moves = true}) == Legality::legal);
}

TEST_CASE("illegal clusters") {
    CHECK(check_cluster(about("4k3/8/8/8/8/8/1P6/B3K3")).is_cluster() == true);
    CHECK(check_cluster(about("4k3/8/8/8/8/8/1P5P/B3K3")).is_cluster() == false);
    CHECK(check_cluster(about("4k3/8/8/8/8/1P6/8/B3K3")).is_cluster() == false);

#if defined(NDEBUG)  // too slow under the sanitizers
    const ClusterSearch search =
        solve_cluster(about("4k3/8/8/8/8/8/8/B3K3"), {Unit::of(white, pawn)});
    CHECK(search.complete());
    CHECK(search.placements == 48);
    REQUIRE(search.clusters.size() == 1);
    CHECK(search.clusters[0].board.units(pawn) == Squares::of(b2));
#endif
}

#if defined(NDEBUG)  // too slow under the sanitizers
// By T. R. Dawson. The solution is as W. Hartston printed it in 1996, with
// the black king put out of the way.
TEST_CASE("a published cluster is found among all placements") {
    LegalityQuery query = about("k7/8/4n3/8/3K4/8/8/8");
    query.threads = GENERATE(1, 2);
    const ClusterSearch search =
        solve_cluster(query, {Unit::of(black, rook), Unit::of(black, bishop)});
    CHECK(search.complete());
    CHECK(search.placements == 61 * 60);
    REQUIRE(search.clusters.size() == 1);
    CHECK(search.clusters[0].board.units(rook) == Squares::of(g4));
    CHECK(search.clusters[0].board.units(bishop) == Squares::of(h8));
}

// Quiet moves keep the pawns on their files and the bishop on its colour, and give no double check
// by pawns.
TEST_CASE("no placement that follows from a legal one can be refuted") {
    const Rules rules;
    const auto quick = QuickRules::of(rules);
    const Position board = about("4k3/8/8/8/8/8/7P/4K3").diagram.board;
    Placements placements(board,
                          {Unit::of(black, pawn), Unit::of(white, bishop), Unit::of(black, pawn)},
                          false, quick.get(), 1 << 20);
    placements.note_legal(about("4k3/3p1p2/8/8/8/8/7P/2B1K3").diagram.board.with_turn(white));
    IllegalityProver prover(rules);
    int all = 0;
    int followed = 0;
    for (int part = 0; part < Placements::parts; ++part) {
        placements.for_each(part, [&](const Position& placement) {
            ++all;
            if (!placements.follows_from_known(placement)) return true;
            ++followed;
            REQUIRE((placement.units(black, pawn) - Squares::file(3) - Squares::file(5)).empty());
            REQUIRE_FALSE(placement.units(bishop).meets(Squares::light()));
            REQUIRE(placement.units(black, pawn) != Squares::of({d2, f2}));
            REQUIRE_FALSE((prover.refutes(placement.with_turn(white), 0) &&
                           prover.refutes(placement.with_turn(black), 0)));
            return true;
        });
    }
    CHECK(all == 47 * 46 / 2 * 59);
    CHECK(followed > 500);
}
#endif
