// The words of a twin, from the two problems that it lies between.
#include <algorithm>

#include "web/solver/request.h"
#include "web/solver/restated.h"

namespace retroproof::web {
namespace {

std::vector<std::string> board_changes(std::vector<std::string> now,
                                       const std::vector<std::string>& wanted, Language language) {
    const auto word = [&](std::string_view keyword) { return spelling_of(keyword, language); };
    std::vector<Square> changed;
    for (const Square square : Squares::all())
        if (now[square] != wanted[square]) changed.push_back(square);
    std::vector<std::string> changes;
    for (const Square to : changed) {
        if (wanted[to].empty() || now[to] == wanted[to]) continue;
        const auto from = std::ranges::find_if(changed, [&](Square square) {
            return now[square] == wanted[to] &&
                   (wanted[square].empty() || wanted[square] == now[to]);
        });
        if (from == changed.end()) {
            changes.push_back(
                fmt::format("{} {}{}", word("Add/Ajoute/Hinzufuegen"), wanted[to], name_of(to)));
        } else {
            changes.push_back(fmt::format("{} {} {}",
                                          word(wanted[*from].empty() ? "Move/Deplacement/Versetze"
                                                                     : "Exchange/Echange/Tausche"),
                                          name_of(*from), name_of(to)));
            now[*from] = wanted[*from];
        }
        now[to] = wanted[to];
    }
    for (const Square square : changed)
        if (now[square] != wanted[square])
            changes.push_back(fmt::format("{} {}", word("Remove/Ote/Entferne"), name_of(square)));
    return changes;
}

}  // namespace

Json twinning(const Request& request) {
    const StatedProblem from = request.problem();
    const StatedProblem to = read_problem(request.fields.at("wanted").get<std::string>());
    const Language language = from.language;
    const auto units = [&](const StatedProblem& problem) {
        return unit_words(whole_board(problem), problem.rules.walks(), language);
    };
    std::vector<std::string> changes = board_changes(units(from), units(to), language);
    if (stipulation_words(from) != stipulation_words(to))
        changes.push_back(fmt::format(
            "{} {}", spelling_of("Stipulation/Enonce/Forderung", language), stipulation_words(to)));
    if (const auto names = condition_names(to.rules); names != condition_names(from.rules)) {
        if (names.empty())
            throw InputError(
                "a twin cannot drop all conditions; let the diagram be the orthodox one");
        changes.push_back(fmt::format("{} {}", spelling_of("Condition//Bedingung", language),
                                      joined(names, " ")));
    }
    return joined(changes, " ");
}

}  // namespace retroproof::web
