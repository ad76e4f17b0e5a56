// Tight games under any condition. They are defined by the moves alone, so that no change to the
// solver changes them.
#pragma once

#include <array>
#include <optional>

#include "board/flood.h"
#include "tests/support/random_games.h"

namespace retroproof::testing {

// Follows a game, to tell the moves that show in the diagram from those that are spare.
class Trail {
public:
    Trail() {
        for (const Square square : Squares::all()) origins_[square] = square;
    }

    // Is it the unit's first move, a pawn's step, or one that takes the unit further from where it
    // began, counted in its own moves on an empty board?
    bool shows(const Position& position, const Move& move) const {
        const Kind kind = position.kind_at(move.from);
        const Square origin = origins_[move.from];
        if (origin == move.from) return true;
        if (kind == pawn) return move.to == ahead(position.to_move, move.from);
        Squares near = Squares::of(origin);
        for (int moves = 0; moves < 8 && !near.contains(move.from); ++moves)
            near |= flood(kind, near, {});
        return !near.contains(move.to) && flood(kind, near, {}).contains(move.to);
    }

    // A unit begins afresh wherever a side effect puts it.
    void follow(const Position& position, const Successor& next) {
        const Move& move = next.move;
        const Square origin = origins_[move.from];
        for (const Square square : position.differences(next.position)) origins_[square] = square;
        if (move.promotion == no_kind && next.position.occupied().contains(move.arrival()))
            origins_[move.arrival()] = origin;
    }

private:
    std::array<Square, 64> origins_{};
};

// The condition acts `quota` times: the move is not orthodox, or does more than in orthodox chess.
// Every other move is quiet and shows, but for `spare` of each side. Conditions that only forbid
// moves act all the time, and get a capture as often instead. As in a composition, a move that has
// only just become possible is favoured, or the orders of moves would run to billions.
inline std::optional<PlayedGame> try_tight_fairy_game(const Rules& rules, int plies, int spare,
                                                      int quota, bool only_forbids, Dice& dice) {
    const Rules orthodox = Rules().with_array(rules.array());
    // A plain capture must come first: it gives the unit to be reborn, or makes room for a new one.
    const bool needs_victim = rules.liberties().allow(rebirth_anywhere | units_appear);
    PlayedGame played{rules, {rules.array(), rules.start(), {}}, {rules.start()}};
    Trail trail;
    std::array spares{spare, spare};
    std::array<std::vector<Successor>, 2> earlier;  // each side's moves at its last turn
    int acts = 0;
    while (played.plies() < plies) {
        const Position position = played.positions.back();
        const auto captures = [&](const Move& move) {
            return move.type == Move::en_passant ||
                   (move.may_capture() && position.occupied().contains(move.to));
        };
        const auto is_act = [&](const Successor& next) {
            if (only_forbids) return captures(next.move);
            const auto plain = orthodox.play(position, next.move);
            return !plain || !plain->same_board(next.position);
        };
        const bool is_due = (acts + 1) * plies <= (played.plies() + 1) * (quota + 1);
        const auto chance = [&](const Successor& next) {
            int fit = spares[position.to_move] > 0 ? 1 : 0;
            if (trail.shows(position, next.move)) fit = 10;
            if (std::ranges::count(earlier[position.to_move], next.move, &Successor::move) == 0)
                fit *= 30;
            const bool prepares =
                needs_victim && captures(next.move) && position.occupied().size() == 32;
            if ((is_act(next) || prepares) && is_due && acts < quota) return 100 * fit;
            // Where every quiet move is an act, they cannot be rationed.
            const bool is_free =
                !is_act(next) ||
                rules.liberties().allow(quiet_mover_recolours | mover_changes_kind |
                                        units_change_kind | units_appear | lines_ignore_units);
            return is_free && !captures(next.move) ? fit : 0;
        };
        int total = 0;
        Successor chosen;
        const std::vector<Successor> options = rules.successors(position);
        for (const Successor& next : options) {
            const int own = chance(next);
            total += own;
            if (own > 0 && dice.below(total) < own) chosen = next;
        }
        if (total == 0) return {};
        earlier[position.to_move] = options;
        acts += is_act(chosen) ? 1 : 0;
        spares[position.to_move] -= trail.shows(position, chosen.move) ? 0 : 1;
        trail.follow(position, chosen);
        played.game.moves.push_back(chosen.move);
        played.positions.push_back(chosen.position);
    }
    return acts >= quota ? std::optional(played) : std::nullopt;
}

// The condition acts in one ply out of eight, and at least twice. Where random play seldom gives
// that, as when it takes a mate, it acts less often, but at least once.
inline std::optional<PlayedGame> tight_fairy_game(const Rules& rules, int plies, int spare,
                                                  Dice& dice) {
    const bool only_forbids =
        rules.liberties().within(Liberties::any_legality | kings_mortal) && rules.has_check();
    for (int quota = std::max(2, plies / 8); quota > 0; --quota)
        for (int tries = 0; tries < (quota > 1 ? 2000 : 20000); ++tries)
            if (auto played = try_tight_fairy_game(rules, plies, spare, quota, only_forbids, dice))
                return played;
    return {};
}

}  // namespace retroproof::testing
