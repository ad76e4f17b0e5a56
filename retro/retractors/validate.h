// The test of a retractor: its keys, the play after them, and how far all that is proven.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "retro/retractors/explanation.h"
#include "retro/retractors/forcing_play.h"
#include "retro/retractors/line_check.h"
#include "support/limits.h"

namespace retroproof::retractors {

// What is known about one retraction. Lengths count White's retractions from there on.
struct Answer {
    std::size_t ply = 0;  // how many retractions of the line come before it
    Unmove unmove;
    int length = 0;                // of White's shortest proven win; 0 if there is none
    int refuted_to = 0;            // this many retractions are proven too few
    int depth = 0;                 // White has this many
    std::optional<Solution> line;  // from the diagram, if he wins and there was time to find it
    std::vector<Position> doubts;  // he would win, or win sooner, if these went his way
    std::vector<Answer> defences;  // Black's other retractions further along `line`, if asked for

    bool wins() const { return length > 0; }
    bool is_refuted() const { return refuted_to == depth; }
};

// One line, with Black's other retractions and White's.
struct LineReport {
    enum Status : std::uint8_t { proven, open, refuted };

    Solution line;
    bool is_intended = false;
    std::optional<LineFinding> finding;  // empty if there was no time
    Status status = open;
    std::vector<Answer> defences;
    std::optional<Answer> ending;  // the line's last retraction, unless it is proven
    std::vector<Answer> duals;     // those that win
    bool duals_complete = false;
    int duals_depth = 0;  // unless complete: no other dual needs only this many retractions

    // Does it fail even if Black does not deviate? A line may stop short of the forward play.
    bool has_fault() const {
        return finding && finding->fault != LineFinding::none &&
               finding->fault != LineFinding::no_forward_play;
    }
};

// No first retraction that is still open wins by this class of play in so many retractions.
struct Exclusion {
    ForcingPlay play;
    int depth = 0;
};

struct Result {
    std::vector<Answer> keys;
    std::vector<Answer> open;  // first retractions that are neither proven nor refuted
    std::uint64_t count = 0;   // of the keys, and in help play of the whole lines
    bool count_is_exact = false;
    std::vector<Solution> solutions;  // in help play: the lines that were found
    std::vector<Position> doubts;     // and the undecided positions from which more would start
    // Every first retraction is decided, the least length of every key, and the count.
    bool complete = false;
    bool is_illegal = false;       // the diagram is refuted at a glance
    int cook_depth = 0;            // `keys` has all that need at most this many retractions
    std::vector<Exclusion> hunts;  // beyond that depth, and each beyond those of wider classes
    std::vector<LineReport> lines;
    // For s# and =: would the keys differ if Black defended by a mate? Empty if not examined.
    std::optional<bool> reading_matters;
    std::optional<Explanation> explanation;  // if there is no key, and it was asked for
    bool ran_out_of_memory = false;
    std::uint64_t nodes = 0;

    // One line, or in help play each solution that begins with the key.
    std::vector<const Solution*> lines_after(const Answer& key) const;
};

struct RetractorOptions {
    bool keys_only = false;  // no lines, defences or duals
    int tree_levels = 1;     // of defences: 1 for those along the main line alone
    bool uses_table = true;
    double first_slice = 0.25;  // the seconds for which a question is searched at its first turn
    // Called once, with the keys so far, if there are too many solutions and the search goes on.
    std::function<void(const Result&)> on_cook;
};

// Needs `Unmover::supports(problem.rules)`.
Result validate(const Retractor& problem, const Limits& limits,
                const RetractorOptions& options = {});

}  // namespace retroproof::retractors
