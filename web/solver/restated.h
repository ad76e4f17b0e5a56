// A problem in English words of Popeye's language, from which its own file and Olive's are written.
#pragma once

#include <span>

#include "notation/read/stated_problem.h"

namespace retroproof::web {

std::string stipulation_words(const StatedProblem& problem);
// For each square, such as "White Royal G". Empty where no unit stands.
std::vector<std::string> unit_words(const Position& board, const WalkTable& walks,
                                    Language language);
// With the unknown units on it, as `unknown_kind`.
Position whole_board(const StatedProblem& problem);

// The same for two problems that differ only in their language, credits and intended play.
std::string identity_of(StatedProblem problem);

// The entries that are twins of the one at `index`, with that one.
std::span<const Entry> twins_of(std::span<const Entry> entries, std::size_t index);

}  // namespace retroproof::web
