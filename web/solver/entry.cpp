// The module's one entry: a request in JSON goes in, and an answer comes out.
#include <cstdlib>
#include <ctime>
#include <map>
#include <new>

#include "web/solver/request.h"

namespace retroproof::web {
namespace {

// Takes an event in JSON, and gives null or an answer that is to be freed. Given null instead, it
// gives an answer if the search should stop.
using Listener = char* (*)(const char* event);

// A function of the page cannot be called from another thread.
thread_local constinit Listener listener = nullptr;
constinit std::atomic<bool> stop = false;

bool hear(const char* event, std::string& answer) {
    const std::unique_ptr<char, void (*)(void*)> text(listener(event), std::free);
    if (text) answer = text.get();
    return text != nullptr;
}

Json dispatch(const Request& request) {
    static const std::map<std::string, Json (*)(const Request&)> operations{
        {"conditions", [](const Request&) { return conditions_json(); }},
        {"describe", describe},
        {"edit", edit},
        {"convert", convert},
        {"twinning", twinning},
        {"code", piece_code},
        {"export", export_problem},
        {"play", play},
        {"retract", retract},
        {"judge", judge},
        {"repair", repair},
        {"solve", solve},
        {"conclude", conclude}};
    try {
        return {{"answer", operations.at(request.fields.at("op"))(request)}};
    } catch (const InputError& error) {
        return {{"error", error_view(error)}};
    } catch (const Unsupported& error) {
        return {{"error", error_view(InputError(error.what()))}};
    } catch (const std::bad_alloc&) {
        return {{"failure", "the memory ran out"}};
    } catch (const std::exception& error) {
        return {{"failure", error.what()}};
    }
}

}  // namespace

bool reaches_page() { return listener != nullptr; }

std::string ask_page(const Json& event) {
    std::string answer;
    if (reaches_page()) hear(json_text(event).c_str(), answer);
    return answer;
}

Limits Request::limits() const {
    constexpr std::size_t most_mebibytes = 1536;
    const int threads = fields.at("threads");
    start_threads(threads);
    return {
        .threads = threads,
        .memory = std::min(fields.at("memory").get<std::size_t>(), most_mebibytes) << 20,
        .deadline = Deadline(&stop).within(field<double>(fields, "seconds").value_or(INFINITY))};
}

extern "C" {

// The answer lasts until the next request.
const char* retroproof_ask(const char* request, Listener page) {
    static std::string answer;
    listener = page;
    stop = false;
    answer = json_text(dispatch({parse_json(request)}));
    return answer.c_str();
}

double emscripten_get_now();
int __real_clock_gettime(clockid_t clock, timespec* time);

// A busy worker gets no messages and no signals. But every search reads the clock to mind its
// deadline, so the linker sends those calls here, where the page is asked now and then.
//
// Each thread has a clock of its own, and they differ a little. All get the latest reading, so that
// a deadline which has cut one thread's work short has passed for the others too.
int __wrap_clock_gettime(clockid_t clock, timespec* time) {
    constexpr double nanoseconds_per_ms = 1e6;
    constexpr std::int64_t second = 1'000'000'000;
    static constinit std::atomic<std::int64_t> latest = 0;
    static constinit std::int64_t next_poll = 0;
    if (clock != CLOCK_MONOTONIC) return __real_clock_gettime(clock, time);
    auto now = std::int64_t(emscripten_get_now() * nanoseconds_per_ms);
    std::int64_t seen = latest;
    while (seen < now && !latest.compare_exchange_weak(seen, now)) continue;
    now = std::max(now, seen);
    *time = {.tv_sec = time_t(now / second), .tv_nsec = long(now % second)};
    if (std::string answer; reaches_page() && now >= next_poll) {
        next_poll = now + second / 20;
        if (!stop && hear(nullptr, answer)) stop = true;
    }
    return 0;
}
}

}  // namespace retroproof::web
