// In place of support/parallel.cpp. A browser starts a thread by a message, which is slow and needs
// a parent that is not busy. So the threads are started once, and then wait for work.
#if defined(__wasm__)
#include "support/parallel.h"

#include <condition_variable>
#include <thread>

#include "web/solver/request.h"

namespace retroproof {
namespace {

class Helpers {
public:
    int count() const { return count_; }

    void start(int count) {
        for (; count_ < count; ++count_) std::thread([this] { serve(); }).detach();
    }

    // The caller takes those calls that no helper has begun, as it does all of a loop in a loop.
    void run(int threads, FunctionRef<void()> work) {
        Loop loop{work, threads};
        std::unique_lock lock(mutex_);
        const bool is_shared = open_ == nullptr;
        if (is_shared) open_ = &loop;
        if (is_shared) has_work_.notify_all();
        while (loop.begun < loop.calls) call(loop, lock);
        // A timed wait reads the clock, and so hears of a stop.
        while (loop.ended < loop.calls) has_ended_.wait_for(lock, std::chrono::milliseconds(50));
        if (is_shared) open_ = nullptr;
        lock.unlock();
        if (loop.failure) std::rethrow_exception(loop.failure);
    }

private:
    struct Loop {
        FunctionRef<void()> work;
        int calls;
        int begun = 0, ended = 0;
        std::exception_ptr failure;
    };

    static void call(Loop& loop, std::unique_lock<std::mutex>& lock) {
        const int outer = std::exchange(thread_number, loop.begun++);
        std::exception_ptr failure;
        lock.unlock();
        try {
            loop.work();
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        thread_number = outer;
        if (!loop.failure) loop.failure = failure;
        ++loop.ended;
    }

    void serve() {
        for (std::unique_lock lock(mutex_);; has_ended_.notify_one()) {
            has_work_.wait(lock,
                           [this] { return open_ != nullptr && open_->begun < open_->calls; });
            call(*open_, lock);
        }
    }

    std::mutex mutex_;
    std::condition_variable has_work_, has_ended_;
    Loop* open_ = nullptr;
    int count_ = 0;
};

Helpers helpers;

}  // namespace

void web::start_threads(int threads) { helpers.start(threads - 1); }

int usable_cores() { return helpers.count() + 1; }

void on_threads(int threads, FunctionRef<void()> work) {
    if (threads <= 1) return work();
    helpers.run(threads, work);
}

}  // namespace retroproof
#endif
