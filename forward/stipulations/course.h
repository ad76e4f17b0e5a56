// The course of play under a stipulation: whose turn it is, which moves it allows, and what they
// lead to. Searching, counting, printing and replaying all go by it.
#pragma once

#include <cstdint>
#include <utility>

#include "forward/rules/rules.h"
#include "forward/stipulations/demand.h"

namespace retroproof::forward {

struct Turn {
    enum Role : std::uint8_t {
        lead,        // the attacker's or the series side's move; `left` includes it
        reply,       // the defender's; `left` is what the attacker has after it, in direct play
        parry,       // the idle side answers a check
        anti_parry,  // or lifts an auto-check
        help,  // `left` counts plies; the last ply of every series but a direct one is here too
        won,
        lost
    };
    Role role = lost;
    int left = 0;
};

// A move, and where play stands after it. In a series, the idle side's pass is already made.
struct Option {
    Move move;
    Position position;
    Turn turn;
};

// A move of a line, with all that is needed to print it.
struct Ply {
    Position before;
    Move move;
    Turn turn;  // in which it is played
};
using Line = std::vector<Ply>;

// For one thread. `rules` must outlive it.
class Course {
public:
    Course(const Rules& rules, const Demand& demand, Colour starter);

    const Rules& rules() const { return rules_; }
    const Demand& demand() const { return demand_; }
    // May a turn have several moves? Each is then an option of its own.
    bool has_long_turns() const { return has_long_turns_; }
    Turn first_turn() const {
        return {demand_.step() == 2 ? Turn::help : Turn::lead, demand_.length};
    }
    // The least `left` that the same turn can have in a shorter solution.
    int shortest(Turn turn) const;

    // Must every option work, and there be one, rather than any one?
    bool resists(const Position& position, Turn turn);
    // Is a demand on the position itself broken? In reflex play the attacker must not be able to
    // end the game, and at the fork of reciprocal play the side to move must be.
    bool bars(const Position& position, Turn turn);
    // Does the turn ask only for a move that ends the game?
    bool is_finish(Turn turn) const;
    bool is_fork(Turn turn) const {
        return demand_.form == Demand::reciprocal && turn.role == Turn::help && turn.left == 2;
    }
    bool can_end(const Position& position);
    // Has the side to move a move, and only such as end the game?
    bool must_end(const Position& position);
    // Can it bring the other side to that?
    bool can_force_end(const Position& position);

    // Calls `visit(option)` until it returns false, and then returns false too. An option that is
    // against the stipulation leads to `Turn::lost`.
    bool for_each_option(const Position& position, Turn turn,
                         FunctionRef<bool(const Option&)> visit);
    // The option for a move that is legal in the ordinary way and leads to `played`.
    Option follow(const Position& before, const Move& move, const Position& played, Turn turn);

    // Has castling been tried since the last call? If not, fewer rights give the same answers.
    bool take_castled() { return std::exchange(castled_, false); }
    // Retro-strategy: only the rights within one of these sets can exist together, so whoever
    // castles first takes away those that do not go with his. Empty for ordinary play.
    void set_alternatives(std::vector<Squares> rights) { alternatives_ = std::move(rights); }

private:
    // `next`, or after castling that position with the rights that are left.
    Position after(const Move& move, Position next);
    template <class Test>
    bool has_move_to(const Position& position, const Test& test, MoveSet moves = {});
    // Are the rules and the units the usual ones, with one king for `side`?
    bool has_plain_king(const Position& position, Colour side) const {
        return is_orthodox_ && position.neutrals().empty() &&
               position.royals() == position.units(king) && position.royals(side).size() == 1;
    }
    bool is_plain(const Position& position) const {
        return has_plain_king(position, white) && position.royals(black).size() == 1;
    }
    bool has_orthodox_mate(const Position& position);
    bool has_orthodox_selfmate(const Position& position);
    bool is_stuck(const Position& position, MoveSet moves);
    bool is_stalemated(const Position& position);
    bool is_reached(const Position& before, const Move& move, const Position& position);
    Turn after_battle_move(const Position& before, const Move& move, const Position& next,
                           Turn turn);
    bool for_each_auto_check(const Position& position,
                             FunctionRef<bool(const Move&, const Position&)> visit) const;
    bool for_each_anti_parry(const Position& position, Turn turn,
                             FunctionRef<bool(const Option&)> visit);

    const Rules& rules_;
    Rules reckless_;  // without check
    Demand demand_;
    Colour starter_;
    bool has_long_turns_;
    bool is_orthodox_;
    MoveSet escape_{Squares(), Squares()};  // from the last stalemate that was none
    bool castled_ = false;
    std::vector<Squares> alternatives_;
};

// The test may come before that for check, so it also sees positions that are not legal.
template <class Test>
bool Course::has_move_to(const Position& position, const Test& test, MoveSet moves) {
    return !rules_.for_each_successor(
        position, moves,
        [&](const Move& move, const Position& next) {
            return move.type == Move::castling ? test(after(move, next)) : test(next);
        },
        [](const Move&, const Position&) { return false; });
}

// The position with the other side to move, after a pass.
Position passed(Position position);

}  // namespace retroproof::forward
