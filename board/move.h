// A move, with every choice that it involves.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "board/geometry.h"
#include "board/unit.h"

namespace retroproof {

// Where castling can bring a king, and where a rook.
constexpr Squares castled_king_squares = Squares::of({c1, g1, c8, g8});
constexpr Squares castled_rook_squares = Squares::of({d1, f1, d8, f8});

struct alignas(8) Move {
    enum Type : std::uint8_t {
        plain,
        double_step,  // or a longer one, of a real pawn moving as a pawn: open to en passant
        en_passant,
        onward,    // it captures on `via`, and goes on to `to`, which may be `from`
        castling,  // `to` is the rook's square, so that Chess960 needs no second form
        swap,      // the units on `from` and `to` change places
        special    // a condition's own move, which captures nothing; `from` may be `to`
    };
    static constexpr std::uint32_t most_choices = 1U << 24;

    Square from = no_square;
    Square to = no_square;
    Kind promotion = no_kind;
    Type type = plain;
    // A third square: that of a partner, or of a victim who is not where `victim_square` would
    // guess.
    Square via : 8 = no_square;
    // The options taken where side effects offer several (the promotion of a reborn pawn), as the
    // digits of one number. The first to be asked is the lowest.
    std::uint32_t choices : 24 = 0;

    // Nothing moves. It is made by some unit of the side, for the kernel's sake.
    static constexpr Move pass(Square square) { return {square, square, no_kind, special}; }
    // White turns the board round and takes over the other side.
    static constexpr Move role_exchange(Square king_square) {
        return {king_square, king_square, no_kind, special, king_square};
    }
    constexpr bool exchanges_roles() const { return type == special && via == from && to == from; }

    // Where the moving unit lands: for castling, the king.
    constexpr Square arrival() const {
        return type == castling ? square_at(to > from ? 6 : 2, rank_of(from)) : to;
    }
    constexpr Square rook_arrival() const { return square_at(to > from ? 5 : 3, rank_of(from)); }
    constexpr bool may_capture() const { return type < castling; }
    // Where the victim stands, if the move has one.
    constexpr Square victim_square() const {
        if (type != en_passant && type != onward) return to;
        return via == no_square ? square_at(file_of(to), rank_of(from)) : via;
    }

    // The squares on which it may be taken en passant.
    Squares passed() const { return type == double_step ? between(from, to) : Squares(); }

    bool operator==(const Move&) const = default;
    auto operator<=>(const Move& other) const { return order() <=> other.order(); }

private:
    constexpr std::uint64_t order() const {
        return std::uint64_t(from << 24 | to << 16 | promotion << 8 | type) << 32 |
               std::uint64_t(via) << 24 | choices;
    }
};

}  // namespace retroproof
