// The explanation of a retractor that has no solution.
#pragma once

#include "notation/json.h"
#include "notation/language.h"
#include "retro/retractors/explanation.h"

namespace retroproof {

std::string write_explanation(const Rules& rules, const retractors::Explanation& explanation,
                              Language language);
Json explanation_json(const Rules& rules, const retractors::Explanation& explanation);

}  // namespace retroproof
