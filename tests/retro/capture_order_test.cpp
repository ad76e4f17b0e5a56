// The shortcuts of the proof kernel's search for an order, against the search without them.
#include <catch2/catch.hpp>

#include "notation/fen.h"
#include "retro/legality/arguments/kernel.h"
#include "tests/support/retro_games.h"

namespace retroproof::retro {
namespace {

using namespace testing;

// A pawn is set back, or a piece must have been taken on one square.
void tighten(Skeleton& skeleton, const CaptureOrder& order, Dice& dice) {
    const Uncapture& site = order.uncaptures[dice.below(int(order.uncaptures.size()))];
    Column& column = skeleton.columns[site.file];
    if (dice.below(2) == 0 && column.size() == 1 && !column[0].is_promoted() &&
        own_rank(column[0].side, column[0].rank) > 2) {
        column[0].rank = std::int8_t(column[0].rank + (column[0].side == white ? -1 : 1));
        return;
    }
    Skeleton::Side& side = skeleton.sides[dice.below(2)];
    if (side.lost_pieces.size() > 3) return;
    // The plain search would count one capture for two pieces whose grounds overlap.
    const Square square = square_at(site.file, 1 + dice.below(6));
    for (Squares& ground : side.lost_pieces) ground -= square;
    side.lost_pieces.push_back(Squares::of(square));
    side.budget -= dice.below(2);
}

TEST_CASE("dominated ranks and single wings lose no order of captures") {
    Dice dice(1);
    const Rules rules;
    Random random(1);
    int ordered = 0;
    int lost_on_a_wing = 0;
    for (int round = 0; std::min(ordered, lost_on_a_wing) < 100 * effort(); ++round) {
        REQUIRE(round < 1000 * effort());
        const PlayedGame game = retro_game(rules, Manner::promoting, dice);
        const Position& position = game.positions[dice.below(game.plies() + 1)];
        Origins origins(rules.array(), position, ArgumentSet::all());
        REQUIRE_FALSE(origins.deduce());
        Skeleton skeleton(origins, Skeleton::certain_promotions(origins));
        CaptureOrder real;
        if (find_capture_order(skeleton, 2000, random, real) != Outcome::found ||
            real.uncaptures.empty())
            continue;
        for (Outcome plain = Outcome::found; plain == Outcome::found && dice.below(12) != 0;) {
            CaptureOrder order{real.kernel};
            std::array<long, 3> nodes{3000, 3000, 3000};
            plain = order_captures(skeleton, nodes[0], &random, order);
            if (plain == Outcome::gave_up) break;
            CAPTURE(write_fen(position));
            const Outcome quick = order_captures(skeleton, nodes[1], nullptr, order);
            CHECK((quick == plain || quick == Outcome::gave_up));
            WingOutcomes known;
            const bool is_lost = fails_on_a_wing(skeleton, real.kernel, nodes[2], known);
            CHECK((!is_lost || plain == Outcome::impossible));
            ordered += int(quick == Outcome::found);
            lost_on_a_wing += int(is_lost);
            tighten(skeleton, real, dice);
        }
    }
}

TEST_CASE("the captures of one side in a game have a kernel of their own") {
    Dice dice(2);
    const Rules rules;
    Random random(1);
    for (int with_captures = 0, round = 0; with_captures < 300 * effort(); ++round) {
        const PlayedGame game =
            retro_game(rules, round % 4 == 0 ? Manner::stifled : Manner::promoting, dice);
        for (int ply = game.plies(); ply > 0; ply -= 1 + dice.below(40)) {
            Origins origins(rules.array(), game.positions[ply], ArgumentSet::all());
            REQUIRE_FALSE(origins.deduce());
            const Skeleton whole(origins, Skeleton::certain_promotions(origins));
            CAPTURE(write_fen(game.positions[ply]));
            for (const Colour side : {white, black}) {
                CaptureOrder order;
                const Outcome outcome =
                    find_capture_order(whole.of_one_side(origins, side), 2000, random, order);
                CHECK(outcome != Outcome::impossible);
                with_captures += int(outcome == Outcome::found && !order.uncaptures.empty());
            }
        }
    }
}

TEST_CASE("one side's pawns must get round a pawn that never captured") {
    const auto outcome = [](const char* fen) {
        const Array array;
        const Position position = read_position(fen);
        Origins origins(array, position, ArgumentSet::all());
        REQUIRE_FALSE(origins.deduce());
        Random random(1);
        CaptureOrder order;
        const Skeleton whole(origins, Skeleton::certain_promotions(origins));
        return find_capture_order(whole.of_one_side(origins, white), 2000, random, order);
    };
    CHECK(outcome("rnbqkb1r/ppppppp1/7P/7p/8/8/PPPPPPP1/RNBQKBNR w -") == Outcome::impossible);
    CHECK(outcome("r1bqkb1r/ppppppp1/7P/7p/8/8/PPPPPPP1/RNBQKBNR w -") == Outcome::found);
}

}  // namespace
}  // namespace retroproof::retro
