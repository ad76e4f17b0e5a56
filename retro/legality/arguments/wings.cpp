// One wing may be at fault whatever happens on the other. So if no pawn has captured out of a wing,
// that is also tried alone: a pawn that came into it is gone once that capture is taken back, and
// the other captures take whatever is wanted. The same wing recurs in many sets.
#include "retro/legality/arguments/capture_order.h"

namespace retroproof::retro {
namespace {

// The most lost pieces of `side` that the captures onto `files` can have taken.
int most_taken(const Skeleton& skeleton, const Kernel& kernel, Colour side, Squares files) {
    int captures = 0;
    Squares sites;
    for (int file = 0; file < 8; ++file) {
        const int count = arrivals(kernel[file][opposite(side)]) - kernel[file][side].fallen;
        if (count == 0 || !files.meets(Squares::file(file))) continue;
        captures += count;
        sites |= Squares::file(file);
    }
    return std::min(
        captures, int(std::ranges::count_if(skeleton.sides[side].lost_pieces,
                                            [&](Squares ground) { return ground.meets(sites); })));
}

// The wings out of which no capture leads, the narrow ones first.
boost::container::static_vector<Squares, 14> closed_wings(const Kernel& kernel) {
    const auto comes_from = [&](int file, int hand) {
        return kernel[file][white].arrivals[hand] + kernel[file][black].arrivals[hand] > 0;
    };
    boost::container::static_vector<Squares, 14> wings;
    Squares left = Squares::file(0);
    Squares right = Squares::file(7);
    for (int width = 2; width < 8; ++width) {
        left |= Squares::file(width - 1);
        right |= Squares::file(8 - width);
        if (!comes_from(width, 0)) wings.push_back(left);
        if (!comes_from(7 - width, 1)) wings.push_back(right);
    }
    return wings;
}

// Tries the captures onto `files`, with no other pawns on the board.
Outcome order_wing(const Skeleton& skeleton, CaptureState state, Squares files, long& nodes,
                   WingOutcomes& known) {
    state.files = files;
    std::array<int, 2> needed = pieces_needed(skeleton, state.left);
    for (const Colour side : {white, black})
        needed[side] = std::max(0, needed[side] - most_taken(skeleton, state.left, side, ~files));
    for (int file = 0; file < 8; ++file) {
        if (files.meets(Squares::file(file))) continue;
        state.columns[file].clear();
        state.left[file] = {};
    }
    const Key key = state_key(state) ^
                    key_of<2>({files.bits(), std::uint64_t(16 * needed[white] + needed[black])});
    if (const auto met = known.find(key); met != known.end()) return met->second;
    const Outcome outcome = has_order(skeleton, state, needed, nodes);
    if (outcome != Outcome::gave_up) known[key] = outcome;
    return outcome;
}

}  // namespace

bool fails_on_a_wing(const Skeleton& skeleton, const Kernel& kernel, long& nodes,
                     WingOutcomes& known) {
    const CaptureState start{columns_of(skeleton, kernel), kernel};
    return std::ranges::any_of(closed_wings(kernel), [&](Squares files) {
        return order_wing(skeleton, start, files, nodes, known) == Outcome::impossible;
    });
}

}  // namespace retroproof::retro
