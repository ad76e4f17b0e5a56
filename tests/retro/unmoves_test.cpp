#include "retro/unmoves/unmoves.h"

#include <algorithm>
#include <catch2/catch.hpp>

#include "notation/fen.h"
#include "retro/unmoves/unmove_check.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {
namespace {

// What the games made the rules do, so that a test cannot pass on games in which nothing happens.
struct Coverage {
    int effects = 0;
    int castlings = 0;
    int en_passants = 0;
    int promotions = 0;

    void note(const Rules& rules, const Position& position, const Move& move) {
        Journal journal;
        rules.play(position, move, &journal);
        const bool borrowed = !Rules(std::vector<Condition>{}, rules.array()).play(position, move);
        effects += !journal.empty() || borrowed ? 1 : 0;
        castlings += move.type == Move::castling ? 1 : 0;
        en_passants += move.type == Move::en_passant ? 1 : 0;
        promotions += move.promotion != no_kind ? 1 : 0;
    }
};

// Walks back through a game as a search would: from the bare diagram, carrying the requirements.
void retract(const PlayedGame& played, Coverage& coverage) {
    const Rules& rules = played.rules;

    Position required = played.positions.back().without_hidden_state();
    const bool confirms = Unmover::confirms(rules);
    for (int ply = played.plies() - 1; ply >= 0; --ply) {
        const Position& actual = played.positions[ply];
        const Move& move = played.game.moves[ply];
        INFO("ply " << ply << ", " << retroproof::name_of(move.from)
                    << retroproof::name_of(move.to));
        coverage.note(rules, actual, move);

        // Listing every unmove is the costly part, so most plies ask for the true board only.
        const bool everything = ply % 16 == 0;
        // The tightest cap on units that admits the true move, or a little room beyond it.
        const int units = actual.occupied().size() + (actual.pending.unit.exists() ? 1 : 0);
        const Unmover unmover(rules, everything ? std::min(32, units + 2) : units);
        std::optional<Position> found;
        bool all_replay = true;
        unmover.for_each(
            required,
            [&](const Position& before) { return everything || before.same_board(actual); },
            [&](const Unmove& unmove) {
                const auto next = rules.play(unmove.before, unmove.move);
                all_replay = all_replay && (!confirms || (next && satisfies(*next, required)));
                if ((unmove.move == move || !confirms) && satisfies(actual, unmove.before))
                    found = unmove.before;
            });
        REQUIRE(all_replay);
        REQUIRE(found);
        required = *found;
    }
}

Coverage retract_games(const Rules& rules, int games) {
    Coverage coverage;
    for (int seed = 0; seed < games; ++seed) {
        INFO(name_of(rules) << ", seed " << seed);
        Dice dice(seed);
        retract(lively_game(rules, 70, dice), coverage);
    }
    return coverage;
}

}  // namespace

TEST_CASE("Every move played is an unmove, and every unmove replays", "[retro]") {
    for (const Rules& rules : single_rules()) {
        INFO(name_of(rules));
        if (!is_core(rules) && !Unmover::supports(rules)) continue;
        REQUIRE(Unmover::supports(rules));
        const Coverage coverage =
            retract_games(rules, (is_core(rules) && thinning == 1 ? 16 : 4) * effort());
        if (!is_core(rules) || thinning > 1) continue;
        CHECK(coverage.castlings > 0);
        CHECK(coverage.en_passants > 0);
        CHECK(coverage.promotions > 0);
        if (rules.liberties() != Liberties::orthodox()) CHECK(coverage.effects > 0);
    }
}

TEST_CASE("The unmoves are complete for every pair of conditions that claims to be", "[retro]") {
    for (const Rules& rules : share_of(paired_rules(), 2))
        if (Unmover::supports(rules)) retract_games(rules, effort());
}

TEST_CASE("The unmoves are complete for the pairs that composers use", "[retro]") {
    for (const Rules& rules :
         {Rules({"Masand", "MateRemove"}), Rules({"KobulKings", "Masand"}),
          Rules({"AndernachChess", "Circe Parrain"}), Rules({"Chess960", "AnnanChess"}),
          Rules({"AliceChess", "MessignyChess"}), Rules({"AliceChess", "Breton"})}) {
        INFO(name_of(rules));
        REQUIRE(Unmover::supports(rules));
        CHECK(retract_games(rules, 8 * effort()).effects > 0);
    }
}

TEST_CASE("Unmoves lead back to an array in which the side that waits is in check", "[retro]") {
    const Rules rules({"HorizontalCylinder", "MultiCaptures"});
    REQUIRE(rules.in_check(rules.start(), black));
    const std::vector<Successor> first = rules.successors(rules.start());
    REQUIRE_FALSE(first.empty());
    for (const Successor& next : first)
        CHECK(std::ranges::any_of(Unmover(rules, 32).all(next.position), [&](const Unmove& unmove) {
            return unmove.before.same_board(rules.start());
        }));
}

TEST_CASE("A capture en passant that no double step has opened is not held against the unmoves") {
    const Rules rules({"AntiCirce"});
    for (const char* fen : {"6k1/8/8/8/3pp3/8/6K1/8 b -", "6k1/8/8/8/3pP3/8/4N1K1/8 b -"}) {
        Position position = read_position(fen);
        position.en_passant = e3;
        const std::vector<Successor> moves = rules.successors(position);
        const auto capture = std::ranges::find_if(
            moves, [](const Successor& next) { return next.move.type == Move::en_passant; });
        REQUIRE(capture != moves.end());
        CHECK(is_among_unmoves(rules, position, *capture));
    }
}

TEST_CASE("Backward perft counts the knight moves back from the array", "[retro]") {
    // Black's knights came from a6, c6, f6 or h6; with 32 units nothing was captured.
    const Rules rules;
    CHECK(perft_backward(rules, rules.start(), 1) == 4);
    CHECK(perft_backward(rules, rules.start(), 2, 2) == 16);
}

}  // namespace retroproof::testing
