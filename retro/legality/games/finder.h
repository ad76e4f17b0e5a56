// Finds a game, of any length, that ends in a given position.
#pragma once

#include "forward/rules/game.h"
#include "retro/legality/arguments/kernel.h"
#include "retro/legality/illegality_prover.h"

namespace retroproof::retro {

class Guide;

class GameFinder {
public:
    // `prover` only saves time here, and must outlive the finder.
    explicit GameFinder(IllegalityProver& prover,
                        std::size_t bytes = IllegalityProver::default_bytes)
        : prover_(prover), most_nodes_(bytes / 256 + 1000) {}

    // A game whose last position satisfies `position` and has no right for the rooks on `lost`. It
    // has been replayed by the plain rules. `work` is roughly the number of positions to expand.
    // A further call tries other plans.
    std::optional<Game> find(const Position& position, Squares lost, long work,
                             const Deadline& deadline);

private:
    class Attempt;

    IllegalityProver& prover_;
    std::size_t most_nodes_;
    Random random_;
    std::shared_ptr<Guide> loose_guide_;  // it keeps its distances
    unsigned attempts_ = 0;
};

}  // namespace retroproof::retro
