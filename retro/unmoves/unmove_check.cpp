#include "retro/unmoves/unmove_check.h"

#include "retro/unmoves/unmoves.h"

namespace retroproof {

bool is_among_unmoves(const Rules& rules, const Position& before, const Successor& played) {
    if (!Unmover::supports(rules) || !Unmover::reaches(rules, before) ||
        rules.in_check(before, opposite(before.to_move)))
        return true;
    bool found = false;
    const int units = before.occupied().size() + (before.pending.unit.exists() ? 1 : 0);
    Unmover(rules, units)
        .for_each(
            played.position, [&](const Position& earlier) { return earlier.same_board(before); },
            [&](const Unmove& unmove) {
                const bool is_same =
                    Unmover::confirms(rules)
                        ? unmove.move == played.move
                        : unmove.move.from == played.move.from && unmove.move.to == played.move.to;
                found = found || (is_same && satisfies(before, unmove.before));
            });
    // Going backward, a capture en passant may be required although no double step can have opened
    // it.
    return found || (played.move.type == Move::en_passant &&
                     !Unmover(rules).any(before, [](const Unmove&) { return true; }));
}

bool only_shifts(const Position& before, const Successor& played) {
    return played.move.type == Move::plain && played.move.promotion == no_kind &&
           !before.occupied().contains(played.move.to) &&
           before.differences(played.position).size() == 2;
}

std::optional<Successor> sample_move(const Rules& rules, const Position& position,
                                     std::uint64_t dice) {
    std::optional<Successor> chosen;
    std::uint64_t total = 0;
    dice = scrambled(dice);
    rules.for_each_successor(position, [&](const Move& move, const Position& next) {
        const std::uint64_t weight = only_shifts(position, {move, next}) ? 1 : 20;
        total += weight;
        if (scrambled(++dice) % total < weight) chosen = {move, next};
        return true;
    });
    return chosen;
}

}  // namespace retroproof
