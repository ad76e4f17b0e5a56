// A position: a board and the state that no diagram shows. A value, copied rather than unmade.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include <bit>
#include "board/key.h"
#include "board/squares.h"
#include "board/unit.h"

namespace retroproof {

// A captured unit that waits for the next move to be reborn.
struct Pending {
    Unit unit;
    Square square = no_square;

    bool operator==(const Pending&) const = default;
};

// The step that a pawn has just made past `Position::en_passant`.
enum class LongStep : std::uint8_t {
    straight,
    triple,  // it passed the square behind that one too
    to_lower_file,
    to_higher_file,
    backward  // of a reverse pawn
};

class Position {
public:
    // Bytes for whatever a condition must remember. The rules share them out.
    using Slots = std::array<std::uint8_t, 48>;

    Squares occupied() const { return sides_[white] | sides_[black]; }
    // What `side` may move: neutrals count for both sides.
    Squares units(Colour side) const { return sides_[side]; }
    Squares units(Kind kind) const {
        Squares found = Squares::all();
        for (int bit = 0; bit < planes; ++bit)
            found &= ((kind >> bit) & 1) != 0 ? planes_[bit] : ~planes_[bit];
        return found;
    }
    Squares units(Colour side, Kind kind) const { return units(side) & units(kind); }
    Squares neutrals() const { return sides_[white] & sides_[black]; }
    Squares royals() const { return royals_; }
    Squares royals(Colour side) const { return royals_ & sides_[side]; }

    // The units on the second of two boards that share their squares, as in Alice chess.
    Squares mirrored() const { return mirrored_; }
    Squares on_board_of(Square square) const {
        return mirrored_.contains(square) ? mirrored_ : occupied() - mirrored_;
    }

    Kind kind_at(Square square) const {
        unsigned kind = 0;
        for (int bit = 0; bit < planes; ++bit)
            kind |= unsigned(planes_[bit].contains(square)) << bit;
        return Kind(kind);
    }
    // A call would hand its three bytes over through memory, which stalls.
    [[gnu::always_inline]] Unit at(Square square) const {
        const unsigned colours = unsigned(sides_[white].contains(square)) |
                                 unsigned(sides_[black].contains(square)) << 1;
        return {kind_at(square), std::uint8_t(colours), royals_.contains(square)};
    }

    // These change the board alone, never the rights.
    void put(Square square, Unit unit) {
        assert(!occupied().contains(square));
        const auto mark = [&](Squares& set, unsigned bit) {
            set |= Squares(std::uint64_t(bit & 1) << square);
        };
        for (int bit = 0; bit < planes; ++bit) mark(planes_[bit], unit.kind >> bit);
        mark(sides_[white], unit.colours);
        mark(sides_[black], unit.colours >> 1);
        mark(royals_, unsigned(unit.royal));
    }
    void clear(Squares squares) {
        for (Squares& set : sides_) set -= squares;
        for (Squares& set : planes_) set -= squares;
        royals_ -= squares;
        mirrored_ -= squares;
    }
    void clear(Square square) { clear(Squares::of(square)); }
    // Whatever stood on `to` is gone.
    [[gnu::always_inline]] void shift(Square from, Square to) {
        const std::uint64_t kept = ~(Squares::of(from) | to).bits();
        const auto carry = [&](Squares& set) {
            set = Squares((set.bits() & kept) | ((set.bits() >> from) & 1) << to);
        };
        for (Squares& set : sides_) carry(set);
        for (Squares& set : planes_) carry(set);
        carry(royals_);
        carry(mirrored_);
    }
    // The new unit is on the board of the old one.
    void replace(Square square, Unit unit) {
        const Squares mirrored = mirrored_;
        clear(square);
        put(square, unit);
        mirrored_ = mirrored;
    }
    // Moves the units on `squares` all at once, each to its `image`, which is one of them or empty.
    template <class Image>
    void rearrange(Squares squares, const Image& image) {
        const Position former = *this;
        clear(squares);
        for (const Square from : squares& former.occupied()) {
            put(image(from), former.at(from));
            if (former.mirrored_.contains(from)) mirrored_ |= image(from);
        }
    }
    // Passes the units on `squares` to the other board.
    void transfer(Squares squares) { mirrored_ ^= squares & occupied(); }
    // Neutrals stay neutral.
    void recolour(Squares squares) {
        const Squares changed = squares & (sides_[white] ^ sides_[black]);
        for (Squares& set : sides_) set ^= changed;
    }

    // The squares on which the two boards differ in kind (an empty square has `no_kind`).
    Squares kind_differences(const Position& other) const {
        Squares found;
        for (int bit = 0; bit < planes; ++bit) found |= planes_[bit] ^ other.planes_[bit];
        return found;
    }
    // The squares on which the two boards differ in any way.
    Squares differences(const Position& other) const {
        return kind_differences(other) | (sides_[white] ^ other.sides_[white]) |
               (sides_[black] ^ other.sides_[black]) | (royals_ ^ other.royals_) |
               (mirrored_ ^ other.mirrored_);
    }
    bool same_board(const Position& other) const { return differences(other).empty(); }

    // `tag` tells apart entries for one position, such as the plies left.
    Key board_key(std::uint64_t tag = 0) const {
        return with_boards(
            key_of<8>({sides_[0].bits(), sides_[1].bits(), planes_[0].bits(), planes_[1].bits(),
                       planes_[2].bits(), planes_[3].bits(), royals_.bits(), tag}));
    }
    Key key(std::uint64_t tag = 0) const {
        const std::uint64_t hidden =
            unsigned(to_move) | unsigned(en_passant) << 1 | unsigned(pending.square) << 8 |
            unsigned(pending.unit.kind) << 16 | unsigned(pending.unit.colours) << 20 |
            unsigned(pending.unit.royal) << 22 | unsigned(long_step) << 23 |
            std::uint64_t(displaced_passer ^ no_square) << 26;
        const Key key = with_boards(key_of<10>(
            {sides_[0].bits(), sides_[1].bits(), planes_[0].bits(), planes_[1].bits(),
             planes_[2].bits(), planes_[3].bits(), royals_.bits(), tag, castling.bits(), hidden}));
        const auto words = std::bit_cast<std::array<std::uint64_t, 6>>(slots);
        if ((words[0] | words[1] | words[2] | words[3] | words[4] | words[5]) == 0) return key;
        return key_of<8>(
            {key.low, key.high, words[0], words[1], words[2], words[3], words[4], words[5]});
    }

    // What a diagram shows, and the turn.
    Position without_hidden_state() const {
        Position bare = *this;
        bare.castling = {};
        bare.close_en_passant();
        bare.pending = {};
        bare.slots = {};
        return bare;
    }
    // As if it were the turn of `side`.
    Position with_turn(Colour side) const {
        Position turned = *this;
        if (side != to_move) turned.close_en_passant();
        turned.to_move = side;
        return turned;
    }
    void close_en_passant() {
        en_passant = displaced_passer = no_square;
        long_step = LongStep::straight;
    }
    // Where the pawn stands that can be taken en passant.
    Square en_passant_victim() const {
        return displaced_passer == no_square ? long_step_arrival() : displaced_passer;
    }
    Square long_step_arrival() const {
        const int files = long_step == LongStep::to_lower_file    ? -1
                          : long_step == LongStep::to_higher_file ? 1
                                                                  : 0;
        return shifted(en_passant, files,
                       (to_move == white) == (long_step == LongStep::backward) ? 1 : -1);
    }

    bool operator==(const Position&) const = default;

    Squares castling;               // the kings and rooks that still have their right
    Square en_passant = no_square;  // the square that the last move's double step passed over
    LongStep long_step = LongStep::straight;
    Square displaced_passer = no_square;  // where an effect has put the pawn that made that step
    Colour to_move = white;
    Pending pending;
    Slots slots{};

private:
    Key with_boards(const Key& key) const {
        return mirrored_.empty() ? key : key_of<4>({key.low, key.high, mirrored_.bits(), 0});
    }
    static constexpr int planes = 4;

    std::array<Squares, 2> sides_{};
    std::array<Squares, planes> planes_{};  // bit n of each square's `Kind`
    Squares royals_;
    Squares mirrored_;
};

}  // namespace retroproof
