#include "proofgames/soundings.h"

#include <algorithm>

namespace retroproof {

// Each length is a quarter more than the last, and the windows of a length overlap by three
// quarters. One of them ends with the game.
Soundings::Soundings(const ProofGame& problem, const Game& game, const Settings& settings,
                     Table& table, std::size_t bytes)
    : problem_(problem),
      game_(game),
      settings_(settings),
      table_(table),
      bytes_(bytes),
      positions_(*positions_of(problem.rules, game)) {
    settings_.on_progress = nullptr;
    for (int plies = 10; plies < problem.plies; plies += plies / 4) {
        for (int first = 0; first + plies < problem.plies; first += plies / 4)
            next_round_.push_back({first, plies});
        next_round_.push_back({problem.plies - plies, plies});
    }
}

std::optional<Game> Soundings::sound(Window window, const Deadline& limit) {
    Search search(window_task(problem_.rules, game_, positions_, problem_.diagram, window),
                  settings_, table_,
                  {.most_listed = 2, .enough = 2, .bytes = bytes_, .hunts = true});
    const auto first = game_.moves.begin() + window.first;
    const std::vector<Move> intended(first, first + window.plies);
    search.findings().add(intended);
    search.run(limit);
    for (const std::vector<Move>& part : search.findings().games())
        if (part != intended) return spliced(game_, window.first, part);
    if (!search.complete()) next_round_.push_back(window);
    return {};
}

std::optional<Game> Soundings::run(const Deadline& deadline) {
    while (!this_round_.empty() || !next_round_.empty()) {
        if (this_round_.empty()) {
            this_round_.assign(next_round_.rbegin(), next_round_.rend());
            next_round_.clear();
            seconds_ *= 3;
        }
        if (deadline.passed() || deadline.seconds_left() < seconds_) break;
        const Window window = this_round_.back();
        this_round_.pop_back();
        if (auto other = sound(window, deadline.within(seconds_))) return other;
    }
    return {};
}

}  // namespace retroproof
