// Why a position cannot arise in a game, as data. `notation` puts it into words.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "retro/unmoves/unmoves.h"

namespace retroproof {

enum class Argument : std::uint8_t {
    material,
    checks,
    pawn_captures,
    victims,
    promotions,
    steady_units,
    back_rank,
    cages,
    parity,
    proof_kernel,
    backward_search,
    tempo,
    order_of_events,
    shields
};
constexpr int argument_count = 14;

// Which arguments may be used. Dropping one never makes an answer wrong, only weaker.
class ArgumentSet {
public:
    static constexpr ArgumentSet all() { return ArgumentSet((1U << argument_count) - 1); }
    static constexpr ArgumentSet none() { return ArgumentSet(0); }

    constexpr bool has(Argument argument) const { return (bits_ & bit(argument)) != 0; }
    constexpr ArgumentSet with(Argument argument) const {
        return ArgumentSet(bits_ | bit(argument));
    }
    constexpr ArgumentSet without(Argument argument) const {
        return ArgumentSet(bits_ & ~bit(argument));
    }

private:
    constexpr explicit ArgumentSet(unsigned bits) : bits_(bits) {}
    static constexpr unsigned bit(Argument argument) { return 1U << unsigned(argument); }

    unsigned bits_;
};

// What exactly fails. Each comment says what the fields of `Reason` then hold; `side` is the side
// at fault throughout.
enum class Fault : std::uint8_t {
    royal_count,        // the side has `needed` royal units
    stray_pawn,         // `units`: pawns on the first or last rank
    foreign_unit,       // `units`: such as no move brings about
    too_many_units,     // `needed` units against `available`, both sides together
    too_many_pawns,     // `needed` pawns and promoted pieces (`units`) against `available`
    rights_not_home,    // `squares`: a castling right without its king or rook
    en_passant_denied,  // the double step would open a capture that the diagram denies
    waiting_in_check,   // `units` check the side that is not to move
    impossible_check,   // no move explains the check by `units`
    no_double_step,     // no double step can have passed `squares`
    no_route,           // `units` have only `available` origins, given that `squares` never moved
    no_promotion,       // the same, where `units` would have to be promoted
    captures,           // `units` took `needed` victims, of `available`; `squares` died at home
    no_victim,          // no unit could fall to the pawn captures on `squares`
    back_rank_order,    // `units` stand in an order that the array does not give
    parity,             // the moves made so far leave the other side to move
    no_kernel,          // no `available` captures give the files and `needed` promotions
    no_ranks,           // every such set of captures fails on ranks or on its victims
    cage,               // `units` never get apart; `needed` arrangements were tried
    shut_out,           // the same, because `squares` would be shut out from home
    out_of_tempo,       // the same, because the side runs out of retractions
    retro_stalemate,    // the side has no retraction
    dead_ends,          // all `needed` retractions fail (`branches`); `units` give check
    repetition,         // this position is dealt with elsewhere in the tree
    dead_position,      // by convention, the game was over before this move
    fifty_moves         // by convention: a move after 100 plies without capture or pawn move
};

struct Branch;

struct Reason {
    Argument argument = Argument::material;
    Fault fault = Fault::royal_count;
    Colour side = white;
    Squares units;
    Squares squares;
    int needed = 0;
    int available = 0;
    std::vector<Branch> branches;  // empty where a tree was too large to keep
};

struct Branch {
    Unmove unmove;
    Reason reason;  // against `unmove.before`
};

// Nothing means "not refuted", never "legal".
using Refutation = std::optional<Reason>;

}  // namespace retroproof
