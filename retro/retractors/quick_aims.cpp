// Most of a retractor's positions are tested for the forward play and fail. Here a move is
// dismissed only when a legal answer to it is found, or must exist. Whatever is left goes to the
// kernel. The attacker is given every right that the board allows, and the defender none.
//
// Checks. A move that is no capture and no promotion checks only if it arrives where it attacks the
// king, leaves a line between the king and a rider, or leaves the square that an attacker needs for
// its rebirth.
//
// Flights. An empty square beside the king that nothing attacks, even through the attacker's own
// units, stays a flight unless the moving unit comes to attack or to fill it.
//
// Unknown units. What a unit of the defender can do only hinders a mate. So if there is none while
// it just stands in the way, there is none whatever its kind. Nor can it turn another unit's move
// into a check, unless that move leaves its line or a square on which it may be reborn.
//
// Waiting moves. Take a unit of the defender that stands on no square where a king's captor would
// be reborn, and on no line that has a king and a rider of the other side, blocked or not. Take a
// single step of it that does not attack the other king. That step is legal and no check after any
// quiet move that is no check and no king's move, unless it ends on the step's square or on the
// line from the unit's king to it. So a move that forces a selfmate must spoil every such step.
//
// Example: White Kf6 Ra1 Sb1, Black Kh8. The flight h7 is left by Ra8, so no move is played at all.
#include "retro/retractors/quick_aims.h"

namespace retroproof::retractors {
namespace {

// Tries each castling and capture en passant that the board allows, legal or not.
template <class Visit>
bool any_rare_move(const QuickRules& rules, const Position& position, Squares unknown,
                   const Visit& visit) {
    const Colour side = position.to_move;
    const Squares pawns = position.units(side, pawn);
    const auto leads = [&](Squares emptied, std::initializer_list<std::pair<Square, Kind>> units) {
        Position next = position;
        next.clear(emptied);
        next.to_move = opposite(side);
        for (const auto& [square, kind] : units) {
            if (next.occupied().contains(square)) return false;
            next.put(square, Unit::of(side, kind));
        }
        return visit(next);
    };
    for (const Square passer :
         (position.units(opposite(side), pawn) | unknown) & Squares::rank(side, 4) & pawns.beside())
        for (const Square from : Squares::of(passer).beside() & pawns)
            for (const Square end : rules.landings(side, pawn, ahead(side, passer)))
                if (leads(Squares::of(from) | passer, {{end, pawn}})) return true;
    const Square home = square_at(4, own_rank(side, 0));
    if (!position.royals(side).contains(home)) return false;
    for (const Square corner : rook_attacks(home, position.occupied()) &
                                   position.units(side, rook) &
                                   (Squares::file(0) | Squares::file(7))) {
        const Move move{home, corner, no_kind, Move::castling};
        if (leads(Squares::of(home) | corner,
                  {{move.arrival(), king}, {move.rook_arrival(), rook}}))
            return true;
    }
    return false;
}

// The units of the side to move that may give check by leaving their square.
Squares uncoverers(const QuickRules& rules, const Position& position) {
    const Colour side = position.to_move;
    const Square target = position.royals(opposite(side)).first();
    const Squares queens = position.units(queen);
    const Squares enemies = position.units(opposite(side));
    Squares found;
    for (const Square rider :
         position.units(side) &
             ((bishop_attacks(target, enemies) & (position.units(bishop) | queens)) |
              (rook_attacks(target, enemies) & (position.units(rook) | queens))))
        found |= between(target, rider);
    if (rules.captors_return())
        for (const Square attacker : QuickRules::attackers(position, side, target))
            found |= rules.landings(side, position.kind_at(attacker), target);
    return found;
}

// Where the unit on `from` must go to check without a capture.
Squares checking_squares(const Position& position, Square from, Squares uncovering) {
    const Colour side = position.to_move;
    const Kind kind = position.kind_at(from);
    if (uncovering.contains(from) || (kind == pawn && Squares::rank(side, 6).contains(from)))
        return Squares::all();
    return attacks(kind, opposite(side), position.royals(opposite(side)).first(),
                   position.occupied() - from);
}

// Has the side to move, which is in check, an answer by a unit that is not `unknown`?
bool has_answer(const QuickRules& rules, const Position& position, Squares checkers,
                Squares unknown) {
    const Colour side = position.to_move;
    const Square royal = position.royals(side).first();
    const auto is_safe = [&](const Position& next) { return rules.checkers(next, side).empty(); };
    if (rules.any_move(position, royal, Squares::all(), is_safe)) return true;
    const Square checker = checkers.first();
    const Squares targets =
        between(royal, checker) | rules.landings(opposite(side), position.kind_at(checker), royal) |
        (rules.captors_return() ? position.units(opposite(side)) : Squares::of(checker));
    for (const Square from : position.units(side) - royal - unknown)
        if (rules.any_move(position, from, targets, is_safe)) return true;
    return false;
}

// `next` follows a move that may have left its own king in check.
bool may_be_mate(const QuickRules& rules, const Position& next, Squares unknown) {
    const Squares checkers = rules.checkers(next, next.to_move);
    return checkers.any() && unknown.contains(rules.checkers(next, opposite(next.to_move))) &&
           !has_answer(rules, next, checkers, unknown);
}

// Where a unit of `side` would be reborn after taking the other king.
Squares squares_for_check(const QuickRules& rules, const Position& position, Colour side) {
    const Square target = position.royals(opposite(side)).first();
    Squares found;
    for (const Kind kind : {pawn, knight, bishop, rook, queen, king})
        found |= rules.landings(side, kind, target);
    return found;
}

// Does the board allow the side to move to castle, or to take one of the pawns on `moved` en
// passant?
bool may_have_rare_move(const Position& position, Squares moved) {
    const Colour side = position.to_move;
    const Squares home_rank = Squares::rank(side, 0);
    return (moved & Squares::rank(side, 4)).beside().meets(position.units(side, pawn)) ||
           ((position.royals(side) & Squares::file(4)).meets(home_rank) &&
            position.units(side, rook).meets(home_rank & (Squares::file(0) | Squares::file(7))));
}

// False if the side to move has a move that is no mate, or certainly has no move at all.
bool may_have_to_mate(const QuickRules& rules, const Position& position, Squares unknown,
                      Squares moved_pawns) {
    const Colour side = position.to_move;
    const Square target = position.royals(opposite(side)).first();
    Squares shields;
    for (const Square square : unknown&(attacks(queen, side, target, {}) | knight_attacks(target)))
        shields |= between(square, target) | squares_for_check(rules, position, side);
    bool has_move = unknown.any();
    const auto escapes = [&](const Position& next) {
        if (rules.checkers(next, side).any()) return false;
        has_move = true;
        const Squares checkers = rules.checkers(next, opposite(side));
        if (unknown.any())
            return unknown.contains(checkers) &&
                   !shields.meets(position.occupied() - next.occupied());
        return checkers.empty() || has_answer(rules, next, checkers, {});
    };
    // In check the king is the likeliest to have a move, and otherwise the least likely.
    const bool is_checked = rules.checkers(position, side).any();
    const Squares first = is_checked ? position.royals() : ~position.royals();
    for (const Squares movers : {first, ~first})
        for (const Square from : (position.units(side) & movers) - unknown)
            if (rules.any_move(position, from, Squares::all(), escapes)) return false;
    return has_move || may_have_rare_move(position, moved_pawns);
}

// The lines from the king of `side` on which the other side has a rider, and which it may open.
Squares lines_with_riders(const Position& position, Colour side, Squares unknown) {
    using namespace geometry;
    const Squares enemies = position.units(opposite(side));
    const Squares any_way = position.units(queen) | unknown;
    Squares found;
    for (const Line line : {along_rank, along_file, rising, falling}) {
        const Squares squares = tables.lines[position.royals(side).first()][line];
        if (squares.meets(enemies & (any_way | position.units(line < rising ? rook : bishop))))
            found |= squares;
    }
    return found;
}

}  // namespace

Squares spoiling_squares(const QuickRules& rules, const Position& position, Squares unknown) {
    const Colour side = opposite(position.to_move);
    const Square own = position.royals(side).first();
    const Square other = position.royals(opposite(side)).first();
    const Squares idle =
        position.units(side) - position.royals() - unknown -
        squares_for_check(rules, position, white) - squares_for_check(rules, position, black) -
        lines_with_riders(position, white, unknown) - lines_with_riders(position, black, unknown);
    Squares spoiling = Squares::all();
    for (const Square from : idle) {
        const Kind kind = position.kind_at(from);
        const Squares near = kind == pawn ? Squares::of(from).ahead(side) - Squares::rank(side, 7)
                                          : attacks(kind, side, from, Squares::all());
        const Squares steps = near - position.occupied() - attacks(kind, opposite(side), other, {});
        if (steps.empty()) continue;
        Squares pinning;
        for (const Squares line : geometry::tables.lines[own])
            if (line.contains(from)) pinning = line;
        spoiling &= steps.size() == 1 ? pinning | steps : pinning;
        if (spoiling.empty()) break;
    }
    return spoiling;
}

[[gnu::flatten]] bool may_mate(const QuickRules& rules, const Position& position, Squares unknown) {
    const Colour side = position.to_move;
    const Square target = position.royals(opposite(side)).first();
    const Squares enemies = position.units(opposite(side)) - target;
    Squares flights = king_attacks(target) - position.occupied();
    for (const Square from : position.units(side))
        flights -= attacks(position.kind_at(from), side, from, enemies);

    const Squares uncovering = uncoverers(rules, position);
    const auto mates = [&](const Position& next) { return may_be_mate(rules, next, unknown); };
    for (const Square from : position.units(side)) {
        const Kind kind = position.kind_at(from);
        Squares quiet = checking_squares(position, from, uncovering);
        if (kind != pawn || !Squares::rank(side, 6).contains(from))
            for (const Square flight : flights)
                quiet &= attacks(kind, opposite(side), flight, enemies) | flight;
        if (rules.any_move(position, from, quiet | enemies, mates)) return true;
    }
    return any_rare_move(rules, position, unknown, mates);
}

[[gnu::flatten]] bool may_force_selfmate(const QuickRules& rules, const Position& position,
                                         Squares unknown) {
    const Colour side = position.to_move;
    const auto forces = [&](const Position& next) {
        const Squares left = unknown & next.units(opposite(side));
        return left.contains(rules.checkers(next, side)) &&
               may_have_to_mate(rules, next, left,
                                next.units(side, pawn) - position.units(side, pawn));
    };
    const Squares unbound = uncoverers(rules, position) | position.royals();
    const Squares targets =
        position.units(opposite(side)) | spoiling_squares(rules, position, unknown);
    for (const Square from : position.units(side))
        if (rules.any_move(position, from, checking_squares(position, from, unbound) | targets,
                           forces))
            return true;
    return any_rare_move(rules, position, unknown, forces);
}

}  // namespace retroproof::retractors
