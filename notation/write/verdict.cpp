// The one wording of a verdict, and the frame of every report.
#include <cmath>

#include "notation/write/kinds.h"
#include "proofgames/task.h"

namespace retroproof {
namespace {

std::string engines_in_words(const std::vector<std::string_view>& engines) {
    if (engines.empty()) return "the bounds alone";
    if (engines.front() == "no-bounds") return "a search without bounds";
    if (engines.front().ends_with("table"))
        return engines.front() == "table" ? "the usual search" : "a search without tables";
    return joined({engines.begin(), engines.end()}, ", ");
}

std::string cross_check_in_words(const CrossCheck& check) {
    const std::string first = "Cross-check: settled by " + engines_in_words(check.first);
    if (!check.agrees) return first + ", and not confirmed: the second search was cut short.";
    if (!*check.agrees)
        return first +
               ", and contradicted by a second search, so nothing is proven. Please report this "
               "problem as a fault of the program.";
    return fmt::format(
        "{}, and confirmed by {}. Both play by the same rules{}.", first,
        engines_in_words(check.second),
        check.first == std::vector<std::string_view>{"table"}
            ? ""
            : " and share the bounds and the final count of the games that they admit");
}

void add_count(VerdictText& words, const Evidence& evidence, const VerdictTerms& terms) {
    const std::string length =
        terms.plies ? fmt::format(" in {} moves", write_moves(*terms.plies)) : "";
    const std::string_view among = evidence.is_part ? " among the games that were searched" : "";
    const bool differs = evidence.count > evidence.intended_count ||
                         (evidence.count < evidence.intended_count && !evidence.is_part);
    if (evidence.count > 0)
        words.proven.push_back(
            fmt::format("{} {}{}{}{}.", evidence.count_is_exact ? "Exactly" : "At least",
                        counted(evidence.count, terms.counted), length, among,
                        differs ? fmt::format(", with {} intended", evidence.intended_count) : ""));
    else if (evidence.count_is_exact)
        words.proven.push_back(fmt::format("Nothing meets the stipulation{}{}.", length, among));
    const std::string cause = cause_of(evidence.setbacks);
    if (!evidence.complete)
        words.unproven.push_back(
            fmt::format("{} {}{}.",
                        evidence.count == 0       ? "Whether it has any"
                        : evidence.count_is_exact ? "That it has no shorter"
                                                  : "That it has no other",
                        terms.counted, cause.empty() ? ", since the search was cut short" : ""));
    if (!cause.empty())
        words.notes.push_back(
            (evidence.setbacks.voids() ? "Nothing is proven: " : "The search ended: ") + cause +
            ".");
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    return std::array{"cooked",      "short",      "incomplete", "partial",
                      "no-solution", "unintended", "sound"}
        .at(std::size_t(verdict));
}

std::string cause_of(const Setbacks& setbacks) {
    if (setbacks.undecidable_move)
        return "the legality of a move depends on itself, or a condition has too much to remember";
    if (setbacks.missed_unmove)
        return "a real move was missing among the retractions (please report this fault of the "
               "program)";
    if (setbacks.contradicted) return "two searches disagree";
    return setbacks.out_of_memory ? "the memory ran out" : "";
}

void add_setbacks(Json& json, const Setbacks& setbacks) {
    if (setbacks.out_of_memory) json["ran_out"] = "memory";
    if (setbacks.voids())
        json["void"] = setbacks.undecidable_move ? "undecidable-move"
                       : setbacks.missed_unmove  ? "missed-unmove"
                                                 : "cross-check";
}

VerdictText in_words(const Evidence& evidence, const VerdictTerms& terms) {
    const Verdict verdict = evidence.verdict();
    VerdictText words{std::array{"Cooked", "Short", "Incomplete", "Partial", "No solution",
                                 "Not as intended", "Sound"}
                          .at(std::size_t(verdict))};
    add_count(words, evidence, terms);
    if (evidence.intended_play_works == false)
        words.proven.emplace_back("The intended play does not solve it.");
    if (!evidence.intended_play_works)
        words.unproven.emplace_back("That the intended play works against every defence.");
    // A search that stops at a cook may be complete without having looked for shorter games.
    const bool has_looked = evidence.complete && verdict != Verdict::cooked;
    if (terms.shorter_plies)
        words.proven.push_back(
            fmt::format("The diagram can be reached in {} moves, with the same side to move.",
                        write_moves(*terms.shorter_plies)));
    else if (evidence.is_short)
        words.proven.emplace_back("The stipulation can be met in fewer moves.");
    else if (evidence.shortest == true && !evidence.is_part)
        words.proven.emplace_back("No shorter game reaches the diagram.");
    else if (terms.asks_for_shorter && !evidence.is_part)
        (has_looked ? words.proven : words.unproven)
            .push_back(
                fmt::format("{} shorter game reaches the diagram with the same side to move.",
                            has_looked ? "No" : "That no"));
    if (verdict == Verdict::incomplete || verdict == Verdict::partial)
        words.unproven.emplace_back("That the problem is sound.");
    if (evidence.cross_check) words.notes.push_back(cross_check_in_words(*evidence.cross_check));
    return words;
}

VerdictText in_words(const Problem& problem, const Outcome& outcome, Language language) {
    return visit_outcome(problem, outcome, [&](const auto& terms, const auto& found) {
        return found_in_words(terms, found, outcome.evidence, language);
    });
}

std::string VerdictText::text() const {
    const auto lowered = [](std::string sentences) {
        return sentences.replace(0, 1, 1, lower(sentences[0]));
    };
    std::string text =
        paragraph(headline + (proven.empty() ? "." : ": " + lowered(joined(proven, " "))));
    if (!unproven.empty()) text += paragraph("Not proven: " + lowered(joined(unproven, " ")));
    for (const std::string& note : notes) text += paragraph(note);
    return text;
}

std::string write_report(const Problem& problem, const Outcome& outcome, ReportStyle style) {
    return in_words(problem, outcome, style.language).text() +
           std::visit([&](const auto& found) { return write_found(problem, found, style); },
                      outcome.found) +
           fmt::format("\nSearched {} in {}.\n", counted(outcome.evidence.nodes, "node"),
                       write_duration(outcome.evidence.seconds));
}

std::string write_first_cook(const Problem& problem, const Outcome& outcome, Language language) {
    const ReportStyle style{
        language, std::size_t(std::min<std::uint64_t>(outcome.evidence.intended_count, 9) + 1)};
    return "Cooked, and still counting:\n" +
           std::visit([&](const auto& found) { return write_found(problem, found, style); },
                      outcome.found);
}

void add_evidence(Json& json, const Evidence& evidence, FunctionRef<void()> add_found) {
    json.update({{"verdict", name_of(evidence.verdict())},
                 {"complete", evidence.complete},
                 {"count", evidence.count}});
    add_found();
    if (const auto& check = evidence.cross_check)
        json["cross_check"] = {
            {"first", check->first}, {"second", check->second}, {"agrees", check->agrees}};
    add_setbacks(json, evidence.setbacks);
    json.update({{"nodes", evidence.nodes}, {"seconds", std::round(evidence.seconds * 1e4) / 1e4}});
}

Json join_halves(const Json& first, const Json& second) {
    const auto either_is = [&](Verdict verdict) {
        return first["verdict"] == name_of(verdict) || second["verdict"] == name_of(verdict);
    };
    Json whole = Json::object();
    for (const char* field : {"file", "id", "twin", "verdict", "conditions"})
        if (first.contains(field)) whole[field] = first[field];
    // The later that applies wins.
    using enum Verdict;
    for (const Verdict verdict : {partial, incomplete, no_solution, unintended, too_short, cooked})
        if (either_is(verdict) && first["verdict"] != second["verdict"])
            whole["verdict"] = name_of(verdict == no_solution ? unintended : verdict);
    whole["complete"] = first["complete"] == true && second["complete"] == true;
    whole["count"] =
        saturated_sum(first["count"].get<std::uint64_t>(), second["count"].get<std::uint64_t>());
    for (const char* field : {"solutions", "keys"}) {
        if (!first.contains(field)) continue;
        whole[field] = first[field];
        for (const Json& item : second[field]) whole[field].push_back(item);
    }
    if (first.contains("shortest")) {
        const Json& worse =
            first["shortest"] == true || second["shortest"] == false ? second : first;
        for (const char* field : {"shortest", "shorter"}) whole[field] = worse.value(field, Json());
    }
    whole["halves"] = {first, second};
    return whole;
}

void add_outcome(Json& json, const Problem& problem, const Outcome& outcome,
                 std::size_t most_listed) {
    // An ordered object that grows copies all its values, and the solutions may be many.
    json.get_ref<Json::object_t&>().reserve(json.size() + 32);
    add_evidence(json, outcome.evidence, [&] {
        visit_outcome(problem, outcome, [&](const auto& terms, const auto& found) {
            add_found(json, terms, found, most_listed);
        });
        json["conditions"] = condition_names(problem.rules());
    });
}

}  // namespace retroproof
