// The turn to forward play, with the conventions for castling and en passant.
//
// Castling is allowed unless it is impossible, and en passant only if the double step must have
// been the last move. Where rights depend on each other, each combination that no better one
// replaces is a part, and every part must be solved (partial retro-analysis). If that fails and
// castlings exclude each other, whoever castles first had the right (retro-strategy).
//
// Example: White Ke6, Black Ke8 Ra8 Rh8 Pa7 Ph7, White to move. Black's last move was made by his
// king or by a rook, so he may castle on either side but not on both: there are two parts.
#pragma once

#include <optional>
#include <vector>

#include "forward/stipulations/prover.h"
#include "retro/retractors/legality_cache.h"

namespace retroproof::retractors {

class ForwardPhase {
public:
    // All must outlive this.
    ForwardPhase(const Rules& rules, const forward::Demand& aim, LegalityCache& legality,
                 Watch& watch);

    // Does the side to move meet the aim, if the position is legal at all? With `benefit`, doubts
    // about the rights go its way, and otherwise against it.
    bool fulfils(const Position& position, bool benefit, int effort);
    // The position with the rights of each combination that may be a part.
    std::vector<Position> parts(const Position& position, int effort);
    // One line of the forward play.
    std::optional<Game> line(const Position& position, int effort);
    // One line of each solution that is proven, up to `most`. The parts together have as many as
    // the part that has most.
    struct Solutions {
        Position start;
        std::vector<std::vector<Move>> lines;
        bool are_all = true;  // otherwise there are more if a doubt about the rights goes their way
    };
    Solutions solutions(const Position& position, int effort, std::size_t most);
    // A quick test: false only if the aim cannot be met, whatever the rights and whatever the
    // kinds of the other side's units on `unknown`.
    bool may_solve(const Position& position, Squares unknown = {}) const;
    bool has_quick_test() const { return quick_ != nullptr; }
    // The same for the position before `unmove`. It is quicker where only the victim has changed.
    bool may_solve(const Unmove& unmove);
    // These two take the rights as they are. The moves must be legal.
    bool solves(const Position& position) {
        return may_solve(position) && prover_.solves(position);
    }
    bool solves_by(const Position& position, const std::vector<Move>& moves);

private:
    class Combinations;

    std::vector<std::vector<Move>> lines(const Position& start, std::size_t most);
    Squares double_steps(const Position& position) const;
    // `solve` is asked about the position in which the first to castle decides on the rights.
    bool by_strategy(Combinations& all, bool benefit, FunctionRef<bool(const Position&)> solve);

    const Rules& rules_;
    LegalityCache& legality_;
    const QuickRules* quick_;  // null unless the aim has a quick test
    bool is_direct_;
    struct {
        Position others;  // without the victim
        Square square = no_square;
        bool may_solve = false;
    } last_uncapture_;
    forward::Prover prover_;  // without a table, whose hits would hide that castling was tried
};

}  // namespace retroproof::retractors
