#include "support/table.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <new>
#include "support/memory_cap.h"

namespace retroproof {
namespace {

constexpr std::size_t first_size = 512;
constexpr std::uint64_t sample = 64;

#if defined(__wasm__)
// WebAssembly has no fresh pages, so buckets are cleared as they come into use.
constexpr bool comes_cleared = false;
void* reserve(std::size_t bytes, std::size_t bucket) { return std::aligned_alloc(bucket, bytes); }
void release(void* memory, std::size_t /*bytes*/) { std::free(memory); }
#else
// Fresh pages read as zero, which is an empty bucket.
constexpr bool comes_cleared = true;
void* reserve(std::size_t bytes, [[maybe_unused]] std::size_t bucket) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return nullptr;  // NOLINT(performance-no-int-to-ptr)
#if defined(MADV_HUGEPAGE)
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (bytes > huge_page)
        madvise(static_cast<char*>(memory) + huge_page, bytes - huge_page, MADV_HUGEPAGE);
#endif
    return memory;
}
void release(void* memory, std::size_t bytes) { munmap(memory, bytes); }
#endif

}  // namespace

Table::Table(std::size_t bytes)
    : capacity_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Bucket), 1))) {
    // If the system refuses, a smaller table will do.
    for (; capacity_ > 0; capacity_ /= 2) {
        buckets_ = static_cast<Bucket*>(reserve(capacity_ * sizeof(Bucket), sizeof(Bucket)));
        if (buckets_ == nullptr) continue;
        size_ = std::min(capacity_, first_size);
        if (!comes_cleared) std::fill_n(buckets_, size_.load(), Bucket{});
        return;
    }
    throw std::bad_alloc();
}

Table::~Table() {
    release(buckets_, capacity_ * sizeof(Bucket));
    refund_memory((size_ - std::min(capacity_, first_size)) * sizeof(Bucket));
}

void Table::store(const Key& key, std::uint64_t value, int worth) {
    Bucket& bucket = bucket_of(key);
    int chosen = 0;
    bool known = false;
    for (int slot = 0; slot < slots && !known; ++slot) {
        known = load(bucket.low[slot]) == key.low;
        if (known || load(bucket.worth[slot]) < load(bucket.worth[chosen])) chosen = slot;
    }
    save(bucket.low[chosen], key.low);
    save(bucket.check[chosen], key.high ^ scrambled(value));
    save(bucket.value[chosen], value);
    save(bucket.worth[chosen], std::uint8_t(std::clamp(worth + 1, 1, 255)));

    if (known || key.high % sample != 0) return;
    const std::size_t size = size_.load(std::memory_order_relaxed);
    if (size < capacity_ && entries_.fetch_add(sample) > 2 * size && !growing_.exchange(true)) {
        grow();
        growing_ = false;
    }
}

// Other threads carry on meanwhile. They may miss an entry that has not moved yet, or lose one.
void Table::grow() {
    const std::size_t size = size_.load();
    if (size == capacity_ || !charge_memory(size * sizeof(Bucket))) return;
    if (!comes_cleared) std::fill_n(buckets_ + size, size, Bucket{});
    size_ = 2 * size;
    for (std::size_t index = 0; index < size; ++index) {
        Bucket& from = buckets_[index];
        Bucket& to = buckets_[index + size];
        for (int slot = 0, free = slots - 1; slot < slots; ++slot) {
            const std::uint64_t low = load(from.low[slot]);
            if ((low & size) == 0) continue;
            save(to.low[free], low);
            save(to.check[free], load(from.check[slot]));
            save(to.value[free], load(from.value[slot]));
            save(to.worth[free--], load(from.worth[slot]));
            save(from.low[slot], std::uint64_t{0});
            save(from.worth[slot], std::uint8_t{0});
        }
    }
}

}  // namespace retroproof
