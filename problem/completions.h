// The boards that a diagram with unknown units stands for, as in "add a unit" or "colour the
// units".
#pragma once

#include "proofgames/problem.h"
#include "retro/legality/query.h"

namespace retroproof {

struct Completions {
    std::vector<Position> boards;  // that the quick arguments do not refute
    std::uint64_t refuted = 0;
    bool are_all = true;  // or else time or room ran out, or kings are mortal
};

// Of the query's board. Each has one king a side. Unknown units are of the array's kinds.
Completions completions_of(const LegalityQuery& query, const Unknowns& unknown,
                           const Deadline& deadline);

}  // namespace retroproof
