// Included before every source in the WebAssembly build. It supplies what libc++ 13 lacks of C++20,
// and has the standard headers so that they are parsed only once.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <compare>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#if !defined(__cpp_lib_ranges)
#include <range/v3/algorithm.hpp>

namespace std::ranges {
using namespace ::ranges::cpp20;
using ::ranges::shuffle;

// That of range-v3 insists on a symmetric relation.
template <class One, class Other, class Same = std::equal_to<>, class OfOne = ::ranges::identity,
          class OfOther = ::ranges::identity>
constexpr bool equal(One&& one, Other&& other, Same same = {}, OfOne of_one = {},
                     OfOther of_other = {}) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                      [&](const auto& left, const auto& right) {
                          return std::invoke(same, std::invoke(of_one, left),
                                             std::invoke(of_other, right));
                      });
}
}  // namespace std::ranges
#endif

#if !defined(__cpp_lib_bit_cast)
namespace std {
template <class To, class From>
constexpr To bit_cast(const From& from) {
    return __builtin_bit_cast(To, from);
}
}  // namespace std
#endif

#if !defined(__cpp_lib_three_way_comparison) && _LIBCPP_VERSION < 170000
namespace std {
template <class Item, size_t Size>
constexpr strong_ordering operator<=>(const array<Item, Size>& one,
                                      const array<Item, Size>& other) {
    if (one == other) return strong_ordering::equal;
    return one < other ? strong_ordering::less : strong_ordering::greater;
}
}  // namespace std
#endif

#if __clang_major__ < 15
// Where an exception lands, the compiler and the runtime share this record. The runtime has one for
// each thread, and the compiler takes it so only if it finds it declared.
extern "C" __thread unsigned long __wasm_lpad_context[3];
[[gnu::used]] inline void* landing_pad_context() { return __wasm_lpad_context; }
#endif

#if !defined(__cpp_lib_atomic_ref)
namespace std {
// WebAssembly's atomics are all of the strictest order, so plain access stands for a relaxed one.
// A 32-bit machine may tear it. The table, its only user, checks each entry that it reads.
template <class Word>
class atomic_ref {
public:
    explicit atomic_ref(Word& word) : word_(word) {}

    Word load(memory_order order = memory_order_seq_cst) const {
        if (order == memory_order_relaxed) return static_cast<volatile Word&>(word_);
        Word value;
        __atomic_load(&word_, &value, __ATOMIC_SEQ_CST);
        return value;
    }
    void store(Word value, memory_order order = memory_order_seq_cst) const {
        if (order == memory_order_relaxed)
            static_cast<volatile Word&>(word_) = value;
        else
            __atomic_store(&word_, &value, __ATOMIC_SEQ_CST);
    }

private:
    Word& word_;
};
}  // namespace std
#endif
