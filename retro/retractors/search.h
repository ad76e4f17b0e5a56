// The search of one thread: can White get to the forward play against every defence?
//
// Doubts about legality all go to one side. If they go to Black, a win is a proof; if they go to
// White, a failure is. With an unlimited budget the search is exhaustive. With a limited one it is
// selective, and only a win means anything: each white retraction is paid for by the number of
// defences that it leaves open, so that narrow lines are followed far beyond wide ones.
//
// In a defensive retractor, a result for a position holds *if that position is legal*: if it is
// not, the retraction that made it does not exist. So a retraction need only be shown to keep
// legality, which for most quiet ones takes three plies and no game. Only the key needs a game.
//
// Example: White Ke1 Rh2 Pa2, Black Ka8, and White takes back Rh1-h2. If this position is legal, so
// is the one before, since Ka8-b8, Rh2-h1 and Kb8-a8 lead to it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "retro/retractors/choices.h"
#include "retro/retractors/findings.h"
#include "retro/retractors/forcing_play.h"
#include "retro/retractors/forward_phase.h"
#include "retro/retractors/history.h"

namespace retroproof::retractors {

struct SearchMode {
    Colour favoured = black;  // who has the benefit of every doubt
    int effort = 0;           // of the legality test
    bool names_doubts = false;
    // White keeps to this class of play, and the budget is the exceptions that he has left.
    std::optional<ForcingPlay> hunt;
};

// A result is a length: how many retractions White needs, or one of these.
constexpr int fails = 0;
constexpr int no_defence = -1;  // Black's retraction is illegal or banned

class RetractorSearch {
public:
    static constexpr int unlimited = 255;
    // From this depth on, searches that have the same findings share out their work.
    static constexpr int least_shared_depth = 3;

    // `problem` and `findings` must outlive the search.
    RetractorSearch(const Retractor& problem, Findings& findings, std::size_t bytes);

    // Starts afresh from the position that `path` leads to.
    void begin(const std::vector<Unmove>& path, const SearchMode& mode, const Deadline& deadline);
    // If so, every result since `begin` is void.
    bool interrupted() const { return watch_.expired(); }
    // With `SearchMode::names_doubts`: the undecided positions on which a win rests.
    const std::vector<Position>& doubts() const { return doubts_; }
    std::uint64_t nodes() const { return nodes_; }

    // In each of these White has `depth` retractions left, the one given included.
    // White is to retract.
    Finding attack(int depth, int budget);
    // White names this retraction. In a help retractor, either side does.
    int offer(Choice choice, int depth, int budget);
    // Black picks this completion of White's retraction.
    int accept(const Unmove& unmove, int depth, int budget);
    // Black names this retraction.
    int meet(Choice choice, int depth, int budget);
    // Can the play go along `line`, with no ban and no forward defence on the way?
    bool follows(const std::vector<Unmove>& line);

    // These three are about the current position, which the side to move has just reached.
    bool has_forward_defence();
    bool stands(Colour relying, int budget = unlimited);
    // The same for White, if an earlier position of the line is known to stand.
    bool is_implied();

    Choices choices() const;
    History& history() { return history_; }
    LegalityCache& legality() { return legality_; }
    ForwardPhase& forward() { return forward_; }
    ForwardPhase& defence() { return defence_; }

private:
    // Tags that keep the kinds of entry in the table apart. Those below are depths.
    static constexpr std::uint64_t hint_tag = 1000;
    static constexpr std::uint64_t tried_tag = 1001;
    static constexpr std::uint64_t defence_tag = 1 << 15;  // with a depth
    static constexpr int familiar_price = 3;

    // What a white retraction costs in a selective search, by the defences that it leaves open.
    static int price_of(std::size_t defences) {
        return defences <= 2 ? 1 + int(defences) : defences <= 8 ? 4 : defences <= 24 ? 5 : 7;
    }
    static Finding win(std::size_t choice, int length) {
        return {std::uint32_t(choice), std::uint8_t(length)};
    }
    static std::uint32_t signature(const Unmove& unmove);

    enum class Familiarity : std::uint8_t { proven_before, familiar, unknown };
    struct Candidate {
        std::size_t index;
        Familiarity familiarity;
    };
    // Retractions that have just worked, the latest first.
    struct Killers {
        std::array<std::uint32_t, 4> moves{};
        void note(const Unmove& unmove);
        int rank(const Unmove& unmove) const;  // 0 if it is none of them
    };

    bool proves() const { return mode_.favoured == black; }
    // Must a refutation be shown legal by a game?
    bool proves_defences() const { return !proves() && !problem_.rests_on_custom(); }
    bool in_check(const Position& position, Colour side) const;
    bool is_forced(const Position& position) const;
    Choices choices(FunctionRef<bool(const Unmove&)> wanted) const;
    bool passes(const Position& position, Colour relying, int budget);
    bool has_way_back(Colour relying, int budget);
    bool keeps_legality(Colour relying, int budget = unlimited);
    bool may_rely_on(const Unmove& unmove, Colour relying, int budget = unlimited);
    int proof_cost(const Unmove& unmove) const;
    bool may_stop();

    Finding first_win(const Choices& options, std::span<const Candidate> order, int depth,
                      FunctionRef<int(const Candidate&)> length_after);
    static std::vector<Candidate> in_given_order(const Choices& options);
    int offer(Choice choice, int depth, int budget, Familiarity familiarity);
    int complete(const Unmove& unmove, int depth, int budget, Familiarity familiarity);
    int cooperate(const Unmove& unmove, int depth);
    Finding help(int depth);
    Finding finish();
    Finding attack_fully(int depth);
    Finding attack_selectively(int depth, int budget);
    std::vector<Candidate> candidates(const Choices& options) const;
    int quiet_price() const;
    int least_price(Choice choice, Familiarity familiarity, int quiet) const;

    bool has_few_replies(const Choices& options);
    int defend_in_hunt(int depth, int exceptions);
    Finding hunt(int depth, int exceptions);

    int outplay(Choice choice, int depth, int budget);
    bool is_available(Choice choice, int budget);
    int beat(Choice choice, int depth, int budget);
    bool repeats_refutation(int depth, int budget);
    int beat_all(const Choices& options, int depth, int budget);
    int defend(int depth, int budget, Familiarity familiarity);

    std::vector<std::size_t> defences(const Choices& options, int depth);
    bool promises_forward_defence(const Unmove& defence, int depth);
    std::vector<std::size_t> likely_defences(const Choices& options, int depth);
    std::uint64_t forced_retractions(const Position& position, std::uint64_t most) const;
    std::uint64_t breadth_after(const Unmove& defence, int depth, std::uint64_t most);
    void prefer_narrow(const Choices& options, int depth, std::vector<std::size_t>& order);
    void prefer_without_play(const Choices& options, std::vector<std::size_t>& order);

    Key exact_key(int depth, std::uint64_t tag = 0) const;
    std::uint64_t hunt_tag(int exceptions) const;
    Key defence_key(int depth) const;
    bool holds_now(const Finding& known) const;
    Finding stamped(int depth, Finding finding) const;
    std::optional<Finding> recall(int depth) const;
    void remember(int depth, Finding finding);

    const Retractor& problem_;
    Findings& findings_;
    Watch watch_;
    LegalityCache legality_;
    ForwardPhase forward_;
    ForwardPhase defence_;
    History history_;
    SearchMode mode_;
    std::vector<Position> doubts_;
    std::uint64_t nodes_ = 0;
    std::uint64_t breadth_ = 0;  // of the refutations so far

    std::unordered_map<Key, Unmove, KeyHash> intended_at_;  // the author's play
    std::vector<std::uint32_t> intended_moves_;  // and its retractions, wherever they fit
    Killers attacks_, finishes_, refutations_;
};

}  // namespace retroproof::retractors
