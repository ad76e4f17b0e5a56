// The kernel's short ways against its long one, which calls every condition in every move.
#include <catch2/catch.hpp>
#include <map>
#include <set>

#include "forward/stipulations/course.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {
namespace {

std::map<Move, Position> by_the_long_way(const Rules& rules, const Position& position) {
    std::map<Move, Position> legal;
    rules.for_each_candidate(position, {}, [&](const Move& candidate) {
        rules.for_each_completion(position, candidate,
                                  [&](const Move& move, const Position& next, Squares) {
                                      if (rules.is_selected(position, move)) legal[move] = next;
                                  });
        return true;
    });
    return legal;
}

void require_same_moves(const Rules& rules, int games) {
    for (int seed = 0; seed < games; ++seed) {
        Dice dice(4000 + seed);
        const PlayedGame played = lively_game(rules, 80, dice);
        INFO(name_of(rules) << ", seed " << seed);
        for (const Position& position : played.positions) {
            std::map<Move, Position> legal;
            for (const Successor& next : played.rules.successors(position))
                legal[next.move] = next.position;
            REQUIRE((legal == by_the_long_way(played.rules, position)));
            REQUIRE(played.rules.is_mate(position) ==
                    (legal.empty() && played.rules.in_check(position, position.to_move)));
        }
    }
}

}  // namespace

// A condition that changes nothing here takes the course off its orthodox short ways.
TEST_CASE("No selfmate, auto-check or anti-parry is passed over", "[forward]") {
    using namespace forward;
    const Rules plain;
    const Rules roundabout({"Chess960"});
    const Demand demand{.form = Demand::self, .length = 2, .series = true, .anti_parries = true};
    Course quick(plain, demand, white);
    Course slow(roundabout, demand, white);
    const auto lines = [](Course& course, const Position& position) {
        std::set<std::pair<Move, Move>> found;
        course.for_each_option(position, course.first_turn(), [&](const Option& option) {
            found.insert({option.move, {}});
            return option.turn.role != Turn::anti_parry ||
                   course.for_each_option(option.position, option.turn, [&](const Option& answer) {
                       return found.insert({option.move, answer.move}).second;
                   });
        });
        return found;
    };
    Dice dice(7);
    int selfmates = 0;
    for (int board = 0; board < 150000 * effort(); ++board) {
        // Crowded into a corner, where mates are common.
        Position position;
        for (int unit = 0; unit < 8; ++unit) {
            const Square square =
                square_at(dice.below(unit < 2 ? 3 : 5), dice.below(unit < 2 ? 4 : 6));
            const Kind kind = unit < 2 ? king : Kind(pawn + dice.below(5));
            if (!position.occupied().contains(square) && (kind != pawn || rank_of(square) > 0))
                position.put(square, Unit::of(Colour(unit % 2), kind));
        }
        if (position.royals().size() < 2 || plain.in_check(position, black)) continue;
        const bool is_forced = slow.can_force_end(position);
        selfmates += is_forced ? 1 : 0;
        REQUIRE(quick.can_force_end(position) == is_forced);
        if (board % 20 == 0) REQUIRE((lines(quick, position) == lines(slow, position)));
    }
    CHECK(selfmates > 20);
}

TEST_CASE("A condition does nothing outside its occasion", "[forward]") {
    for (const Rules& rules : single_rules()) require_same_moves(rules, 3 * effort());
    for (const Rules& rules : share_of(paired_rules(), 2)) require_same_moves(rules, effort());
}

}  // namespace retroproof::testing
