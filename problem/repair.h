// Searches the games near a cooked one for those that are sound.
//
// Other play to the middle of a game is other play to its end. So a version is built move by move,
// and a beginning that is not unique is given up with all that could follow it. Those beginnings
// come first that are far on, have cost few edits, and leave the rest of the game playable.
//
// Example: in 1.e4 e6 2.d4 Bb4+ 3.c3 Bxc3+, White's first two moves can change places. With 2.d3
// that is still so. With 2.e5 or 1.d3 it is not, and the search goes on from there.
#pragma once

#include "problem/outcome.h"
#include "support/function_ref.h"

namespace retroproof {

// What every version must keep.
struct Theme {
    std::vector<std::size_t>
        plies;  // from 0: the unit's kind, its arrival, its victim, its effects
    std::vector<Constraint> fates;
};

struct Version {
    ProofGame problem;  // which `solve` has found sound
    int edits = 0;      // moves that were changed, played earlier, added or dropped
};

struct Repairs {
    std::vector<Version> versions;  // the nearest first
    std::uint64_t tried = 0;        // beginnings
    std::uint64_t searched = 0;     // of those, the ones that no known cook has refuted
};

// Ends at the deadline, or when it has `most` versions and sees no nearer one. Throws Unsupported.
Repairs repair(const ProofGame& problem, const Theme& theme, const Limits& limits,
               std::size_t most);

}  // namespace retroproof
