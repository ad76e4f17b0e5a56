#include "retro/retractors/explanation.h"

#include "retro/retractors/search.h"
#include "retro/retractors/validate.h"

namespace retroproof::retractors {
namespace {

constexpr double most_seconds_to_explain = 10;
constexpr std::size_t most_refutations = 3;
constexpr std::size_t most_tries = 8;
constexpr std::size_t most_illegal_finishes = 8;
constexpr int explaining_effort = 1;

class Explainer {
public:
    Explainer(const Retractor& problem, const Limits& limits, const Deadline& deadline)
        : problem_(problem),
          deadline_(deadline),
          findings_(limits.memory / 4),
          search_(problem, findings_, limits.memory / 4),
          test_(problem.rules, ArgumentSet::all(), limits.memory / 4) {}

    void add_to(Explanation& found) {
        add_illegal_finishes({}, found.illegal_finishes);
        const Choices firsts = choices_after({});
        for (std::size_t at = 0;
             at < firsts.size() && problem_.length > 1 && problem_.type != Type::help; ++at)
            if (std::optional<Try> one =
                    firsts[at].size() == 1 ? as_try(firsts[at].front()) : std::nullopt)
                found.tries.push_back(std::move(*one));
        found.has_all_tries = !deadline_.passed();
        std::ranges::stable_sort(found.tries, {}, [](const Try& one) {
            return std::pair(one.refutations.size(), -one.beaten);
        });
        found.tries.resize(std::min(found.tries.size(), most_tries));
        for (const Try& one : found.tries)
            for (const Try::Defence& defence : one.refutations)
                if (!defence.plays_forward)
                    add_illegal_finishes({one.unmove, defence.unmove}, found.illegal_finishes);
    }

private:
    // Doubts go to White, so that a refutation is one beyond doubt.
    Choices choices_after(const std::vector<Unmove>& path) {
        search_.begin(path, {problem_.rests_on_custom() ? black : white, explaining_effort},
                      deadline_);
        return search_.choices();
    }

    std::optional<Try> as_try(const Unmove& first) {
        const Choices defences = choices_after({first});
        if (!search_.stands(white)) return {};
        Try found{first};
        for (std::size_t at = 0; at < defences.size(); ++at) {
            const int length =
                search_.meet(defences[at], problem_.length - 1, RetractorSearch::unlimited);
            const History::Visit visit(search_.history(), defences[at].front());
            if (length == fails)
                found.refutations.push_back({defences[at].front(), search_.has_forward_defence()});
            if (length > 0 && search_.stands(white)) ++found.beaten;
            if (search_.interrupted() || found.refutations.size() > most_refutations) return {};
        }
        const auto plays_forward =
            std::ranges::any_of(found.refutations, &Try::Defence::plays_forward);
        return !found.refutations.empty() && (found.beaten > 0 || plays_forward)
                   ? std::optional(found)
                   : std::nullopt;
    }

    void add_illegal_finishes(const std::vector<Unmove>& path, std::vector<IllegalFinish>& found) {
        const Choices lasts = choices_after(path);
        for (std::size_t at = 0; at < lasts.size(); ++at) {
            for (const Unmove& last : lasts[at]) {
                if (found.size() == most_illegal_finishes ||
                    last.before.to_move != problem_.aim.starter() ||
                    !search_.forward().solves(last.before) ||
                    search_.legality().judge(last.before, explaining_effort) != Legality::illegal ||
                    search_.interrupted())
                    continue;
                found.push_back(
                    {path,
                     test_.decide(last.before, {explaining_effort, deadline_.within(0.1)}).reason});
                found.back().retractions.push_back(last);
            }
        }
    }

    const Retractor& problem_;
    Deadline deadline_;
    Findings findings_;
    RetractorSearch search_;
    LegalityTest test_;
};

std::optional<Rules> with_other_anticirce(const Rules& rules) {
    std::vector<Condition> conditions = rules.conditions();
    for (Condition& condition : conditions) {
        if (condition.row().name() != "AntiCirce") continue;
        std::string name = condition.name();
        const bool is_cheylan = condition.has("Cheylan");
        name.erase(std::min(name.find(is_cheylan ? " Cheylan" : " Calvet"), name.size()));
        condition = Condition(name + (is_cheylan ? "" : " Cheylan"));
        return Rules(conditions, rules.array().with_kinds_of({}), rules.walks());
    }
    return {};
}

// The quickest come first.
std::vector<Variant> variants_of(Retractor problem) {
    problem.intended.clear();
    problem.cooks.clear();
    std::vector<Variant> variants;
    if (problem.length > 1 && problem.type != Type::help && problem.defence != ForwardDefence::none)
        variants.emplace_back(Variant{Variant::no_forward_defence, problem}).problem.defence =
            ForwardDefence::none;
    if (const std::optional<Rules> other = with_other_anticirce(problem.rules))
        variants.emplace_back(Variant{Variant::other_anticirce, problem}).problem.rules =
            other->admitting(problem.diagram);
    if (problem.length < most_retractions)
        ++variants.emplace_back(Variant{Variant::one_more_retraction, problem}).problem.length;
    return variants;
}

}  // namespace

Explanation explain_failure(const Retractor& problem, const Limits& limits) {
    const Deadline deadline = limits.deadline.within(most_seconds_to_explain);
    Explanation found{.variants = variants_of(problem)};
    Explainer(problem, limits, deadline.within(deadline.seconds_left() / 3)).add_to(found);
    for (std::size_t at = 0; at < found.variants.size(); ++at) {
        Variant& variant = found.variants[at];
        variant.problem.rules = variant.problem.rules.afresh();
        const Limits own{
            limits.threads, limits.memory,
            deadline.within(deadline.seconds_left() / double(found.variants.size() - at))};
        const Result result = validate(variant.problem, own, {.keys_only = true});
        if (variant.problem.rules.met_undecidable()) continue;
        for (const Answer& key : result.keys) variant.keys.push_back(key.unmove);
        variant.complete = result.count_is_exact;
    }
    return found;
}

}  // namespace retroproof::retractors
