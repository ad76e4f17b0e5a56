// A mate is a check, and an orthodox unit gives one by arriving where it attacks the king, or by
// leaving a line between the king and a rider. So most moves need not be played at all. Promotion,
// en passant and castling are always tried.
//
// Example: White Kf6 Ra1 Sb1, Black Kh8. Only Ra8 is played, since neither the knight nor the king
// can check or uncover a check.
//
// A selfmate in one that is no check must leave the other side nothing but checks. Call an officer
// of that side idle if it is on no line with either king, and has a single step or a leap to a
// square from which it could not check on an empty board. A move that is neither a check nor the
// king's leaves it that step, unless it captures the officer.
#include "forward/stipulations/course.h"

namespace retroproof::forward {
namespace {

// Calls `visit(moves)` with sets that hold every check, until it returns false.
template <class Visit>
bool for_each_set_of_checks(const Position& position, const Visit& visit) {
    const Colour side = position.to_move;
    const Square target = position.royals(opposite(side)).first();
    const Squares own = position.units(side);
    const Squares queens = position.units(queen);
    Squares unbound = (position.units(pawn) & Squares::rank(side, 6)) | position.castling;
    if (position.en_passant != no_square) unbound |= position.units(pawn);
    for (const Square rider :
         own&((bishop_attacks(target, Squares()) & (position.units(bishop) | queens)) |
              (rook_attacks(target, Squares()) & (position.units(rook) | queens))))
        unbound |= between(target, rider);

    if (own.meets(unbound) && !visit(MoveSet{unbound})) return false;
    for (const Square from : own - unbound - position.royals())
        if (!visit(MoveSet{Squares::of(from), attacks(position.kind_at(from), opposite(side),
                                                      target, position.occupied() - from)}))
            return false;
    return true;
}

Squares idle_officers(const Position& position, Colour side) {
    const Square target = position.royals(opposite(side)).first();
    Squares officers = position.units(side) - position.units(pawn) - position.royals();
    for (const Square royal : position.royals()) officers -= attacks(queen, side, royal, Squares());
    for (const Square from : officers) {
        const Kind kind = position.kind_at(from);
        const Squares steps = attacks(kind, side, from, Squares::all()) - position.units(side);
        if ((steps - target - attacks(kind, side, target, Squares())).empty()) officers -= from;
    }
    return officers;
}

}  // namespace

bool Course::has_orthodox_mate(const Position& position) {
    const auto fails = [&](const Move& move) {
        Position next = position;
        move_unit(next, move);
        if (!rules_.in_check(next, next.to_move) || rules_.in_check(next, position.to_move))
            return true;
        // Only the rules know whether a double step can be taken en passant.
        return !rules_.is_mated(
            after(move, move.type == Move::double_step ? *rules_.play(position, move) : next));
    };
    return !for_each_set_of_checks(
        position, [&](MoveSet moves) { return rules_.for_each_candidate(position, moves, fails); });
}

bool Course::has_orthodox_selfmate(const Position& position) {
    const auto fail = [&](MoveSet moves) {
        return !has_move_to(
            position, [&](const Position& next) { return must_end(next); }, moves);
    };
    const Squares idle = idle_officers(position, opposite(position.to_move));
    if (idle.empty()) return !fail({});
    return !(for_each_set_of_checks(position, fail) && fail({position.royals()}) &&
             (idle.size() > 1 || fail({Squares::all(), idle})));
}

}  // namespace retroproof::forward
