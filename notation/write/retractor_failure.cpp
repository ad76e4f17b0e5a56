#include "notation/write/retractor_failure.h"

#include "notation/moves.h"
#include "notation/write/lines.h"
#include "notation/write/retro_report.h"

namespace retroproof {
namespace {

using retractors::IllegalFinish, retractors::Try, retractors::Variant;

std::string why_illegal(const Rules& rules, const IllegalFinish& finish) {
    if (finish.reason) return write_reason(rules, finish.retractions.back().before, *finish.reason);
    return rules.is_orthodox()
               ? "No game leads there."
               : fmt::format("The custom asks for {} plies that can be taken back from there.",
                             retractors::custom_plies);
}

std::string write_try(const Rules& rules, const Try& one, Language language) {
    const auto refutation = [&](const Try::Defence& defence) {
        return fmt::format("1...{}!{}", write_unmove(rules, defence.unmove, language),
                           defence.plays_forward ? " with a forward defence" : "");
    };
    return paragraph(fmt::format("1.{}? {}{}", write_unmove(rules, one.unmove, language),
                                 joined(mapped(one.refutations, refutation), " or "),
                                 one.beaten == 0 ? ""
                                                 : fmt::format(" (White beats {})",
                                                               counted(std::uint64_t(one.beaten),
                                                                       "other defence"))),
                     4);
}

std::string write_variant(const Variant& variant, Language language) {
    constexpr std::size_t most_keys = 5;
    const auto& conditions = variant.problem.rules.conditions();
    const bool is_cheylan =
        std::ranges::any_of(conditions, [](const Condition& one) { return one.has("Cheylan"); });
    const std::array changes{"With one more retraction",
                             is_cheylan ? "Under type Cheylan" : "Under type Calvet",
                             "Without forward defence"};
    std::vector<std::string> keys;
    for (const Unmove& key :
         std::span(variant.keys).first(std::min(variant.keys.size(), most_keys)))
        keys.push_back("1." + write_unmove(variant.problem.rules, key, language));
    const std::string outcome =
        keys.empty()
            ? (variant.complete ? "no solution either" : "no key was found, but time ran out")
            : fmt::format("{}{}, {}{}", variant.complete ? "" : "at least ",
                          counted(variant.keys.size(), "key"),
                          keys.size() < variant.keys.size() ? "such as " : "", joined(keys, ", "));
    return paragraph(fmt::format("{}: {}.", changes.at(variant.change), outcome), 4);
}

}  // namespace

std::string write_explanation(const Rules& rules, const retractors::Explanation& explanation,
                              Language language) {
    std::string text;
    if (!explanation.tries.empty())
        text += explanation.has_all_tries ? "\nThe best tries:\n"
                                          : "\nThe best tries that there was time for:\n";
    for (const Try& one : explanation.tries) text += write_try(rules, one, language);
    if (!explanation.illegal_finishes.empty())
        text += "\nThe forward play would follow these, but they are illegal:\n";
    for (const IllegalFinish& finish : explanation.illegal_finishes) {
        std::vector<std::string> plies;
        for (const Unmove& unmove : finish.retractions)
            plies.push_back((plies.size() % 2 == 0 ? write_move_number(plies.size(), white) : "") +
                            write_unmove(rules, unmove, language));
        text += wrapped(plies, 4) + paragraph(why_illegal(rules, finish), 8);
    }
    if (!explanation.variants.empty()) text += "\nIf the problem were another:\n";
    for (const Variant& variant : explanation.variants) text += write_variant(variant, language);
    return text;
}

Json explanation_json(const Rules& rules, const retractors::Explanation& explanation) {
    const auto string_of = [&](const Unmove& unmove) { return unmove_string(rules, unmove); };
    const auto refutation = [&](const Try::Defence& defence) {
        return Json{{"move", string_of(defence.unmove)},
                    {"forward_defence", defence.plays_forward}};
    };
    const auto one_try = [&](const Try& one) {
        return Json{{"move", string_of(one.unmove)},
                    {"refutations", mapped(one.refutations, refutation)},
                    {"beaten", one.beaten}};
    };
    const auto illegal = [&](const IllegalFinish& finish) {
        return Json{{"moves", mapped(finish.retractions, string_of)},
                    {"reason", why_illegal(rules, finish)}};
    };
    const auto variant = [](const Variant& one) {
        return Json{{"change",
                     std::array{"one-more-retraction", "other-anticirce", "no-forward-defence"}.at(
                         one.change)},
                    {"keys", mapped(one.keys,
                                    [&](const Unmove& key) {
                                        return unmove_string(one.problem.rules, key);
                                    })},
                    {"complete", one.complete}};
    };
    return {{"tries", mapped(explanation.tries, one_try)},
            {"illegal", mapped(explanation.illegal_finishes, illegal)},
            {"variants", mapped(explanation.variants, variant)}};
}

}  // namespace retroproof
