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
        castling,  // `to` is the rook's square, so that Chess960 needs no second form
        swap       // the units on `from` and `to` change places
    };
    static constexpr int most_choices = 4;

    Square from = no_square;
    Square to = no_square;
    Kind promotion = no_kind;
    Type type = plain;
    // The options taken where a side effect offers several (the promotion of a reborn pawn), in
    // the order in which the effects ask.
    std::array<std::uint8_t, most_choices> choices{};

    // Where the moving unit lands: for castling, the king.
    constexpr Square arrival() const {
        return type == castling ? square_at(to > from ? 6 : 2, rank_of(from)) : to;
    }
    constexpr Square rook_arrival() const { return square_at(to > from ? 5 : 3, rank_of(from)); }
    constexpr bool may_capture() const { return type < castling; }
    // Where the victim stands, if the move has one.
    constexpr Square victim_square() const {
        return type == en_passant ? square_at(file_of(to), rank_of(from)) : to;
    }

    // The squares on which it may be taken en passant.
    Squares passed() const { return type == double_step ? between(from, to) : Squares(); }

    bool operator==(const Move&) const = default;
    auto operator<=>(const Move&) const = default;
};

}  // namespace retroproof
