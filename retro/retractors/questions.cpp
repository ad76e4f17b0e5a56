#include "retro/retractors/questions.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>

#include "support/parallel.h"

namespace retroproof::retractors {
namespace {

constexpr int highest_budget = 60;
// The effort on legality before a doubt is left for later, and in the end without a time limit.
constexpr int early_effort = 2;
constexpr int untimed_effort = 5;
// Below this depth an exhaustive search is quick enough.
constexpr int least_selective_depth = 4;

// A search that takes fewer nodes goes on to the next depth in the same slice.
constexpr std::uint64_t least_nodes = 100;

// The ways of searching a question. Those from `first_hunt` on are the classes of `hunted_play`.
constexpr std::size_t exhaustive = 0, selective = 1, forcing_proof = 2, first_hunt = 3;
constexpr std::size_t way_count = first_hunt + hunted_play.size();
// Of the time: for each way, and then the first two again for what a line needs.
constexpr std::array<double, way_count + 2> shares{3, 1, 2, 1, 1, 1, 1, 2, 16};
// In orthodox chess a hunt spends its time on games for the refutations. A search that only looks
// for wins needs none of those, and so runs ahead in this class.
constexpr ForcingPlay proven_play{8, 0};

// The last two depths of an exhaustive search settle a question, so their time counts for less.
constexpr double weight_near_end = 0.25;

struct Slice {
    int depth = 0;
    int budget = 0;
    SearchMode mode;
    bool decides = false;  // a failure is proven too
};

// One way of searching one question.
struct Track {
    std::size_t question = 0;
    std::size_t way = exhaustive;
    int level = 0;  // the depth, or the budget
    int effort = 0;
    double slice = 0;  // seconds
    bool is_running = false;
    std::optional<Slice> to_join;  // what is running, if that is worth another thread's time
    bool is_finished = false;
};

struct SliceResult {
    enum Type : std::uint8_t { interrupted, won, refuted, open };
    Type type = interrupted;
    int length = fails;
    std::vector<Position> doubts;
};

class QuestionScheduler {
public:
    QuestionScheduler(std::vector<Question>& questions, const Retractor& problem,
                      const Deadline& deadline, double first_slice,
                      const std::function<bool()>& goes_on)
        : questions_(questions),
          by_custom_(problem.rests_on_custom()),
          helps_(problem.type == Type::help),
          deadline_(deadline),
          first_slice_(first_slice),
          goes_on_(goes_on),
          most_effort_(most_effort_by(deadline)) {
        const bool is_deep = problem.length >= least_selective_depth && !helps_;
        for (std::size_t index = 0; index < questions.size(); ++index) {
            const bool is_hunted = is_deep && questions[index].role != Question::line;
            for (std::size_t way = 0; way < (is_hunted ? way_count : is_deep ? 2 : 1); ++way)
                if (way != forcing_proof || !by_custom_)
                    tracks_[way].push_back({index, way, way == selective ? 0 : 1, 0, first_slice});
        }
    }

    void work(RetractorSearch& search) {
        std::unique_lock lock(mutex_);
        while (!stopped_ && !deadline_.passed()) {
            Track* const track = next_track();
            if (track == nullptr && running_ == 0) break;
            if (track == nullptr)
                changed_.wait(lock);
            else if (track->is_running)
                join(search, *track, lock);
            else
                run_slice(search, *track, lock);
        }
        changed_.notify_all();
    }

    void abandon() {
        const std::scoped_lock lock(mutex_);
        stopped_ = true;
        changed_.notify_all();
    }

private:
    std::size_t queue_of(const Track& track) const {
        const Question& question = questions_[track.question];
        const bool for_line =
            question.role == Question::line || (question.is_urgent && question.length == fails);
        return for_line && track.way <= selective ? way_count + track.way : track.way;
    }

    bool is_ready(const Track& track) const {
        const Question& question = questions_[track.question];
        const bool is_stuck = tracks_[exhaustive][track.question].is_finished;
        return (!track.is_running || track.to_join) && !track.is_finished && !is_stuck &&
               !question.is_dropped && !question.is_settled() &&
               (track.way < first_hunt ||
                question.hunted_to[track.way - first_hunt] < question.open_depth());
    }

    // Time is shared among the queues, and in each the lowest level goes first. A track that is
    // running is joined only if its queue has no other.
    Track* next_track() {
        std::array<std::size_t, shares.size()> queues{};
        std::iota(queues.begin(), queues.end(), 0);
        std::ranges::stable_sort(queues, {},
                                 [&](std::size_t queue) { return spent_[queue] / shares[queue]; });
        const auto urgency = [](const Track& track) {
            return std::tuple(track.is_running, track.level + track.effort, track.slice);
        };
        for (const std::size_t queue : queues) {
            Track* best = nullptr;
            for (Track& track : tracks_[queue % way_count])
                if ((best == nullptr || urgency(track) < urgency(*best)) && is_ready(track) &&
                    queue_of(track) == queue)
                    best = &track;
            if (best != nullptr) return best;
        }
        return nullptr;
    }

    Slice next_slice(Track& track) const {
        const Question& question = questions_[track.question];
        const int open = question.open_depth();
        if (track.way == selective)
            return {open, track.level, {black, std::min(track.level / 3, most_effort_)}};
        SearchMode mode{black, track.effort};
        if (track.way == forcing_proof) mode.hunt = proven_play;
        if (track.way >= first_hunt) {
            mode.hunt = hunted_play[track.way - first_hunt];
            track.level = std::max({track.level, question.refuted_to + 1,
                                    question.hunted_to[track.way - first_hunt] + 1});
        }
        return {std::min(track.level, open),
                mode.hunt ? mode.hunt->exceptions : RetractorSearch::unlimited, mode,
                track.way != forcing_proof};
    }

    SliceResult run(RetractorSearch& search, const Question& question, const Slice& slice,
                    const Deadline& end) const {
        return slice.decides ? decide(search, question, slice, end)
                             : prove(search, question, slice, end);
    }

    void charge(const Track& track, const Slice& slice, double seconds) {
        const bool is_near_end =
            track.way == exhaustive && slice.depth + 1 >= questions_[track.question].open_depth();
        spent_[queue_of(track)] += is_near_end ? weight_near_end * seconds : seconds;
    }

    // What this finds reaches the other thread through the table.
    void join(RetractorSearch& search, Track& track, std::unique_lock<std::mutex>& lock) {
        const Slice slice = track.to_join.value();
        lock.unlock();
        const Stopwatch clock;
        const SliceResult outcome =
            run(search, questions_[track.question], slice, deadline_.within(2 * first_slice_));
        lock.lock();
        charge(track, slice, clock.seconds());
        if (outcome.type != SliceResult::interrupted) track.to_join.reset();
    }

    void run_slice(RetractorSearch& search, Track& track, std::unique_lock<std::mutex>& lock) {
        Question& question = questions_[track.question];
        const int open = question.open_depth();
        const bool hunts = track.way >= first_hunt;
        Slice slice = next_slice(track);
        const int first_depth = slice.depth;
        const Deadline end = deadline_.within(track.slice);
        track.is_running = true;
        if (track.slice > first_slice_ && slice.depth >= RetractorSearch::least_shared_depth &&
            !helps_) {
            track.to_join = slice;
            changed_.notify_all();
        }
        ++running_;
        lock.unlock();

        const Stopwatch clock;
        const std::uint64_t nodes = search.nodes();
        SliceResult outcome = run(search, question, slice, end);
        while (hunts && outcome.type == SliceResult::refuted && slice.depth < open &&
               search.nodes() < nodes + least_nodes) {
            ++slice.depth;
            outcome = run(search, question, slice, end);
        }
        lock.lock();
        --running_;
        track.is_running = false;
        track.to_join.reset();
        charge(track, slice, clock.seconds());
        const int depth = slice.depth;
        track.slice = outcome.type == SliceResult::interrupted ? 2 * track.slice : first_slice_;
        if (outcome.type == SliceResult::won && depth <= question.open_depth()) {
            question.length = outcome.length;
            question.proof_depth = depth;
            question.proof_effort = slice.mode.effort;
        }
        if (hunts && depth > first_depth) advance_hunt(track, depth - 1, SliceResult::refuted);
        if (hunts)
            advance_hunt(track, depth, outcome.type);
        else if (track.way == exhaustive)
            advance(track, question, depth, std::move(outcome));
        else if (outcome.type == SliceResult::open && track.way == selective)
            track.is_finished = ++track.level > highest_budget;
        else if (outcome.type == SliceResult::open)
            advance_proof(track, open);
        stopped_ = stopped_ || !goes_on_();
        changed_.notify_all();
    }

    static SliceResult prove(RetractorSearch& search, const Question& question, const Slice& slice,
                             const Deadline& end) {
        search.begin(question.path, slice.mode, end);
        const int length = question.ask(search, slice.depth, slice.budget);
        if (search.interrupted()) return {};
        return {length == fails ? SliceResult::open : SliceResult::won, length};
    }

    // Doubts go first to White, since most questions fail even so. Custom leaves no doubts.
    SliceResult decide(RetractorSearch& search, const Question& question, const Slice& slice,
                       const Deadline& end) const {
        const auto fails_even_so = [&](bool names_doubts) {
            search.begin(question.path, {white, slice.mode.effort, names_doubts, slice.mode.hunt},
                         end);
            return question.ask(search, slice.depth, slice.budget) == fails;
        };
        if (!by_custom_) {
            const bool failed = fails_even_so(false);
            if (search.interrupted()) return {};
            if (failed) return {SliceResult::refuted};
        }
        SliceResult proof = prove(search, question, slice, end);
        if (proof.type != SliceResult::open) return proof;
        if (by_custom_) return {SliceResult::refuted};
        const bool failed = fails_even_so(true);
        if (search.interrupted()) return {};
        return failed ? SliceResult{SliceResult::refuted}
                      : SliceResult{SliceResult::open, fails, search.doubts()};
    }

    // The effort rises with the depth, and then alone.
    void advance_proof(Track& track, int open) const {
        track.is_finished = track.level >= open && track.effort == most_effort_;
        ++track.level;
        track.effort = std::min(track.level > open ? track.effort + 1 : 1, most_effort_);
    }

    // What is excluded for one class is so for the narrower ones. A depth that stays in doubt is
    // passed over: a failure at the next would settle it too.
    void advance_hunt(Track& track, int depth, SliceResult::Type outcome) {
        Question& question = questions_[track.question];
        if (outcome == SliceResult::refuted) {
            for (std::size_t way = first_hunt; way <= track.way; ++way)
                question.hunted_to[way - first_hunt] =
                    std::max(question.hunted_to[way - first_hunt], depth);
            track.level = depth + 1;
            track.effort = 0;
        } else if (outcome == SliceResult::open) {
            if (track.effort >= early_effort && depth < question.open_depth())
                track.level = depth + 1;
            else
                track.is_finished = ++track.effort > most_effort_;
        }
    }

    // A doubt at one depth does not hold up the next, where a win may be beyond doubt.
    void advance(Track& track, Question& question, int depth, SliceResult outcome) const {
        if (outcome.type == SliceResult::interrupted) return;
        if (outcome.type == SliceResult::refuted) {
            question.refuted_to = std::max(question.refuted_to, depth);
            question.doubts.clear();
            track.level = depth + 1;
            track.effort = 0;
            return;
        }
        if (outcome.type == SliceResult::open && depth == question.refuted_to + 1)
            question.doubts = std::move(outcome.doubts);
        if (outcome.type == SliceResult::open && track.effort < early_effort) {
            ++track.effort;
        } else if (outcome.type == SliceResult::open && depth < question.open_depth()) {
            track.level = depth + 1;
        } else {
            track.level = question.refuted_to + 1;
            track.is_finished = ++track.effort > most_effort_;
        }
    }

    std::vector<Question>& questions_;
    bool by_custom_;
    bool helps_;
    const Deadline& deadline_;
    double first_slice_;
    const std::function<bool()>& goes_on_;
    int most_effort_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<std::vector<Track>, way_count> tracks_;  // each question has an exhaustive one
    std::array<double, shares.size()> spent_{};
    int running_ = 0;
    bool stopped_ = false;
};

}  // namespace

int most_effort_by(const Deadline& deadline) {
    return deadline.is_timed() ? IllegalityProver::most_effort : untimed_effort;
}

void work_through(std::vector<Question>& questions, const Retractor& problem,
                  const std::vector<std::unique_ptr<RetractorSearch>>& searches,
                  const Deadline& deadline, double first_slice,
                  const std::function<bool()>& goes_on) {
    QuestionScheduler scheduler(questions, problem, deadline, first_slice, goes_on);
    share_out(searches.size(), int(searches.size()), [&](std::size_t thread) {
        try {
            scheduler.work(*searches[thread]);
        } catch (...) {
            scheduler.abandon();
            throw;
        }
    });
}

}  // namespace retroproof::retractors
