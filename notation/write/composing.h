// The reports that help in composing: where a game breaks, and the sound games near it.
#pragma once

#include "notation/json.h"
#include "notation/language.h"
#include "problem/repair.h"

namespace retroproof {

// One line for a beginning of the game. `is_first_fault` adds the play that spoils it.
std::string write_beginning(const ProofGame& part, const Outcome& outcome, Language language,
                            bool is_first_fault);
Json beginning_json(const ProofGame& part, const Outcome& outcome);

std::string write_repairs(const Repairs& repairs, Language language);
void add_repairs(Json& json, const Repairs& repairs);

}  // namespace retroproof
