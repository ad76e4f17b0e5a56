// Rows of 64 small numbers, compared at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace retroproof {

using ByteRow = std::array<std::uint8_t, 64>;

// Bit n is set if entry n is at most `limit`.
inline std::uint64_t entries_at_most(const ByteRow& row, int limit) {
    if (limit < 0) return 0;
    limit = std::min(limit, 255);
    std::uint64_t bits = 0;
#if defined(__AVX2__)
    const __m256i limits = _mm256_set1_epi8(char(limit));
    for (int first = 0; first < 64; first += 32) {
        const __m256i some = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&row[first]));
        const int low =
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(some, limits), some));
        bits |= std::uint64_t(std::uint32_t(low)) << first;
    }
#elif defined(__wasm_simd128__)
    const v128_t limits = wasm_u8x16_splat(std::uint8_t(limit));
    for (int first = 0; first < 64; first += 16)
        bits |=
            std::uint64_t(wasm_i8x16_bitmask(wasm_u8x16_le(wasm_v128_load(&row[first]), limits)))
            << first;
#else
    for (int entry = 0; entry < 64; ++entry) bits |= std::uint64_t(row[entry] <= limit) << entry;
#endif
    return bits;
}

}  // namespace retroproof
