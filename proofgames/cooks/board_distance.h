// How far a board seems from the nearest of several aims. It orders a search and is not a bound.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "board/position.h"

namespace retroproof {

class BoardDistance {
public:
    static constexpr std::size_t most_aims = 32;
    // The gap to each aim, side by side, so that one instruction updates them all.
    using Gaps = std::array<std::uint16_t, most_aims>;
    using Weights = std::array<std::uint8_t, 64>;  // by square

    // Each square that differs needs a move, and one that wants a unit needs the right move.
    static int gap(const Position& position, const Position& aim) {
        const Squares wrong = position.differences(aim);
        return wrong.size() + (wrong & aim.occupied()).size();
    }

    // At least one aim, and at most `most_aims`. Its gaps count each square by its weight.
    BoardDistance(std::span<const Position> aims, const Weights& weights) : weights_(weights) {
        for (std::size_t place = 0; place < most_aims; ++place) {
            const Position& aim = aims[place % aims.size()];
            for (const Square square : aim.occupied()) {
                codes_[square][place] = code(aim, square);
                from_empty_board_[place] += 2 * weights[square];
            }
        }
    }

    Gaps gaps(const Position& position) const { return updated(from_empty_board_, {}, position); }

    // The least gap of `next`, given the `gaps` of a position that differs little from it.
    int least_gap(const Gaps& gaps, const Position& position, const Position& next) const {
        std::uint16_t least = 0xFFFF;
        for (const std::uint16_t one : updated(gaps, position, next)) least = std::min(least, one);
        return least;
    }

private:
    // 0 for an empty square.
    static std::uint8_t code(const Position& position, Square square) {
        const Unit unit = position.at(square);
        return std::uint8_t(unit.kind | unit.colours << 4 | int(unit.royal) << 6);
    }

    [[gnu::flatten]] Gaps updated(Gaps gaps, const Position& position, const Position& next) const {
        for (const Square square : position.differences(next)) {
            const std::uint16_t before = code(position, square);
            const std::uint16_t after = code(next, square);
            const std::uint16_t weight = weights_[square];
#if defined(__wasm_simd128__)
            // The compiler for the page does not find these vectors by itself.
            using Lanes [[gnu::vector_size(sizeof(Gaps)), gnu::may_alias, gnu::aligned(2)]] =
                std::int16_t;
            const Lanes wanted = *reinterpret_cast<const Lanes*>(codes_[square].data());
            const Lanes cost = ((wanted != 0) & std::int16_t(weight)) + std::int16_t(weight);
            *reinterpret_cast<Lanes*>(gaps.data()) += ((wanted == std::int16_t(before)) & cost) -
                                                      ((wanted == std::int16_t(after)) & cost);
#else
#pragma omp simd
            for (std::size_t place = 0; place < most_aims; ++place) {
                const std::uint16_t wanted = codes_[square][place];
                const std::uint16_t cost = wanted == 0 ? weight : 2 * weight;
                gaps[place] += (wanted == before ? cost : 0) - (wanted == after ? cost : 0);
            }
#endif
        }
        return gaps;
    }

    Weights weights_;
    std::array<Gaps, 64> codes_{};
    Gaps from_empty_board_{};
};

}  // namespace retroproof
