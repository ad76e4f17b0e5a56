// Plays a printed line of any kind of problem, and checks it against the stipulation. Where a move
// can be read in several ways, its annotations, the later moves and the stipulation decide.
#pragma once

#include "problem/outcome.h"
#include "problem/printed.h"

namespace retroproof {

struct Replay {
    enum Fault : std::uint8_t {
        none,
        // The print does not fit the play.
        too_many_readings,
        other_array,
        false_annotation,
        already_mated,
        cannot_castle,
        leaves_check,
        no_such_move,
        no_such_retraction,
        ambiguous_array,
        ambiguous_move,
        // Of a game, and of a cook that is a shorter one.
        wrong_length,
        misses_diagram,
        misses_earlier_diagram,
        shorter_under_exact,
        shorter_with_other_turn,
        // Of forward play.
        against_stipulation,
        after_the_end,
        stops_early,
        cannot_be_met,
        cannot_end,
        had_to_end,
        other_defence,
        // Of a retractor; `finding` has the cause.
        breaks_rule
    };

    PlayedLine line;  // as far as it could be played
    Position reached;
    bool playable = false;  // every move is possible, as annotated, and it gives one final board
    // And it meets the stipulation. In forward play, so does the play against every defence that it
    // leaves out, and a battle may stop early. Nothing if that is undecided.
    std::optional<bool> valid = false;
    Fault fault = none;
    std::size_t ply = 0;        // at fault, from 1
    std::vector<Unmove> named;  // the moves that the fault is about, each with its position
    Claim claim;                // the false annotation
    retractors::LineFinding finding;
    std::vector<std::pair<std::size_t, PrintedMove::Sign>> slips;  // by ply; they change nothing
    bool is_ambiguous = false;  // another game fits the print as well
    Setbacks setbacks;

    Status status() const {
        return !valid ? Status::undecided : *valid ? Status::as_intended : Status::refuted;
    }
};

Replay replay(const Problem& problem, const PrintedLine& printed, const Limits& limits = {});

// Does this legal game solve the problem, or make it short?
bool counts_for(const ProofGame& problem, const Game& game);

// These add the author's line, or a known cook, to the problem. A line that cannot stand as such is
// returned with its fault instead. The author's may be wrong, for the verdict to say so.
std::optional<Replay> add_solution(Problem& problem, const PrintedLine& printed,
                                   const Limits& limits);
std::optional<Replay> add_cook(Problem& problem, const PrintedLine& printed, const Limits& limits);

}  // namespace retroproof
