// The search where White is to retract, and where both sides help.
#include <algorithm>

#include "retro/retractors/search.h"

namespace retroproof::retractors {

// The result if the position before `unmove` is legal.
int RetractorSearch::complete(const Unmove& unmove, int depth, int budget,
                              Familiarity familiarity) {
    const History::Visit visit(history_, unmove);
    const std::size_t doubts = doubts_.size();
    ++nodes_;
    if (may_stop()) return 1;
    const int rest = depth > 1 ? defend(depth - 1, budget, familiarity) : fails;
    if (rest != fails) return rest + 1;
    doubts_.resize(doubts);
    return fails;
}

int RetractorSearch::accept(const Unmove& unmove, int depth, int budget) {
    const int length = complete(unmove, depth, budget, Familiarity::proven_before);
    if (length != fails && !proves()) return length;
    return may_rely_on(unmove, black, length == fails ? budget : 0) ? length : no_defence;
}

int RetractorSearch::offer(Choice choice, int depth, int budget) {
    if (problem_.type == Type::help) return cooperate(choice.front(), depth);
    return offer(choice, depth, budget, Familiarity::proven_before);
}

// White needs one completion that is legal, and must win after each that Black can pick. Near the
// leaves a game costs more than the search, so it is looked for last.
int RetractorSearch::offer(Choice choice, int depth, int budget, Familiarity familiarity) {
    const std::size_t doubts = doubts_.size();
    const auto defeat = [&] {
        doubts_.resize(doubts);
        return fails;
    };
    int longest = fails;
    std::vector<const Unmove*> won;
    std::vector<const Unmove*> postponed;
    for (const Unmove& unmove : choice) {
        if (const int length = complete(unmove, depth, budget, familiarity)) {
            longest = std::max(longest, length);
            won.push_back(&unmove);
        } else if (choice.size() == 1) {
            return fails;
        } else if (depth == 1 && proof_cost(unmove) > 1) {
            postponed.push_back(&unmove);
        } else if (may_rely_on(unmove, black, budget)) {
            return defeat();
        }
    }
    const auto serves = [&](Colour side) {
        return [=, this](const Unmove* unmove) { return may_rely_on(*unmove, side); };
    };
    const bool wins =
        std::ranges::any_of(won, serves(white)) && std::ranges::none_of(postponed, serves(black));
    return wins ? longest : defeat();
}

// The last retraction. The forward play is tried first, since it costs far less than legality.
Finding RetractorSearch::finish() {
    const bool glances_first =
        problem_.rests_on_custom() && (forward_.has_quick_test() || problem_.aim.plies() > 1);
    const Choices options = choices([&](const Unmove& unmove) {
        ++breadth_;
        return forward_.may_solve(unmove) &&
               (!glances_first || legality_.passes_glance(unmove.before));
    });
    const auto promises = [&](const Unmove& unmove) {
        const std::size_t doubts = doubts_.size();
        const bool met = forward_.fulfils(unmove.before, !proves(), mode_.effort);
        doubts_.resize(doubts);
        return met;
    };
    for (const bool killers : {true, false}) {
        for (std::size_t index = 0; index < options.size() && !watch_.expired(); ++index) {
            const Choice choice = options[index];
            if ((finishes_.rank(choice.front()) > 0) != killers) continue;
            if (std::none_of(choice.begin(), choice.end(), promises)) continue;
            if (offer(choice, 1, unlimited, Familiarity::unknown) == fails) continue;
            finishes_.note(choice.front());
            return win(choices().index_of(choice.front()).value(), 1);
        }
    }
    return {};
}

// What has won here by another path, then what has won nearby, then retractions into check.
std::vector<RetractorSearch::Candidate> RetractorSearch::candidates(const Choices& options) const {
    const Position& position = history_.current();
    const auto hint = findings_.find(position.key(hint_tag));
    const auto printed = intended_at_.find(position.key());
    const auto authors =
        printed == intended_at_.end() ? std::nullopt : options.index_of(printed->second);

    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t index = 0; index < options.size(); ++index) {
        const Unmove& unmove = options[index].front();
        int rank = in_check(unmove.before, white) ? 1 : 0;
        if (std::ranges::find(intended_moves_, signature(unmove)) != intended_moves_.end())
            rank = 2;
        if (const int killer = attacks_.rank(unmove)) rank = 2 + killer;
        if (index == authors || (hint && index == hint->choice)) rank = 10;
        ranked.emplace_back(-rank, index);
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<Candidate> found;
    found.reserve(ranked.size());
    for (const auto& [rank, index] : ranked) {
        const Familiarity lesser = -rank >= 2 ? Familiarity::familiar : Familiarity::unknown;
        found.push_back({index, -rank == 10 ? Familiarity::proven_before : lesser});
    }
    return found;
}

std::vector<RetractorSearch::Candidate> RetractorSearch::in_given_order(const Choices& options) {
    std::vector<Candidate> order(options.size());
    for (std::size_t index = 0; index < order.size(); ++index)
        order[index] = {index, Familiarity::unknown};
    return order;
}

// Those that another thread is searching are tried last.
Finding RetractorSearch::first_win(const Choices& options, std::span<const Candidate> order,
                                   int depth, FunctionRef<int(const Candidate&)> length_after) {
    std::vector<Candidate> claimed;
    for (const Candidate& candidate : order) {
        std::optional<Claims::Claim> claim;
        if (depth >= least_shared_depth)
            claim.emplace(findings_.claims(),
                          options[candidate.index].front().before.key(std::uint64_t(depth)));
        if (claim && !claim->is_first())
            claimed.push_back(candidate);
        else if (const int length = length_after(candidate))
            return win(candidate.index, length);
        if (watch_.expired()) return {};
    }
    for (const Candidate& candidate : claimed)
        if (const int length = watch_.expired() ? fails : length_after(candidate))
            return win(candidate.index, length);
    return {};
}

Finding RetractorSearch::attack(int depth, int budget) {
    if (watch_.check()) return {};
    if (const auto known = recall(depth)) {
        if (known->length == fails) breadth_ += known->choice;
        return *known;
    }
    const bool helped = problem_.type == Type::help;
    if (depth > 1 && mode_.hunt) return hunt(depth, budget);
    if (depth > 1 && budget != unlimited && !helped) return attack_selectively(depth, budget);
    const std::uint64_t breadth = breadth_;
    Finding finding = helped ? help(depth) : attack_fully(depth);
    if (finding.length == fails)
        finding.choice = std::uint32_t(std::min<std::uint64_t>(breadth_ - breadth, UINT32_MAX));
    remember(depth, finding);
    return finding;
}

// Shorter wins are looked for first: they are found far sooner.
Finding RetractorSearch::attack_fully(int depth) {
    const std::uint64_t breadth = breadth_;
    if (depth > 1)
        if (const Finding sooner = attack(depth - 1, unlimited); sooner.length != fails)
            return sooner;
    breadth_ = breadth;
    ++nodes_;
    if (depth == 1) return finish();
    const Choices options = choices();
    const Finding finding =
        first_win(options, candidates(options), depth, [&](const Candidate& candidate) {
            return offer(options[candidate.index], depth, unlimited, candidate.familiarity);
        });
    if (finding.length != fails) attacks_.note(options[finding.choice].front());
    return finding;
}

// A failure here proves nothing, so it may be shared between paths that differ in their history.
Finding RetractorSearch::attack_selectively(int depth, int budget) {
    const Key key = history_.loose_key(tried_tag + std::uint64_t(mode_.effort));
    const auto tried = findings_.find(key);
    const int first_level = tried && tried->depth >= depth ? tried->work + 1 : 0;
    if (first_level > budget) return {};

    ++nodes_;
    Finding finding = attack(1, unlimited);
    const Choices options = choices();
    const auto order = finding.length == fails ? candidates(options) : std::vector<Candidate>();
    const int quiet = order.empty() || budget == 0 ? price_of(1) : quiet_price();
    for (int level = first_level; level <= budget && finding.length == fails; ++level) {
        finding = first_win(options, order, depth, [&](const Candidate& candidate) {
            const Choice choice = options[candidate.index];
            return level < least_price(choice, candidate.familiarity, quiet)
                       ? fails
                       : offer(choice, depth, level, candidate.familiarity);
        });
        if (finding.length != fails) attacks_.note(options[finding.choice].front());
    }
    if (finding.length != fails)
        remember(depth, finding);
    else if (!watch_.expired())
        findings_.store(key, {.depth = std::uint8_t(depth), .work = std::uint8_t(budget)});
    return finding;
}

// Without a check or an en-passant capture to explain, Black is taken to have at least half of the
// retractions that he would have now.
int RetractorSearch::quiet_price() const {
    Position passed = history_.current();
    if (passed.en_passant != no_square || in_check(passed, black)) return price_of(1);
    passed.to_move = white;
    History idle(problem_);
    idle.push({.before = passed});
    return price_of(1 + Choices(legality_.unmover(), problem_.type, idle).size() / 2);
}

int RetractorSearch::least_price(Choice choice, Familiarity familiarity, int quiet) const {
    if (familiarity == Familiarity::proven_before) return 0;
    const bool forces = is_forced(choice.front().before);
    if (familiarity == Familiarity::familiar)
        return forces ? 1 : std::min(quiet - 1, familiar_price);
    return forces ? price_of(1) : quiet;
}

// Help play. `depth` counts the round that `unmove` belongs to, and so does the result.
int RetractorSearch::cooperate(const Unmove& unmove, int depth) {
    const History::Visit visit(history_, unmove);
    const Colour mover = unmove.before.to_move;
    const std::size_t doubts = doubts_.size();
    if (mover == problem_.aim.starter() && may_stop() && stands(white)) return 1;
    doubts_.resize(doubts);
    const int left = problem_.rounds_after(unmove, depth);
    if (left == 0) return fails;
    const int rest = attack(left, unlimited).length;
    if (rest != fails && is_implied()) return rest + depth - left;
    doubts_.resize(doubts);
    return fails;
}

Finding RetractorSearch::help(int depth) {
    ++nodes_;
    const Choices options = choices();
    for (std::size_t index = 0; index < options.size() && !watch_.check(); ++index)
        if (const int length = cooperate(options[index].front(), depth)) return win(index, length);
    return {};
}

}  // namespace retroproof::retractors
