// A set of captures of which some have been taken back.
#pragma once

#include "retro/legality/arguments/kernel.h"

namespace retroproof::retro {

struct CaptureState {
    std::array<Column, 8> columns;
    Kernel left;                      // the captures still to take back
    Squares files = Squares::all();   // the others are left out
    std::array<unsigned, 2> taken{};  // the lost pieces of each side that can have been taken
};

Key state_key(const CaptureState& state);

// How many of each side's lost pieces must be among the victims.
std::array<int, 2> pieces_needed(const Skeleton& skeleton, const Kernel& kernel);

// Can the captures that are left be taken back? It counts `nodes` down, and gives up at zero.
Outcome has_order(const Skeleton& skeleton, const CaptureState& state,
                  std::array<int, 2> pieces_needed, long& nodes);

}  // namespace retroproof::retro
