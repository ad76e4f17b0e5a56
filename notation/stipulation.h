// What a problem asks for.
#pragma once

#include <cstdint>
#include <string>

#include "forward/stipulations/demand.h"
#include "notation/read/scanner.h"
#include "proofgames/problem.h"

namespace retroproof {

struct Stipulation {
    enum Goal : std::uint8_t { proof_game, a_to_b, retractor, forward_play };

    Goal goal = proof_game;
    int plies = 0;
    bool exact = false;
    Place place;
    int retractions = 0;
    forward::Demand demand;               // of forward play, also after retractions
    Series series = Series::none;         // of a game; `plies` are then its moves
    std::optional<forward::Demand> then;  // after a game
};

// `goal` is the folded text before the number, such as "pser-h#". Nothing if it is no such goal.
std::optional<forward::Demand> read_goal(std::string_view goal);
// These throw InputError. A stipulation is in Popeye's signs or in words: "BP in genau 4,0 Zügen".
Stipulation read_stipulation(Scanner& scanner);
// Such as #1, h#2 or =0.
forward::Demand read_play_after_game(Scanner& scanner);
// Does one come next, be it supported or not?
bool starts_stipulation(Scanner scanner);
// A length in moves (4, 4.0, 4.5, 4,5 or 4½) as plies.
int read_moves(const Word& word);
int read_plies(const Word& word);
// Takes a word such as "half-moves", or one such as "moves", if it comes next.
bool take_word_for_plies(Scanner& scanner);
bool take_word_for_moves(Scanner& scanner);

// Plies as a length in moves, such as 4.5.
std::string write_moves(int plies);
// Such as s#1, h=2.5 or pser-h#6.
std::string write_demand(const forward::Demand& demand);

}  // namespace retroproof
