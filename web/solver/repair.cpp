// The sound games near the one on the board.
#include "problem/repair.h"

#include "notation/read/constraint.h"
#include "problem/along.h"
#include "web/solver/request.h"

namespace retroproof::web {

Json repair(const Request& request) {
    constexpr std::size_t most_versions = 5;
    const StatedProblem stated = request.problem();
    const Game game = game_of(stated, request.fields);
    const ProofGame model{
        .rules = stated.rules,
        .any_array = stated.any_array,
        .start = stated.start,
        .exact = stated.is_game() && stated.stipulation && stated.stipulation->exact};
    Theme theme{request.fields.at("keep")};
    for (const Json& fate : request.fields.at("fates"))
        theme.fates.push_back(read_constraint(fate.get<std::string>(), game.start));
    const Repairs repairs =
        repair(problem_of_game(model, game), theme, request.limits(), most_versions);
    return mapped(repairs.versions, [&](const Version& version) {
        return Json{{"edits", version.edits},
                    {"line", line_view({version.problem}, version.problem.intended.front(),
                                       stated.language)}};
    });
}

}  // namespace retroproof::web
