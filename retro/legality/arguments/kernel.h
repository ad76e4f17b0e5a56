// Proof kernels: the pawn captures and promotions that can have led to a skeleton.
#pragma once

#include <random>
#include <unordered_map>
#include <vector>

#include "retro/legality/arguments/skeleton.h"

namespace retroproof::retro {

using Random = std::minstd_rand;

// What the pawns of one side did on one file, in no order.
struct Traffic {
    std::array<std::int8_t, 2> arrivals{};  // captures onto it: from the left, from the right
    std::int8_t fallen = 0;                 // taken here by enemy pawns
    std::int8_t promoted = 0;               // beyond those in the skeleton
    std::int8_t idle = 0;                   // 1 if its own pawn fell to a piece
};
inline int arrivals(const Traffic& traffic) { return traffic.arrivals[0] + traffic.arrivals[1]; }
using Kernel = std::array<std::array<Traffic, 2>, 8>;  // by file and side

// One capture taken back. The indices are places in the two columns, once the captor is lifted.
struct Uncapture {
    int file = 0;
    int index = 0;
    int rank = 0;
    int from_file = 0;
    int from_index = 0;
    bool takes_pawn = false;
};

// A kernel whose captures have an order and ranks, the last capture first.
struct CaptureOrder {
    Kernel kernel;
    std::vector<Uncapture> uncaptures;
};

enum class Outcome : std::uint8_t { found, impossible, gave_up };

// Both searches count `nodes` down, and give up at zero. `random` varies their choices.
Outcome find_capture_order(const Skeleton& skeleton, long nodes, Random& random,
                           CaptureOrder& capture_order);
// Without `random` it gives no order, and is much quicker to find that there is none.
Outcome order_captures(const Skeleton& skeleton, long& nodes, Random* random,
                       CaptureOrder& capture_order);

// Is it proven that the captures on some wing have no order? `known` holds what earlier calls with
// this skeleton have found.
using WingOutcomes = std::unordered_map<Key, Outcome, KeyHash>;
bool fails_on_a_wing(const Skeleton& skeleton, const Kernel& kernel, long& nodes,
                     WingOutcomes& known);

// Takes pawns back, as little as possible, until `rank` is free between `column[index - 1]` and
// `column[index]`. False if they cannot go.
bool make_room(const Skeleton& skeleton, int file, Column& column, int index, int rank);
// The columns of `skeleton` with the promotions of `kernel`.
std::array<Column, 8> columns_of(const Skeleton& skeleton, const Kernel& kernel);

// `gave_up` is set if more nodes might still refute it.
Refutation refute_by_kernel(const Origins& origins, long nodes, bool& gave_up);

}  // namespace retroproof::retro
