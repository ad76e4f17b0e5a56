#include "retro/unmoves/quick_rules.h"

#include <catch2/catch.hpp>

#include "forward/stipulations/prover.h"
#include "notation/fen.h"
#include "retro/retractors/quick_aims.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {
namespace {

std::vector<Rules> rules_with_quick_ones() {
    return {Rules(), Rules({"AntiCirce Calvet"}), Rules({"AntiCirce Cheylan"})};
}

// The units crowd some ranks and files, and some stand at home. The waiting side is not in check.
Position crowded_position(const Rules& rules, Dice& dice) {
    for (;;) {
        Position position;
        position.to_move = Colour(dice.below(2));
        const int files = 3 + dice.below(6);
        const int ranks = 3 + dice.below(6);
        const int mirror = 7 * dice.below(2) + 56 * dice.below(2);
        const auto place = [&](Colour side, Kind kind) {
            auto square = Square(square_at(dice.below(files), dice.below(ranks)) ^ mirror);
            if (dice.below(5) == 0) square = rules.array().home(side, kind, square);
            if (!position.occupied().contains(square)) position.put(square, Unit::of(side, kind));
        };
        place(white, king);
        place(black, king);
        for (int left = 2 + dice.below(12); left > 0; --left)
            place(Colour(dice.below(2)), Kind(std::max<int>(pawn, dice.below(king))));
        if (QuickRules::covers(position) && !rules.in_check(position, opposite(position.to_move)))
            return position;
    }
}

TEST_CASE("Quick rules give the kernel's checks and unmoves") {
    Dice dice(1);
    std::vector<Rules> all = rules_with_quick_ones();
    for (const Rules& rules : all) REQUIRE(QuickRules::of(rules) != nullptr);
    std::ranges::copy(single_rules(), std::back_inserter(all));
    for (const Rules& rules : all) {
        const auto quick = QuickRules::of(rules);
        if (quick == nullptr) continue;
        for (int round = 0; round < 300 * effort(); ++round) {
            const Position position = crowded_position(rules, dice);
            CAPTURE(name_of(rules), write_fen(position));
            REQUIRE(quick->checkers(position, position.to_move) ==
                    rules.checkers(position, position.to_move));
            const Unmover unmover(rules, position.occupied().size() + int(round % 8 != 0));
            REQUIRE((unmover.all(position) == unmover.without_quick_rules().all(position)));
        }
    }
}

TEST_CASE("Other kinds of Anticirce have no quick rules") {
    for (const Condition condition :
         {"AntiCirce White", "AntiCirce Mirror", "AntiCirce Relaxed", "AntiCirce RexExclusive",
          "AntiCirce Couscous", "AntiCirce Assassin", "AntiCirce Clone", "AntiCirce File",
          "AntiCirce Frischauf", "AntiCirce Turncoats", "Circe"})
        CHECK(QuickRules::of(Rules({condition})) == nullptr);
    CHECK(QuickRules::of(Rules().without_check()) == nullptr);
}

// One unit is moved, added or taken off.
Position varied(const Rules& rules, const Position& given, Dice& dice) {
    for (;;) {
        Position position = given;
        const auto square = Square(dice.below(64));
        const auto other = Square(dice.below(64));
        if (!position.occupied().contains(square)) {
            if (position.occupied().size() > 12 || dice.below(4) != 0) continue;
            position.put(square, Unit::of(Colour(dice.below(2)), Kind(pawn + dice.below(5))));
        } else if (position.occupied().contains(other)) {
            position.clear(square);
        } else {
            position.shift(square, other);
        }
        if (QuickRules::covers(position) && !rules.in_check(position, opposite(position.to_move)))
            return position;
    }
}

// With no right, with every castling, and with that and each capture en passant.
std::vector<Position> with_each_right(const Rules& rules, Position position) {
    std::vector<Position> found{position};
    position.castling = rules.array().castlers_at_home(position);
    rules.tidy(position);
    if (position.castling.size() > 1) found.push_back(position);
    const Colour side = position.to_move;
    const Squares passers = position.units(opposite(side), pawn) & Squares::rank(side, 4) &
                            position.units(side, pawn).beside();
    for (const Square passed : passers.ahead(side) - position.occupied()) {
        position.en_passant = passed;
        found.push_back(position);
    }
    return found;
}

TEST_CASE("A quiet move that ends on no spoiling square leaves a move that is no check") {
    Dice dice(3);
    for (const Rules& rules : rules_with_quick_ones()) {
        const auto quick = QuickRules::of(rules);
        for (int dismissed = 0; dismissed < 200000 * effort();) {
            const Position position = crowded_position(rules, dice);
            const Colour side = position.to_move;
            const Squares spoiling = retractors::spoiling_squares(*quick, position);
            const auto is_waiting = [&](const Successor& reply) {
                return !rules.in_check(reply.position, side);
            };
            for (const auto& [move, next] : rules.successors(position)) {
                if ((spoiling | position.occupied()).contains(move.to) ||
                    position.royals().contains(move.from) || rules.in_check(next, next.to_move))
                    continue;
                ++dismissed;
                if (!std::ranges::any_of(rules.successors(next), is_waiting))
                    FAIL(name_of(rules) << " " << write_fen(position) << " " << write_fen(next));
            }
        }
    }
}

TEST_CASE("A selfmate passes the quick test if the only answers are captures en passant") {
    // 1.g4+ fxg3# or hxg3#. Without the pawns on f4 and h4 Black is mated himself.
    const auto quick = QuickRules::of(Rules());
    CHECK(
        retractors::may_force_selfmate(*quick, read_position("8/8/6pp/6pk/5p1p/5P2/6PK/5bBR w -")));
    CHECK_FALSE(
        retractors::may_force_selfmate(*quick, read_position("8/8/6pp/6pk/7b/5P2/6PK/6BR w -")));
}

TEST_CASE("The quick tests let every mate and selfmate pass, whichever unit is unknown") {
    using forward::Demand;
    Dice dice(2);
    for (const Rules& rules : rules_with_quick_ones()) {
        const auto quick = QuickRules::of(rules);
        for (const Demand::Form form : {Demand::direct, Demand::self}) {
            const auto may_solve =
                form == Demand::direct ? retractors::may_mate : retractors::may_force_selfmate;
            Watch watch;
            forward::Prover prover(rules, {form}, white, nullptr, watch);
            const int rounds = 10000 * effort();
            // Selfmates are rare, so the positions wander on from the last that had a solution.
            Position last;
            int solved = 0;
            int passed = 0;
            for (int round = 0; round < rounds; round += int(solved > 0)) {
                const Position position = solved == 0 || round % 8 == 0
                                              ? crowded_position(rules, dice)
                                              : varied(rules, last, dice);
                passed += int(may_solve(*quick, position, {}));
                if (std::ranges::none_of(with_each_right(rules, position),
                                         [&](const Position& one) { return prover.solves(one); }))
                    continue;
                ++solved;
                last = position;
                CAPTURE(name_of(rules), write_fen(position), int(form));
                REQUIRE(may_solve(*quick, position, {}));
                const Colour enemy = opposite(position.to_move);
                for (const Square square : position.units(enemy) - position.royals()) {
                    Position other = position;
                    other.replace(square, Unit::of(enemy, officers[std::size_t(dice.below(4))]));
                    REQUIRE(may_solve(*quick, other, Squares::of(square)));
                }
            }
            CHECK(solved > rounds / 20);
            CHECK(passed < solved + rounds / 10);
        }
    }
}

}  // namespace
}  // namespace retroproof::testing
