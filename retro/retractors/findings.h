// What the searches of all threads have found out. Entries may be lost, but never mixed up.
#pragma once

#include <bit>
#include <mutex>
#include <vector>

#include "board/position.h"
#include "retro/retractors/claims.h"
#include "support/table.h"

namespace retroproof::retractors {

struct Finding {
    // White's, if he wins, and else the breadth of the refutation. Where Black is to retract, the
    // defence that is being tried.
    std::uint32_t choice = 0;
    std::uint8_t length = 0;  // the retractions that he needs; 0 if he does not win
    std::uint8_t depth = 0;   // the retractions that he had
    std::uint8_t work = 0;    // the budget or the effort with which the search ran
    bool is_firm = false;     // true whichever way the doubts about legality go
};

class Findings {
public:
    // With no bytes, nothing is kept.
    explicit Findings(std::size_t bytes) : most_legal_(bytes / 1024) {
        if (bytes > 0) table_.emplace(bytes);
    }

    std::optional<Finding> find(const Key& key) const {
        const auto word = table_ ? table_->find(key) : std::nullopt;
        return word ? std::optional(std::bit_cast<Finding>(*word)) : std::nullopt;
    }
    // Its worth is roughly what it would cost to find again.
    void store(const Key& key, const Finding& found) {
        if (table_ && (found.is_firm || !find(key).value_or(found).is_firm))
            table_->store(key, std::bit_cast<std::uint64_t>(found),
                          4 * found.length + found.work + (found.is_firm ? 4 : 1) * found.depth);
    }

    // Games are costly, so the positions of each are passed on to the other threads.
    void share_legal(const std::vector<Position>& positions) {
        const std::scoped_lock lock(mutex_);
        if (legal_.size() < most_legal_)
            legal_.insert(legal_.end(), positions.begin(), positions.end());
    }
    // Those shared after the first `seen`.
    std::vector<Position> legal_since(std::size_t seen) const {
        const std::scoped_lock lock(mutex_);
        return {legal_.begin() + long(seen), legal_.end()};
    }

    Claims& claims() { return claims_; }

private:
    Claims claims_;
    std::optional<Table> table_;
    std::size_t most_legal_;
    std::vector<Position> legal_;
    mutable std::mutex mutex_;
};

}  // namespace retroproof::retractors
