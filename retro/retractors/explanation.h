// Why a retractor has no solution: how near White comes, and what would let him succeed.
#pragma once

#include "retro/legality/reason.h"
#include "retro/retractors/problem.h"
#include "support/limits.h"

namespace retroproof::retractors {

// Some retractions, after which the forward play would work if the position were legal.
struct IllegalFinish {
    std::vector<Unmove> retractions;
    Refutation reason;  // none if it is the custom that forbids it
};

// A first retraction that only a few of Black's defeat.
struct Try {
    struct Defence {
        Unmove unmove;
        bool plays_forward = false;
    };

    Unmove unmove;
    std::vector<Defence> refutations;
    int beaten = 0;  // of Black's other retractions
};

// The problem with one of its terms changed.
struct Variant {
    enum Change : std::uint8_t { one_more_retraction, other_anticirce, no_forward_defence };

    Change change = one_more_retraction;
    Retractor problem;
    std::vector<Unmove> keys;
    bool complete = false;
};

struct Explanation {
    std::vector<Try> tries;  // the best first
    std::vector<IllegalFinish> illegal_finishes;
    bool has_all_tries = false;
    std::vector<Variant> variants;
};

// It takes ten seconds at most, and changes no verdict.
Explanation explain_failure(const Retractor& problem, const Limits& limits);

}  // namespace retroproof::retractors
