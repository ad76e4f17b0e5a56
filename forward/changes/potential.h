// A potential: a weight for each unit on each square, and for a move of each side, such that no
// move gains more than it weighs. So the weight of a position with its moves never rises in play,
// and no game leads from a position to one that weighs more.
//
// Example: give a white knight the weight minus its distance from d5, and a white move the
// weight 1. With two moves left, a knight on g1 weighs -3 + 2, so it cannot get to d5, where it
// weighs 0.
//
// Where the state equation has no solution, its prices are such weights. They are rounded and then
// checked against every step in whole numbers, so no proof rests on how they were found.
#pragma once

#include <optional>

#include "forward/changes/scaling.h"

namespace retroproof {

// By row.
using Potential = std::vector<int>;

// Play with so many moves of each side.
struct Passage {
    Position from, to;
    std::array<int, 2> moves{};
};

// Finds potentials that hold for the games of one passage. They need not hold for other play, since
// the steps that no such game can afford are struck out.
class PotentialFinder {
public:
    // Of a white and a black move together.
    static constexpr int weight_of_moves = 720;

    // The end of the passage from which the search is furthest.
    enum Fixed : std::uint8_t { first, last };

    PotentialFinder(StateEquation equation, const Passage& whole, Fixed fixed);
    PotentialFinder(const PotentialFinder&) = delete;
    PotentialFinder& operator=(const PotentialFinder&) = delete;
    static std::size_t bytes_for(const StateEquation& equation);

    // The one that leaves the whole passage the least margin.
    std::optional<Potential> for_whole();
    // Lowers each side's `spare` moves to what that margin pays for. False if there is no play.
    bool limit_spare_moves(std::array<int, 2>& spare);
    // By event: about how often the cheapest play that this has found has it.
    using Times = std::array<float, Events::count>;
    const Times& times_in_whole() const { return times_; }
    // One by which such play between `position` and the fixed end is impossible.
    std::optional<Potential> against(const Position& position, std::array<int, 2> moves);
    // What is left of it.
    const StateEquation& equation() const { return equation_; }

    // By how much the first position, with its moves, outweighs the last.
    int margin(const Potential& potential, const Passage& passage) const;
    int weight(const Potential& potential, const Position& position) const;
    // In about nanoseconds, but the same on every machine.
    std::uint64_t work() const { return work_ + scaling_.work(); }

private:
    template <class Visit>
    void for_each_row(const Passage& passage, Fixed end, const Visit& visit) const {
        equation_.for_each_row(end == first ? passage.from : passage.to, visit);
        if (end == last) equation_.for_each_requirement(visit);
    }
    void start(const Passage& passage);
    std::optional<Potential> checked_prices();
    std::vector<int> losses(const Potential& weights);
    void tighten(Potential& weights);
    std::vector<int> least_losses(const std::vector<int>& losses, Fixed end, int most);
    void strike_out(const std::vector<int>& losses, int margin);

    StateEquation equation_;
    SparseMatrix by_row_;
    Passage whole_;
    Fixed fixed_;
    Scaling scaling_;
    Times times_{};
    int found_ = 0;
    std::uint64_t work_ = 0;
};

}  // namespace retroproof
