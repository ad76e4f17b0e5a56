// The search's questions about legality, and its use of the table.
#include "retro/retractors/search.h"

#include <algorithm>

#include "retro/unmoves/quick_rules.h"

namespace retroproof::retractors {
namespace {

forward::Demand defence_of(const Retractor& problem) {
    if (problem.defence != ForwardDefence::mate) return problem.aim;
    return {.length = problem.aim.length};
}

}  // namespace

std::uint32_t RetractorSearch::signature(const Unmove& unmove) {
    const Move& move = unmove.move;
    return 1U << 24 | unsigned(move.from) << 18 | unsigned(move.to) << 12 |
           unsigned(unmove.before.kind_at(move.from)) << 8 | unsigned(unmove.uncaptured.kind) << 4 |
           unsigned(move.type);
}

void RetractorSearch::Killers::note(const Unmove& unmove) {
    const std::uint32_t move = signature(unmove);
    auto* const place = std::find(moves.begin(), moves.end() - 1, move);
    std::rotate(moves.begin(), place, place + 1);
    moves.front() = move;
}

int RetractorSearch::Killers::rank(const Unmove& unmove) const {
    return int(moves.end() - std::ranges::find(moves, signature(unmove)));
}

RetractorSearch::RetractorSearch(const Retractor& problem, Findings& findings, std::size_t bytes)
    : problem_(problem),
      findings_(findings),
      legality_(problem, findings, watch_, bytes),
      forward_(problem.rules, problem.aim, legality_, watch_),
      defence_(problem.rules, defence_of(problem), legality_, watch_),
      history_(problem) {
    for (const Solution& solution : problem.intended) {
        Position position = problem.diagram;
        for (const Unmove& unmove : solution.retractions) {
            if (position.to_move == black) {
                intended_at_.insert_or_assign(position.key(), unmove);
                intended_moves_.push_back(signature(unmove));
            }
            position = unmove.before;
        }
    }
}

void RetractorSearch::begin(const std::vector<Unmove>& path, const SearchMode& mode,
                            const Deadline& deadline) {
    history_.follow(path);
    mode_ = mode;
    watch_ = Watch(deadline);
    doubts_.clear();
    legality_.log_doubts(mode.names_doubts ? &doubts_ : nullptr);
}

Choices RetractorSearch::choices() const { return {legality_.unmover(), problem_.type, history_}; }

Choices RetractorSearch::choices(FunctionRef<bool(const Unmove&)> wanted) const {
    return {legality_.unmover(), problem_.type, history_, wanted};
}

bool RetractorSearch::in_check(const Position& position, Colour side) const {
    const QuickRules* quick = legality_.unmover().quick_rules();
    return quick != nullptr && QuickRules::covers(position)
               ? quick->checkers(position, side).any()
               : problem_.rules.in_check(position, side);
}

// Must the side that has just moved take back a check or a double step?
bool RetractorSearch::is_forced(const Position& position) const {
    return position.en_passant != no_square || in_check(position, position.to_move);
}

// The favoured side's options need only escape refutation. A weaker test there can cost a proof but
// never gives a false one, so less is spent on it, and least near the leaves.
bool RetractorSearch::passes(const Position& position, Colour relying, int budget) {
    if (relying != mode_.favoured)
        return legality_.judge(position, mode_.effort) == Legality::legal;
    if (mode_.hunt && !mode_.names_doubts) return !legality_.refutes(position, mode_.effort - 1);
    const int effort = mode_.names_doubts ? mode_.effort : std::min(mode_.effort, budget / 3) - 1;
    return legality_.judge(position, std::max(effort, LegalityCache::glance)) != Legality::illegal;
}

// Where the line forbids a way back, the position needs another: no game could have led to it.
bool RetractorSearch::has_way_back(Colour relying, int budget) {
    if (!history_.may_forbid()) return true;
    const auto is_open = [&](const Unmove& unmove) {
        return history_.allows(unmove) && passes(unmove.before, relying, budget);
    };
    if (problem_.rests_on_custom() && legality_.unmover().any(history_.current(), is_open))
        return true;
    std::vector<Unmove> ways = legality_.unmover().all(history_.current());
    return !history_.sift(ways) || std::ranges::any_of(ways, [&](const Unmove& unmove) {
        return passes(unmove.before, relying, budget);
    });
}

// A game for the earliest position of a line proves all the later ones.
bool RetractorSearch::stands(Colour relying, int budget) {
    if (!passes(history_.current(), relying, budget)) return false;
    const auto line = history_.entries();
    for (std::size_t ply = line.size() - 1; relying != mode_.favoured && ply > 0; --ply)
        if (!legality_.note_legal(line[ply - 1].position)) break;
    return has_way_back(relying, budget);
}

// Does the current position stand if the one after it does? White may not assume so of the diagram.
bool RetractorSearch::keeps_legality(Colour relying, int budget) {
    const auto line = history_.entries();
    const bool is_inherited = line.size() > (relying == white ? 2 : 1) &&
                              legality_.is_inherited(line.back().position, line.back().move,
                                                     line[line.size() - 2].position);
    return is_inherited ? has_way_back(relying, budget) : stands(relying, budget);
}

bool RetractorSearch::may_rely_on(const Unmove& unmove, Colour relying, int budget) {
    const History::Visit visit(history_, unmove);
    return keeps_legality(relying, budget);
}

bool RetractorSearch::is_implied() {
    return (proves() && !problem_.rests_on_custom()) || stands(white);
}

bool RetractorSearch::may_stop() {
    return forward_.fulfils(history_.current(), !proves(), mode_.effort);
}

bool RetractorSearch::has_forward_defence() {
    return problem_.defence != ForwardDefence::none && problem_.type != Type::help &&
           defence_.fulfils(history_.current(), proves(), mode_.effort);
}

bool RetractorSearch::follows(const std::vector<Unmove>& line) {
    for (const Unmove& unmove : line) {
        history_.push(unmove);
        if (unmove.before.to_move == black && has_forward_defence()) return false;
        if (!(&unmove == &line.back() ? stands(white) : is_implied())) return false;
    }
    return true;
}

// White's `depth` retractions, Black's between them and the look for a way back span 2 * depth
// plies. Help play may have one more.
Key RetractorSearch::exact_key(int depth, std::uint64_t tag) const {
    return history_.key(2 * depth + int(problem_.type == Type::help), tag | std::uint64_t(depth));
}

std::uint64_t RetractorSearch::hunt_tag(int exceptions) const {
    return std::uint64_t(mode_.hunt->replies) << 32 | std::uint64_t(exceptions + 1) << 16;
}

// Of the defence that is being tried as the refutation.
Key RetractorSearch::defence_key(int depth) const {
    return exact_key(depth, defence_tag | (mode_.hunt ? hunt_tag(mode_.hunt->exceptions) : 0));
}

// A result that is not firm holds only for a search that favours the same side with no more effort.
bool RetractorSearch::holds_now(const Finding& known) const {
    const bool same_side = (known.length == fails) == proves();
    return known.is_firm || (same_side && known.work >= mode_.effort && !mode_.names_doubts);
}

std::optional<Finding> RetractorSearch::recall(int depth) const {
    const auto known = findings_.find(exact_key(depth));
    return known && holds_now(*known) ? known : std::nullopt;
}

Finding RetractorSearch::stamped(int depth, Finding finding) const {
    finding.depth = std::uint8_t(depth);
    finding.work = std::uint8_t(mode_.effort);
    finding.is_firm = problem_.rests_on_custom() || (finding.length != fails) == proves();
    return finding;
}

void RetractorSearch::remember(int depth, Finding finding) {
    if (watch_.expired()) return;
    finding = stamped(depth, finding);
    findings_.store(exact_key(depth), finding);
    if (finding.is_firm && finding.length != fails)
        findings_.store(history_.current().key(hint_tag), finding);
}

}  // namespace retroproof::retractors
