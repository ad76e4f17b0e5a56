// Many questions about one retractor, worked on by all threads in slices of time.
//
// Each question is searched in several ways. The exhaustive search goes one retraction deeper at a
// time, and so says up to what depth the answer is no. The selective one has the full depth and a
// rising budget, and finds long narrow wins. The hunts are exhaustive within a class of forcing
// play, and so get much deeper. A slice that runs out loses little: the table keeps
// its work. The next is twice as long, and other threads may join it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "retro/retractors/search.h"

namespace retroproof::retractors {

// The most effort that is spent on the legality of a position.
int most_effort_by(const Deadline& deadline);

// Does White win from a point in the play?
struct Question {
    // What a line needs comes first. Only for a key is the shortest win looked for.
    enum Role : std::uint8_t { line, key, dual };

    Role role = key;
    std::vector<Unmove> path;
    Unmove unmove;  // the retraction after `path` that is in question
    int depth = 1;  // the retractions that White has
    std::function<int(RetractorSearch&, int depth, int budget)> ask;

    int length = fails;  // of the shortest win that is proven, or `no_defence`
    int refuted_to = 0;  // it is proven that this many retractions are too few
    // The same for each class of `hunted_play`.
    std::array<int, hunted_play.size()> hunted_to{};
    std::vector<Position> doubts;  // White would win sooner if these went his way
    int proof_depth = 0;           // how the win was found
    int proof_effort = 0;
    bool is_dropped = false;
    bool is_urgent = false;  // it gets as much time as a line does

    // The depth at which a win would be news.
    int open_depth() const { return length == fails ? depth : length - 1; }
    bool is_refuted() const { return refuted_to == depth; }
    bool is_settled() const {
        return refuted_to >= open_depth() || (role != key && length != fails);
    }
};

// Works until every question is settled, dropped or stuck on legality, until the deadline, or until
// `goes_on` says no. That is called after each step, by one thread at a time, and may edit answers.
void work_through(std::vector<Question>& questions, const Retractor& problem,
                  const std::vector<std::unique_ptr<RetractorSearch>>& searches,
                  const Deadline& deadline, double first_slice,
                  const std::function<bool()>& goes_on);

}  // namespace retroproof::retractors
