// The retractions that threads are searching just now. A thread that comes to one of them does its
// other work first, and by then the answer is in the table. So several can share one question.
// A claim that is lost or mistaken costs time and changes no answer.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "board/key.h"

namespace retroproof::retractors {

class Claims {
public:
    // Holds for as long as it lives, unless another came first.
    class Claim {
    public:
        Claim(Claims& claims, const Key& key) : slot_(claims.slots_[key.low % size]) {
            std::uint64_t holder = 0;
            holds_slot_ = slot_.compare_exchange_strong(holder, key.high);
            is_first_ = holds_slot_ || holder != key.high;
        }
        Claim(const Claim&) = delete;
        Claim& operator=(const Claim&) = delete;
        ~Claim() {
            if (holds_slot_) slot_ = 0;
        }

        bool is_first() const { return is_first_; }

    private:
        std::atomic<std::uint64_t>& slot_;
        bool holds_slot_;
        bool is_first_;
    };

private:
    static constexpr std::size_t size = 4096;

    std::array<std::atomic<std::uint64_t>, size> slots_{};
};

}  // namespace retroproof::retractors
