// Each argument refutes a position that the others leave standing, and spares its legal twin.
#include <catch2/catch.hpp>

#include "conditions/catalogue.h"
#include "notation/fen.h"
#include "retro/legality/arguments/skeleton.h"
#include "retro/legality/legality.h"
#include "tests/support/retro_games.h"

using namespace retroproof;

namespace {

ArgumentSet only(std::initializer_list<Argument> arguments) {
    ArgumentSet set = ArgumentSet::none();
    for (const Argument argument : arguments) set = set.with(argument);
    return set;
}

struct Example {
    Argument argument;
    ArgumentSet helpers;  // on which it builds
    Fault fault;
    const char* illegal;
    const char* legal;
    int effort = 2;
};

const std::vector<Example>& examples() {
    using enum Argument;
    const ArgumentSet routes = only({steady_units, promotions, pawn_captures, victims});
    const ArgumentSet sight = routes.with(material).with(checks);
    static const std::vector<Example> all{
        {material, only({}), Fault::too_many_pawns, "4k3/8/8/8/PPPPPPPP/2B1B3/8/4K3 w -",
         "4k3/8/8/8/PPPPPPPP/3BB3/8/4K3 w -"},
        {checks, only({}), Fault::impossible_check, "4k3/8/3N1N2/8/8/8/8/4K3 b -",
         "4k3/8/3N4/8/8/8/8/3KR3 b -"},
        {pawn_captures, only({}), Fault::captures,
         "rnbqkb1r/pppppppp/8/8/P7/P7/P2PPPPP/RNBQKBNR w -",
         "r1b1kb1r/pppp1ppp/8/8/P7/P7/P2PPPPP/RNBQKBNR w -"},
        {victims, routes.without(victims), Fault::captures,
         "rn1qkbnr/pppppppp/8/8/8/1P6/1PPPPPPP/RNBQKBNR w -",
         "r1bqkbnr/pppppppp/8/8/8/1P6/1PPPPPPP/RNBQKBNR w -"},
        {victims, routes.without(victims), Fault::no_victim,
         "rn1qkbnr/ppp1pppp/3p4/8/8/P7/P1PPPPPP/RNBQKBNR w -",
         "rn1qkbnr/ppp1pppp/3p4/8/8/1P6/1PPPPPPP/RNBQKBNR w -"},
        // The rook from a8 is shut in by a gate, which is known only after the first round.
        {victims, routes.without(victims), Fault::no_victim,
         "1nbqkbnr/1ppppppp/p7/8/8/1P6/1PPPPPPP/RNBQKBNR w -",
         "1nbqkbnr/1ppppppp/8/p7/8/1P6/1PPPPPPP/RNBQKBNR w -"},
        // The h-pawn can promote only after hxg6, so not in time to be taken there.
        {victims, routes.without(victims), Fault::captures,
         "rnbqkbnr/ppppppp1/6p1/8/8/8/PPPPPPP1/RNBQKBNR w K",
         "rnbqkbnr/ppppppp1/6p1/8/8/8/PPPPPPP1/RNBQKB1R w K"},
        // Nor can it come out of the corner as a knight.
        {promotions, routes.without(promotions), Fault::captures,
         "rnbqkbn1/ppppppp1/6p1/3Nr3/8/8/PPPPPPP1/RNBQKBN1 w -",
         "rnbqkbn1/ppppppp1/6p1/3Qr3/8/8/PPPPPPP1/RNBQKBN1 w -"},
        {promotions, only({steady_units}), Fault::no_promotion, "4k3/pppppppp/8/8/3Q4/8/8/3QK3 w -",
         "4k3/ppppppp1/8/8/3Q4/8/8/3QK3 w -"},
        {steady_units, only({promotions}), Fault::no_promotion, "4k3/8/8/8/8/8/1P6/B3K3 w -",
         "4k3/8/8/8/8/1P6/8/B3K3 w -"},
        {back_rank, routes, Fault::back_rank_order, "4k3/8/8/8/8/8/PPPPPPPP/3K1Q2 w -",
         "4k3/8/8/8/8/8/PPPPPPPP/2Q2K2 w -"},
        {parity, routes, Fault::parity, "rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR w -",
         "rnbqkbnr/pppppppp/8/8/P7/8/1PPPPPPP/RNBQKBNR w -"},
        {proof_kernel, sight, Fault::no_kernel, "rnbqkbnr/ppppppp1/8/7P/7p/8/PPPPPPP1/RNBQKB1R w -",
         "rnbqkbnr/ppppppp1/8/7P/7p/8/PPPPPPP1/R1BQKB1R w -"},
        {cages, sight, Fault::cage, "8/8/8/8/2K5/6P1/PPPPPkP1/3N4 b -",
         "8/8/8/8/2K5/8/PPPPPkP1/3N4 b -"},
        {backward_search, sight, Fault::dead_ends, "8/8/8/8/8/1K6/BPPP4/k7 w -",
         "8/8/8/8/8/1K6/B1PP4/k7 b -"},
        {tempo, sight.with(cages), Fault::out_of_tempo, "8/8/8/8/3k4/1P6/bPP5/K7 b -",
         "8/8/8/8/3k4/1P6/bPP5/K6N b -"},
        {order_of_events, sight.with(cages), Fault::shut_out, "8/8/8/8/8/pP6/1Pk1PPP1/3nK3 w -",
         "8/8/8/8/8/pP6/1Pk1PP2/3nK3 w -", 1},
        {shields, sight.with(cages).with(tempo), Fault::out_of_tempo,
         "8/8/8/8/8/kPP5/1NrP4/1KB5 w -", "8/8/8/8/8/kPP5/1Nr5/1KB5 w -"},
        // The h-pawn needs two victims, and the rook from a8 never got beyond b8.
        {proof_kernel, sight, Fault::no_ranks,
         "1nbqkb1r/pp1pppp1/2p5/7P/2P4p/8/PP1PPPP1/RNBQKBNR w -",
         "r1bqkb1r/pp1pppp1/2p5/7P/2P4p/8/PP1PPPP1/RNBQKBNR w -"},
    };
    return all;
}

}  // namespace

TEST_CASE("each argument refutes its example and spares the twin") {
    const Rules rules;
    for (const Example& example : examples()) {
        INFO(example.illegal);
        const Position illegal = read_position(example.illegal);
        IllegalityProver with(rules, example.helpers.with(example.argument));
        CHECK(with.refutes(illegal, example.effort));
        CHECK(int(with.explain(illegal, example.effort).fault) == int(example.fault));
        CHECK_FALSE(IllegalityProver(rules, example.helpers).refutes(illegal, example.effort));
        CHECK(LegalityTest(rules).decide(read_position(example.legal), {3}).verdict ==
              Legality::legal);
    }
}

TEST_CASE("a piece that cannot have got out is not blamed on the enemy's pawns") {
    const Rules rules;
    const Position position = read_position("1nbqkbnr/1ppppppp/p7/3r4/8/8/PPPPPPPP/RNBQKBNR w -");
    const Reason reason = IllegalityProver(rules).explain(position, 0);
    CHECK(reason.side == black);
    CHECK(reason.units.contains(d5));
}

TEST_CASE("a victim that a free pawn gives back is counted once") {
    // Black has no move until gxSf5 is taken back, and both missing knights fed that pawn.
    const Rules rules;
    const Position position = read_position("r1bqkb1r/pppppppp/8/5P2/8/8/PPPPPPP1/1RBK1B1R b kq");
    CHECK(LegalityTest(rules).decide(position, {3}).verdict == Legality::legal);
    CHECK_FALSE(IllegalityProver(rules).refutes(position, 3));
}

TEST_CASE("an argument is off under liberties that break it") {
    const auto refutes = [](const Condition& condition, const char* fen) {
        const Rules rules({condition});
        return IllegalityProver(rules).refutes(read_position(fen), 0);
    };
    const char* nine_pawns = "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w -";
    CHECK(refutes("Circe", nine_pawns));
    CHECK_FALSE(refutes("AndernachChess", nine_pawns));
    // Units that change sides are counted together.
    CHECK_FALSE(refutes("AndernachChess", "4k3/1ppppppp/8/8/8/P7/PPPPPPPP/2QQK3 w -"));
    CHECK(refutes("AndernachChess", "4k3/1ppppppp/8/8/8/P7/PPPPPPPP/1QQQK3 w -"));

    // With every unit on the board, this pawn captured only if its victim came back.
    const char* doubled = "rnbqkbnr/pppppppp/8/8/8/1P6/1PPPPPPP/RNBQKBNR w -";
    CHECK(refutes("MateRemove", doubled));
    CHECK_FALSE(refutes("Circe", doubled));
    // The side that waits may seem to be in check where a rule remembers, or in the array.
    // 1.e4 f5 2.Qh5 a6: the queen has just moved, and so gives no check.
    const char* fuddled = "rnbqkbnr/1pppp1pp/p7/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq";
    CHECK(refutes("Madrasi", fuddled));
    CHECK_FALSE(refutes("FuddledMen", fuddled));
    CHECK_FALSE(refutes("AntiKings", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"));
}

TEST_CASE("the thorough search for cages closes more, and none in a game") {
    const auto closes = [](const Position& position, retro::CageFinder::Limits limits) {
        limits.nodes = 2000;
        return retro::CageFinder({}, ArgumentSet::all()).refute(position, limits, {}).has_value();
    };
    const Position caged = read_position("8/8/8/8/8/PPk5/K1P5/qBb5 w -");
    CHECK(closes(caged, {22, 4, false, true}));
    CHECK_FALSE(closes(caged, {22, 4}));

    Dice dice(9);
    const Rules rules;
    for (int count = 0; count < 20 * testing::effort(); ++count) {
        const auto manner = count % 2 == 0 ? testing::Manner::huddled : testing::Manner::stifled;
        const testing::PlayedGame game = testing::retro_game(rules, manner, dice);
        for (int ply = game.plies(); ply > 0; ply -= 1 + game.plies() / 6) {
            INFO(write_fen(game.positions[ply]));
            CHECK_FALSE(closes(game.positions[ply], {22, 4, false, true}));
            CHECK_FALSE(closes(game.positions[ply], {14, 2, true, true}));
            CHECK_FALSE(closes(game.positions[ply], {8, 1, false, true}));
        }
    }
}

TEST_CASE("no position of a game is refuted, nor the move that led to it") {
    Dice dice(5);
    for (const Rules& rules : testing::single_rules()) {
        const int games = testing::effort() * (rules.conditions().empty() ? 24 : 2);
        for (int count = 0; count < games; ++count) {
            constexpr int kinds = testing::manners.size();
            const auto manner = testing::manners[games > 2 ? count % kinds : dice.below(kinds)];
            const testing::PlayedGame game = testing::retro_game(rules, manner, dice);
            IllegalityProver prover(game.rules);
            for (int sample = 0; sample < 4 && game.plies() > 0; ++sample) {
                // Where a game has run out of moves, the position is at its tightest.
                const int ply = sample == 0 ? game.plies() : 1 + dice.below(game.plies());
                INFO(testing::name_of(rules) << " " << write_fen(game.positions[ply]));
                CHECK(testing::survives(prover, game, ply, int(sample == 0 && games > 2)));
            }
        }
    }
}

TEST_CASE("the cheap test passes every position of a game under two conditions") {
    Dice dice(9);
    for (const Rules& rules : testing::share_of(testing::paired_rules(), 3)) {
        for (int count = 0; count < testing::effort(); ++count) {
            const testing::PlayedGame game =
                testing::retro_game(rules, testing::Manner::promoting, dice);
            IllegalityProver prover(game.rules, ArgumentSet::all(), 0);
            INFO(testing::name_of(rules));
            CHECK(std::ranges::none_of(game.positions, [&](const Position& position) {
                return prover.rules_out(position);
            }));
        }
    }
}

TEST_CASE("the pawns of a game cross no border more often than the kernel allows") {
    Dice dice(8);
    const Rules rules;
    int crossings = 0;
    for (int count = 0; count < 20 * testing::effort(); ++count) {
        const auto manner = count % 2 == 0 ? testing::Manner::promoting : testing::Manner::closed;
        const testing::PlayedGame game = testing::retro_game(rules, manner, dice);
        std::array<retro::Skeleton::Side, 2> made;
        for (int ply = 0; ply < game.plies(); ++ply) {
            const Position& before = game.positions[ply];
            const int from = file_of(game.game.moves[ply].from);
            const int to = file_of(game.game.moves[ply].to);
            if (before.kind_at(game.game.moves[ply].from) != pawn || from == to) continue;
            retro::Origins origins(rules.array(), game.positions[ply + 1], ArgumentSet::all());
            REQUIRE_FALSE(origins.deduce());
            const retro::Skeleton skeleton(origins, retro::Skeleton::certain_promotions(origins));
            const retro::Skeleton::Side& most = skeleton.sides[before.to_move];
            retro::Skeleton::Side& own = made[before.to_move];
            ++(to > from ? own.rightward[from] : own.leftward[to]);
            ++crossings;
            CHECK(std::ranges::equal(own.rightward, most.rightward, std::less_equal()));
            CHECK(std::ranges::equal(own.leftward, most.leftward, std::less_equal()));
        }
    }
    CHECK(crossings > 40);
}

TEST_CASE("the cache of the cheap test never changes its answer") {
    const Rules rules;
    Dice dice(6);
    IllegalityProver cached(rules);
    int refuted = 0;
    for (const auto manner : {testing::Manner::knights, testing::Manner::closed}) {
        for (Position position : testing::retro_game(rules, manner, dice).positions) {
            // Put one piece somewhere else, and let either side move.
            const auto from = Square(dice.below(64));
            const auto to = Square(dice.below(64));
            if (position.kind_at(from) > pawn && !position.occupied().contains(to)) {
                position.put(to, position.at(from));
                position.clear(from);
            }
            position.castling = {};
            position.to_move = Colour(dice.below(2));
            const bool expected =
                IllegalityProver(rules, ArgumentSet::all(), 0).rules_out(position);
            refuted += int(expected);
            CHECK(cached.rules_out(position) == expected);
        }
    }
    CHECK(refuted > 20);

    // These differ only in whether the promoted knight has left its corner.
    CHECK(cached.rules_out(read_position("rnbqkbn1/ppppppp1/6p1/3Nr3/8/8/PPPPPPP1/RNBQKBN1 w -")));
    CHECK_FALSE(
        cached.rules_out(read_position("rnbqkbnN/ppppppp1/6p1/4r3/8/8/PPPPPPP1/RNBQKBN1 w -")));
}
