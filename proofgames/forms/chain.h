// A game through several diagrams is searched one stage at a time, each by the usual engines.
//
// A diagram does not show the rights or what else the rules remember. So the games of a stage are
// grouped by the whole position in which they end, and the next stage is searched from each.
#pragma once

#include "proofgames/verify.h"

namespace retroproof {

// As `verify`, but without checkpoints. Every length is exact.
Report search_chain(const ProofGame& problem, const Settings& settings);

}  // namespace retroproof
