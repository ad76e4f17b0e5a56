// Runs a retro command on each board that a diagram with unknown units stands for.
#pragma once

#include "app/commands/position_list.h"

namespace retroproof {

// As an `Examiner`. It is as intended if some board is, and refuted if all are.
Status examine_completions(const LegalityQuery& query, const Unknowns& unknown, Limits limits,
                           Examiner examine, Json* json, std::string& text);

}  // namespace retroproof
