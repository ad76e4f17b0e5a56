#include "proofgames/task_search.h"

#include <algorithm>
#include <utility>

#include "proofgames/cooks/annealing.h"
#include "proofgames/cooks/beam.h"
#include "proofgames/count/two_ended.h"
#include "proofgames/strategies/fairy/fairy_engine.h"
#include "proofgames/strategies/strategy_engine.h"
#include "support/saved_state.h"

namespace retroproof {

TaskSearch::TaskSearch(Task task, const Settings& settings, Table& table, Audit& audit,
                       const Wants& wants)
    : task_(std::move(task)),
      settings_(settings),
      table_(table),
      audit_(audit),
      bytes_(wants.bytes),
      beam_share_(wants.cooks_first ? schedule::weight::beam_in_cook_search
                                    : schedule::weight::beam),
      findings_(wants.most_listed, wants.enough) {
    // Most shorter lengths and most Chess960 arrays end here, before any graph is built.
    complete_ = counts_rule_out(task_, settings.techniques);
}

void TaskSearch::start_engines() {
    const Techniques techniques = settings_.techniques;
    bounds_.emplace(task_, Bounds::to_diagram, techniques);
    complete_ = bounds_->rule_out(task_.start, task_.plies);
    if (complete_) return;

    if (techniques.has(Technique::solitaire) && Solitaire::applies_to(task_))
        solitaire_.emplace(task_, *bounds_, table_, settings_.deadline);

    if (techniques.has(Technique::potentials)) equation_.emplace(task_, techniques);
    const TaskEquation* equation = equation_ ? &*equation_ : nullptr;

    const bool by_strategies =
        techniques.has(Technique::strategies) && StrategyEngine::applies_to(task_);
    const bool by_fairy_strategies = techniques.has(Technique::strategies) &&
                                     techniques.has(Technique::plots) && !by_strategies &&
                                     FairyEngine::applies_to(task_);
    namespace memory = schedule::memory;
    double share = by_strategies ? memory::two_ended_beside_strategies : memory::two_ended_alone;
    if (by_fairy_strategies) share = memory::two_ended_beside_fairy_strategies;
    const std::size_t two_ended = part_of(bytes_, share);
    const std::size_t quiet_moves = part_of(two_ended, memory::quiet_moves_and_potentials);
    const auto context = [&](std::size_t bytes) -> SearchContext {
        return {task_,
                settings_,
                *bounds_,
                table_,
                findings_,
                bytes,
                solitaire_ ? &*solitaire_ : nullptr,
                &audit_,
                equation};
    };
    perimeter_.emplace(task_, settings_, two_ended - quiet_moves, equation);
    // Only strategies know the fates that constraints, and some shards, speak of.
    const bool unconstrained = task_.constraints.empty() && !task_.portion.strategies;
    if (techniques.has(Technique::counter) && unconstrained)
        runners_.push_back(
            {Technique::counter, std::make_unique<TwoEnded>(context(quiet_moves), *perimeter_)});
    const SearchContext rest = context(bytes_ - 2 * two_ended);
    if (by_strategies)
        runners_.push_back({Technique::strategies, std::make_unique<StrategyEngine>(rest),
                            schedule::time::before_strategies});
    if (by_fairy_strategies)
        runners_.push_back({Technique::plots, std::make_unique<FairyEngine>(rest),
                            schedule::time::before_fairy_strategies});
    const auto add_beam = [&](Beam::Guide guide, double weight, double before) {
        runners_.push_back({Technique::beam,
                            std::make_unique<Beam>(context(two_ended / 2), *perimeter_, guide,
                                                   weight * beam_share_),
                            before / beam_share_});
    };
    if (techniques.has(Technique::beam) && unconstrained) {
        add_beam(Beam::by_routes, 1, schedule::time::before_beam);
        add_beam(Beam::by_heuristic, schedule::weight::heuristic_beam,
                 schedule::time::before_heuristic_beam);
    }
    if (techniques.has(Technique::beam) && techniques.has(Technique::annealing) && unconstrained &&
        task_.plies > 0)
        runners_.push_back(
            {Technique::annealing,
             std::make_unique<Annealing>(context(0), schedule::weight::annealing * beam_share_),
             schedule::time::before_annealing / beam_share_});
    resume_engines();
}

// Annealing comes last. If the checkpoint has no state for it, it begins afresh.
void TaskSearch::resume_engines() {
    if (resumed_.empty()) return;
    std::uint64_t count = 0;
    std::vector<std::string> states;
    unpack(std::exchange(resumed_, {}), count, states);
    if (!runners_.empty() && runners_.back().technique == Technique::annealing &&
        states.size() + 1 == runners_.size())
        states.emplace_back();
    if (states.size() != runners_.size())
        throw std::logic_error("the checkpoint does not fit the search");
    findings_.raise_to(count);
    for (std::size_t at = 0; at < states.size(); ++at)
        if (!states[at].empty()) runners_[at].engine->restore(states[at]);
}

std::string TaskSearch::save() const {
    if (runners_.empty()) return resumed_;
    std::vector<std::string> states;
    states.reserve(runners_.size());
    for (const Runner& runner : runners_)
        states.push_back(runner.engine ? runner.engine->save() : "");
    return pack(findings_.count(), states);
}

// An engine whose end is in sight, and far nearer than that of any heavier one, has twice their
// time.
double TaskSearch::share_of(const Runner& runner) const {
    double own = runner.share();
    if (runner.technique == Technique::plots && own >= schedule::weight::fairy_strategies)
        own = std::max(
            own, schedule::weight::fairy_strategies_beside_counter * runners_.front().share());
    const std::optional<double> left =
        own > 0 ? runner.engine->progress().seconds_left : std::nullopt;
    if (!left || *left > schedule::time::believed_guess * runner.seconds) return own;
    double share = own;
    for (const Runner& other : runners_) {
        if (other.share() <= own) continue;
        if (other.engine->progress().seconds_left.value_or(0) < schedule::time::clear_lead * *left)
            return own;
        share = std::max(share, 2 * other.share());
    }
    return share;
}

// The engine that has had least of its share. One that can never end does not go on alone.
TaskSearch::Runner* TaskSearch::next_runner() {
    if (std::ranges::none_of(runners_, [](const Runner& runner) {
            return runner.share() > 0 && runner.engine->can_end();
        }))
        return nullptr;
    Runner* next = nullptr;
    for (Runner& runner : runners_) {
        if (runner.share() > 0 && (next == nullptr || runner.used < next->used)) next = &runner;
    }
    return next;
}

const TaskSearch::Runner& TaskSearch::lead() const {
    return *std::ranges::max_element(runners_, {},
                                     [&](const Runner& one) { return share_of(one); });
}

void TaskSearch::report_progress() const {
    if (!settings_.on_progress) return;
    const Runner& runner = lead();
    if (!runner.engine) return;
    Progress progress = runner.engine->progress();
    if (progress.seconds_left && runner.seconds > 0)
        *progress.seconds_left *= seconds_ / runner.seconds;
    settings_.on_progress(progress);
}

// An engine that runs out of memory is given up, and the others go on with what it held.
void TaskSearch::take_turn(Runner& runner, const Deadline& pause, const Deadline& limit) {
    const Stopwatch stopwatch;
    const double share = share_of(runner);
    const double turn = std::clamp(schedule::time::turn * runner.seconds,
                                   schedule::time::shortest_turn, schedule::time::longest_turn);
    try {
        complete_ = runner.engine->advance(std::min(turn, pause.seconds_left()), limit);
    } catch (const std::bad_alloc&) {
        runner.engine.reset();
        ran_out_of_memory_ = true;
    }
    runner.seconds += stopwatch.seconds();
    runner.used += stopwatch.seconds() / share;
    seconds_ += stopwatch.seconds();
    if (complete_ && !findings_.are_all_counted())
        throw AuditMiss{AuditMiss::lost_game, runner.technique};
    settings_.techniques.cuts(runner.technique, settled());
}

void TaskSearch::run(const Deadline& pause, const Deadline& limit) {
    if (!settled() && !bounds_) start_engines();
    if (complete_ && !findings_.are_all_counted()) throw AuditMiss{AuditMiss::bounds};
    while (!settled() && !pause.passed() && !limit.passed()) {
        Runner* runner = next_runner();
        if (runner == nullptr) return;
        take_turn(*runner, pause, limit);
        report_progress();
    }
    if (!settled()) return;
    // It has stopped at a cook, and a later run may want the whole count.
    if (!complete_ && !runners_.empty() && keeps_state_) resumed_ = save();
    runners_.clear();
    perimeter_.reset();
    solitaire_.reset();
    equation_.reset();
    bounds_.reset();
}

}  // namespace retroproof
