// Decides and counts the turns of a course. It prunes nothing: its only savings are a table, the
// order of moves, and that a mate must be a check.
#pragma once

#include <cstdint>
#include <vector>

#include "forward/stipulations/course.h"
#include "support/table.h"
#include "support/watch.h"

namespace retroproof::forward {

// For one thread; provers of one problem may share the table. Once the watch has expired, answers
// mean nothing. `rules`, `table` and `watch` must outlive the prover.
class Prover {
public:
    // Without a table, help play in turns holds only in exactly its length.
    Prover(const Rules& rules, const Demand& demand, Colour starter, Table* table, Watch& watch)
        : course_(rules, demand, starter),
          table_(table),
          watch_(watch),
          killers_(demand.length + 1) {}

    Course& course() { return course_; }
    bool expired() const { return watch_.expired(); }
    std::uint64_t nodes() const { return nodes_; }

    // The attacker then tries only the moves that leave so few replies. What holds is still proven,
    // but nothing is refuted, so no other prover may share the table.
    void keep_to_forcing_moves(int most_replies) { most_replies_ = most_replies; }

    // Can the stipulation be met from here, in the moves that are left or fewer?
    bool holds(const Position& position, Turn turn);
    bool holds(const Option& option) { return holds(option.position, option.turn); }
    bool solves(const Position& position) { return holds(position, course_.first_turn()); }
    // The lines of exactly the length that is left, in help and series play. Where the idle side
    // resists, its branches together count as the richest of them, and a fork counts once.
    std::uint64_t count(const Position& position, Turn turn);
    // Adds the solutions that begin with `line` and go on from `at`, until `out` has `most`. In
    // battle play that is one: the quickest attack against the longest defence.
    void list(Line line, const Option& at, std::size_t most, std::vector<Line>& out);
    // One line of each solution, or of each key.
    std::vector<Line> solutions(const Position& position, std::size_t most);

private:
    static bool ends_early(Turn turn, const Option& option);
    std::uint64_t recall(const Key& key) const {
        return table_ ? table_->find(key).value_or(0) : 0;
    }
    int needs(Option option);
    bool expand(const Position& position, Turn turn);
    // Adds them to `options_`, and returns the place of the first.
    std::size_t list_options(const Position& position, Turn turn);
    bool has_option_in_series(const Position& position, Turn turn);
    bool is_forcing(const Option& option) const;
    bool withstands_all(const Position& position, Turn turn);
    bool withstands_parries(const Position& position, Turn turn);

    Course course_;
    Table* table_;
    Watch& watch_;
    std::vector<Move> killers_;    // by moves left: the last defence that worked
    std::vector<Option> options_;  // of all the turns of a series that are being searched
    std::optional<int> most_replies_;
    std::uint64_t nodes_ = 0;
};

}  // namespace retroproof::forward
