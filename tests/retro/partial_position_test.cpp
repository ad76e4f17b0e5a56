// The search for cages loses no game: whichever units are let go, each real retraction is offered.
#include "retro/legality/arguments/partial_position.h"

#include <catch2/catch.hpp>

#include "notation/fen.h"
#include "tests/support/retro_games.h"

namespace retroproof::retro {
namespace {

using namespace testing;

// What a partial position must say about a real one.
struct View {
    Position board;
    Shields shields;

    View(const Position& real, Squares followed) : board(real) {
        board.clear(~followed);
        for (const Colour side : {white, black})
            shields = shields.with(side, gaps_of(board) & (real.units(side) - followed));
    }
    bool fits(const PartialPosition& partial) const {
        return partial.board().same_board(board) && partial.shields() == shields;
    }
};

Squares followed_before(Squares followed, const Move& move) {
    const auto back = [&](Square from, Square to) {
        return followed.contains(to) ? Squares::of(from) : Squares();
    };
    if (move.type != Move::castling) return (followed - move.to) | back(move.from, move.to);
    return (followed - move.arrival() - move.rook_arrival()) | back(move.from, move.arrival()) |
           back(move.to, move.rook_arrival());
}

// Kings are kept longest, and a unit in a gap goes first.
void release_some(PartialPosition& partial, int rarity, Dice& dice) {
    const Position board = partial.board();
    const Array array;
    const Origins origins(array, board, ArgumentSet::all());
    for (const Colour side : {white, black}) {
        for (const UnitHistory& history : origins.armies[side].on_board()) {
            const int odds = gaps_of(board).contains(history.square) ? 3
                             : history.kind == king                  ? 8 * rarity
                                                                     : rarity;
            if (!board.castling.contains(history.square) && dice.below(odds) == 0)
                partial.release(side, history);
        }
    }
}

// Returns how often a shield came or went.
int follow_back(const PlayedGame& game, int ply, bool timed, Dice& dice) {
    Position last = game.positions[ply];
    last.castling = {};
    PartialPosition partial(last, timed, 0, true);
    release_some(partial, 2 + dice.below(20), dice);
    int changes = 0;
    for (const int first = std::max(0, ply - 40); ply > first; --ply) {
        const Position& before = game.positions[ply - 1];
        const Move& move = game.game.moves[ply - 1];
        const View view(before, followed_before(partial.board().occupied(), move));
        const bool captures = before.occupied().size() > game.positions[ply].occupied().size();
        std::vector<PartialPosition> fitting;
        if (!partial.timed() && view.fits(partial)) fitting.push_back(partial);
        partial.for_each_earlier([&](const PartialPosition& earlier) {
            const bool has_victim = earlier.free_units().size() > partial.free_units().size();
            if (view.fits(earlier) && (captures || !has_victim)) fitting.push_back(earlier);
        });
        CAPTURE(write_fen(game.positions[ply]), write_fen(before), write_fen(partial.board()));
        REQUIRE_FALSE(fitting.empty());
        changes += int(view.shields != partial.shields());
        // With the victim, if that is offered.
        partial = *std::ranges::max_element(
            fitting, {}, [](const PartialPosition& one) { return one.free_units().size(); });
        release_some(partial, 100, dice);
    }
    return changes;
}

TEST_CASE("a partial position offers every real retraction, with its real shields") {
    Dice dice(1);
    const Rules rules;
    int changes = 0;
    for (int round = 0; changes < 600 * effort(); ++round) {
        REQUIRE(round < 1000 * effort());
        const PlayedGame game = retro_game(rules, manners[round % manners.size()], dice);
        for (int ply = game.plies(); ply > 0; ply -= 1 + dice.below(30))
            changes += follow_back(game, ply, dice.below(2) == 0, dice);
    }
}

TEST_CASE("a king does not castle across a square that is attacked at close quarters") {
    const auto uncastles = [](const char* fen) {
        bool found = false;
        PartialPosition(read_position(fen), true, 0, true)
            .for_each_earlier([&](const PartialPosition& earlier) {
                found = found || earlier.board().castling.any();
            });
        return found;
    };
    CHECK(uncastles("4k3/8/8/8/8/4b3/5P2/5RK1 b -"));
    CHECK_FALSE(uncastles("4k3/8/8/8/8/8/4bP2/5RK1 b -"));
}

}  // namespace
}  // namespace retroproof::retro
