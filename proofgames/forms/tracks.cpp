#include "proofgames/forms/tracks.h"

#include <algorithm>

#include "forward/changes/changes.h"
#include "proofgames/verify.h"

namespace retroproof {
namespace {

[[noreturn]] void refuse_rules() {
    throw Unsupported("constraints cannot follow a unit under these conditions");
}

bool note_own_move(const Constraint& wanted, const Move& move, bool captures, Track& track) {
    if (track.moves < wanted.route.size()) {
        const Constraint::Step& step = wanted.route[track.moves];
        if (step.to != move.arrival() || step.captures != captures ||
            (step.promotion != no_kind && step.promotion != move.promotion))
            return false;
    }
    if (wanted.moves || track.moves < wanted.route.size()) ++track.moves;
    if (wanted.captures && captures) ++track.captures;
    if (wanted.promotion && move.promotion != no_kind) track.promotion = move.promotion;
    track.square = move.arrival();
    return track.moves <= wanted.moves.value_or(track.moves) &&
           track.captures <= wanted.captures.value_or(0);
}

// The effects are in their order, but those of a rearrangement all happen at once. So a unit may
// come to a square that another has yet to leave. `bare` has the move without its effects.
void note_effects(const Constraint& wanted, const Position& bare, const Journal& journal,
                  bool is_victim, Track& track) {
    std::array<int, 64> units{};
    for (const Square square : bare.occupied()) units[square] = 1;
    bool shares_square = false;
    for (const Effect& effect : journal) {
        const bool is_here = track.place == Track::on_board && effect.square == track.square;
        if (effect.type == Effect::hidden || effect.role == Effect::onward ||
            effect.role == Effect::dropped)
            refuse_rules();
        if (effect.type == Effect::returned && track.place == Track::on_board &&
            effect.origin == track.square) {
            if (!std::exchange(shares_square, false)) {
                track.square = effect.square;
                shares_square = effect.square != effect.origin && units[effect.square] > 0;
            }
        } else if (effect.type == Effect::removed && is_here) {
            track.place = Track::gone;
        } else if (effect.type == Effect::transformed && is_here && wanted.promotion) {
            if (effect.former.kind == pawn) track.promotion = effect.unit.kind;
        } else if (effect.type == Effect::reborn &&
                   (effect.role == Effect::victim ? is_victim : track.place == Track::pending)) {
            track.square = effect.square;
            track.place = Track::on_board;
        }
        if (effect.type == Effect::returned) --units[effect.origin];
        if (effect.type == Effect::removed) --units[effect.square];
        if (effect.type == Effect::returned || effect.type == Effect::reborn)
            ++units[effect.square];
    }
}

}  // namespace

Tracks first_tracks(const Rules& rules, const Position& start,
                    const std::vector<Constraint>& constraints) {
    Tracks tracks;
    for (const Constraint& constraint : constraints) {
        if (!start.occupied().meets(Squares::maybe(constraint.origin)))
            throw Unsupported("a constraint names a square on which no unit starts");
        // Of the units off the board, only one that is reborn by the next move can be told.
        const Changes& changes = rules.changes();
        if (!changes.are_known() ||
            (changes.keeps_victims() && rules.liberties().allow(units_appear)))
            refuse_rules();
        tracks.push_back({constraint.origin});
    }
    return tracks;
}

bool follow(const Rules& rules, const std::vector<Constraint>& constraints, const Position& before,
            const Move& move, const Position& after, Tracks& tracks) {
    const bool captures = move.may_capture() && move.victim_square() != move.from &&
                          before.occupied().contains(move.victim_square());
    const bool has_partner = move.type == Move::castling || move.type == Move::swap;
    const Journal journal = rules.is_orthodox() ? Journal() : rules.effects(before, move);
    Position bare = before;
    move_unit(bare, move);
    for (std::size_t at = 0; at < tracks.size(); ++at) {
        Track& track = tracks[at];
        const Constraint& wanted = constraints[at];
        const Square square = track.place == Track::on_board ? track.square : no_square;
        const bool is_victim = captures && square == move.victim_square();
        if (square == move.from) {
            if (!note_own_move(wanted, move, captures, track)) return false;
        } else if (is_victim) {
            track.place = Track::gone;
        } else if (has_partner && square == move.to) {
            track.square = move.type == Move::swap ? move.from : move.rook_arrival();
        }
        if (!journal.empty()) note_effects(wanted, bare, journal, is_victim, track);
        if (track.place == Track::pending) track.place = Track::gone;
        if (is_victim && track.place == Track::gone && after.pending.unit.exists())
            track.place = Track::pending;
        if (track.place == Track::on_board && !after.occupied().contains(track.square))
            refuse_rules();
        if (track.place == Track::gone && !is_met(wanted, track)) return false;
    }
    return true;
}

int moves_owed(const Constraint& constraint, const Track& track) {
    return std::max(constraint.moves.value_or(0), int(constraint.route.size())) - track.moves;
}

bool is_met(const Constraint& constraint, const Track& track) {
    const bool is_off = track.place != Track::on_board;
    return moves_owed(constraint, track) == 0 && constraint.captured.value_or(is_off) == is_off &&
           (constraint.end == no_square || constraint.end == track.square) &&
           constraint.promotion.value_or(no_kind) == track.promotion &&
           constraint.captures.value_or(0) == track.captures;
}

}  // namespace retroproof
