// Searches for other play in windows of the author's game that are too long to prove.
//
// A beam that loses its way in the whole game often finds it in a part, and a part of a loose game
// is cooked as surely as the whole. Soundings prove nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "proofgames/windows.h"

namespace retroproof {

class Soundings {
public:
    // `game` must solve `problem`. All arguments must outlive this.
    Soundings(const ProofGame& problem, const Game& game, const Settings& settings, Table& table,
              std::size_t bytes);

    // Tries one window after another while a try fits before `deadline`, and returns the first
    // other game. Each round over the windows gives them three times the time of the last.
    std::optional<Game> run(const Deadline& deadline);

private:
    std::optional<Game> sound(Window window, const Deadline& limit);

    const ProofGame& problem_;
    const Game& game_;
    Settings settings_;
    Table& table_;
    std::size_t bytes_;
    std::vector<Position> positions_;
    std::vector<Window> this_round_;  // the shortest last
    std::vector<Window> next_round_;  // the shortest first
    double seconds_ = 0.02;           // for each try of this round
};

}  // namespace retroproof
