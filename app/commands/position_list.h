// Runs a retro command on one FEN, or on files with one a line.
#pragma once

#include "app/session.h"
#include "retro/legality/query.h"

namespace retroproof {

// `added` are units that will join the board. With `unknown`, it may have X, x and ?, which are put
// there. The rules learn the FEN's fairy pieces. Throws InputError.
RetroDiagram read_retro_diagram(Rules& rules, std::string_view fen,
                                const std::vector<Unit>& added = {}, Unknowns* unknown = nullptr);

// Works on one position, perhaps on several threads at once. It adds its result to `json` if that
// is given, and otherwise to `text`.
using Examiner =
    FunctionRef<Status(const LegalityQuery&, const Limits&, Json* json, std::string& text)>;

// `words` are the positional arguments, and `query` has all but a diagram, and `unknown` what the
// options leave open. The positions of a file have one thread and a time limit each, and are
// printed in order.
Status for_each_position(Session& session, const std::vector<std::string>& words,
                         const LegalityQuery& query, const Unknowns& unknown, Examiner examine);

}  // namespace retroproof
