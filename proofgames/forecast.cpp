#include "proofgames/forecast.h"

#include <algorithm>
#include <memory>

#include "proofgames/bounds/potentials.h"
#include "proofgames/conflicts/dealer.h"
#include "proofgames/play/joint_play.h"
#include "proofgames/strategies/constraints.h"
#include "proofgames/strategies/decisions.h"
#include "proofgames/strategies/outlines.h"
#include "proofgames/strategies/strategy_engine.h"
#include "proofgames/strategies/strategy_tree.h"
#include "proofgames/tasks.h"
#include "proofgames/verify.h"

namespace retroproof {
namespace {

// The moves that the bounds and the best potential leave to each side.
std::array<int, 2> spare_moves(const Task& task, const Bounds& bounds, Techniques techniques) {
    std::array<int, 2> spare = task.moves();
    for (const Colour side : {white, black}) spare[side] -= bounds.moves_needed(task.start, side);
    const TaskEquation equation(task, techniques);
    if (!techniques.has(Technique::potentials) || equation.get() == nullptr) return spare;
    const Passage whole{task.start, task.end(), task.moves()};
    PotentialFinder finder(*equation.get(), whole, PotentialFinder::last);
    return finder.limit_spare_moves(spare) ? spare : std::array{-1, -1};
}

std::optional<EventSurvey> events_of(const Task& task, const Settings& settings) {
    const TaskEquation equation(task, settings.techniques);
    if (!settings.techniques.has(Technique::potentials) || equation.get() == nullptr) return {};
    constexpr int most_splits = 200;
    return survey_events(task, *equation.get(), most_splits,
                         part_of(settings.memory, schedule::memory::forecast_events),
                         settings.deadline.within(std::min(schedule::time::forecast_seconds,
                                                           settings.deadline.seconds_left() / 2)));
}

// Potentials are learned on the way, so only the search itself can tell what it costs. It is begun
// on one thread, and believed if it ends or gets a good part of the way.
std::optional<double> seconds_by_trial(const ProofGame& problem, Settings settings) {
    const Stopwatch stopwatch;
    std::optional<double> seconds;
    settings.threads = 1;
    settings.seconds_after_cook.reset();
    settings.deadline = settings.deadline.within(schedule::time::forecast_trial);
    settings.on_progress = [&](const Progress& progress) {
        const double spent = stopwatch.seconds();
        seconds.reset();
        if (progress.plies == problem.plies && progress.seconds_left &&
            *progress.seconds_left < schedule::time::believed_guess * spent)
            seconds = spent + *progress.seconds_left;
    };
    const Report report = verify(problem, settings);
    return report.complete ? report.seconds : seconds;
}

std::optional<double> seconds_by_samples(const Task& task, Settings settings, bool is_thorough) {
    settings.threads = 1;
    if (!is_thorough || !settings.deadline.is_timed())
        settings.deadline = settings.deadline.within(schedule::time::forecast_samples);
    const Bounds bounds(task, Bounds::to_diagram, settings.techniques);
    Table table(part_of(settings.memory, schedule::memory::table));
    Findings findings(0, countless);
    StrategyEngine engine({task, settings, bounds, table, findings,
                           part_of(settings.memory, schedule::memory::main_search)});
    try {
        return engine.estimate(settings.deadline);
    } catch (const std::bad_alloc&) {
        return {};
    }
}

// Walks the tree of strategies with every deduction, and plays none.
class Survey {
public:
    Survey(const Task& task, const Settings& settings, Forecast& result)
        : task_(task),
          settings_(settings),
          result_(result),
          routes_(std::make_unique<Routes>(task, settings.techniques)),
          table_(part_of(settings.memory, schedule::memory::forecast_table)),
          conflicts_(part_of(settings.memory, schedule::memory::conflicts)) {}

    // False if not even the outlines could be listed.
    bool run(const Deadline& deadline) {
        std::array<std::vector<HalfStrategy>, 2> halves;
        for (const Colour side : {white, black}) {
            auto listed = outlines(task_, *routes_, side,
                                   part_of(settings_.memory, schedule::memory::forecast_outlines) /
                                       sizeof(HalfStrategy),
                                   deadline);
            if (!listed) return false;
            halves[side] = std::move(*listed);
        }
        StrategyTree tree(std::move(halves));
        tree.walk(1, deadline,
                  [&](const StrategyTree::Node& node, std::vector<Strategy>& children) {
                      if (!obeys(task_.constraints, node.strategy)) return;
                      if (node.strategy.is_complete()) return examine(node.strategy, deadline);
                      const std::size_t most =
                          1 + tree.room(part_of(settings_.memory, schedule::memory::forecast_tree));
                      decide_next(task_, *routes_, node.strategy, children, most,
                                  [&](std::array<int, 2> undecided, std::size_t) {
                                      return has_conflicts(node.strategy, undecided, deadline);
                                  });
                      if (children.size() >= most) result_.exhaustive = false;
                  });
        result_.exhaustive = result_.exhaustive && tree.is_empty();
        return true;
    }

private:
    // Conflicts are sought in a complete strategy only.
    bool has_conflicts(const Strategy& strategy, std::array<int, 2> undecided,
                       const Deadline& deadline) {
        const Techniques& on = settings_.techniques;
        if (!on.has(Technique::deals) || !on.has(Technique::pairs)) return false;
        const auto write_plan = [&](Colour side, Techniques techniques) {
            return SidePlan(task_, *routes_, strategy, side, techniques);
        };
        Allowance allowance(schedule::work::first_dealing, deadline);
        const auto order =
            strategy.is_complete() ? std::optional(PlacePairs::in_turns) : std::nullopt;
        const auto deals =
            deals_of(task_, on, write_plan, {undecided, order}, conflicts_, allowance);
        return deals && deals->empty();
    }

    void examine(const Strategy& strategy, const Deadline& deadline) {
        ++result_.strategies;
        if (has_conflicts(strategy, {}, deadline)) return;
        JointPlay joint(task_, *routes_, strategy, table_, settings_.techniques);
        if (joint.play_solos(300, false, deadline) == Answer::no ||
            joint.play_solos(5000, true, deadline) == Answer::no)
            return;
        ++result_.surviving;
        for (const Colour side : {white, black}) {
            const int own = task_.moves()[side] - strategy.halves[side].moves;
            result_.spare_moves[side] = std::max(result_.spare_moves[side], own);
            const SidePlan plan(task_, *routes_, strategy, side, settings_.techniques);
            for (int index = 0; index < strategy.halves[side].units; ++index)
                note(strategy, plan, index);
        }
    }

    UnitOutlook& outlook_of(Square origin) {
        const auto known = std::ranges::find(result_.units, origin, &UnitOutlook::origin);
        if (known != result_.units.end()) return *known;
        return result_.units.emplace_back(UnitOutlook{.origin = origin,
                                                      .unit = task_.start.at(origin),
                                                      .least_moves = most_plies,
                                                      .never_moves = true});
    }

    void note(const Strategy& strategy, const SidePlan& plan, int index) {
        const Fate& fate = strategy.halves[plan.side()].fates[index];
        UnitOutlook& outlook = outlook_of(fate.origin);
        (fate.dies ? outlook.deaths : outlook.ends) |= fate.end;
        outlook.promotion_squares |= Squares::maybe(fate.promotion_square);
        if (fate.promotion != no_kind &&
            std::ranges::count(outlook.promotions, fate.promotion) == 0)
            outlook.promotions.push_back(fate.promotion);
        for (int place = 0; place < fate.captures; ++place)
            outlook.capture_squares |=
                strategy.capture_square(opposite(plan.side()), fate.victims[place]);
        outlook.may_castle = outlook.may_castle || fate.castled != no_square;
        outlook.never_moves = outlook.never_moves && plan.walls().contains(fate.origin);
        int moves = 0;
        for (int unit = 0; unit < plan.units(); ++unit) {
            const Leg& first = plan.leg(plan.start(), unit);
            if (plan.fate_of(unit) == index) moves = first.moves[fate.origin] + first.later;
        }
        outlook.least_moves = std::min(outlook.least_moves, moves);
    }

    const Task& task_;
    const Settings& settings_;
    Forecast& result_;
    std::unique_ptr<Routes> routes_;
    Table table_;
    KnownConflicts conflicts_;
};

}  // namespace

Forecast forecast(const ProofGame& problem, Settings settings, ForecastWants wants) {
    require_support(problem, settings);
    if (!wants.is_thorough && settings.deadline.is_timed())
        settings.deadline = settings.deadline.within(schedule::time::forecast_before_search *
                                                     settings.deadline.seconds_left());
    const Deadline deadline = settings.deadline.within(schedule::time::forecast_seconds);
    Forecast result{.spare_moves = {-1, -1}, .exhaustive = true};
    std::array<int, 2> bounded{-1, -1};
    bool all_by_strategies = true;
    const std::vector<Task> tasks = main_tasks(problem);
    for (const Task& task : tasks) {
        if (&task != tasks.data() && deadline.passed()) {
            result.exhaustive = false;
            bounded = result.moves;
            break;
        }
        result.moves = task.moves();
        if (counts_rule_out(task, Techniques())) continue;
        const Bounds bounds(task, Bounds::to_diagram, settings.techniques);
        if (bounds.rule_out(task.start, task.plies)) continue;
        const std::array<int, 2> spare = spare_moves(task, bounds, settings.techniques);
        for (const Colour side : {white, black})
            bounded[side] = std::max(bounded[side], spare[side]);

        const bool by_strategies = settings.techniques.has(Technique::strategies) &&
                                   StrategyEngine::applies_to(task) &&
                                   Survey(task, settings, result).run(deadline);
        result.by_strategies = result.by_strategies || by_strategies;
        all_by_strategies = all_by_strategies && by_strategies;
    }
    result.exhaustive = result.exhaustive && all_by_strategies;
    if (wants.events && !result.exhaustive && tasks.size() == 1)
        result.events = events_of(tasks.front(), settings);
    if (result.events)
        for (const Colour side : {white, black})
            bounded[side] = std::min(bounded[side], result.events->spare_moves[side]);
    result.seconds = seconds_by_trial(problem, settings);
    if (!result.seconds && result.by_strategies && tasks.size() == 1)
        result.seconds = seconds_by_samples(tasks.front(), settings, wants.is_thorough);
    if (!result.exhaustive) result.spare_moves = bounded;
    std::ranges::sort(result.units, {}, &UnitOutlook::origin);
    return result;
}

}  // namespace retroproof
