#include "problem/printed.h"

#include <algorithm>
#include <utility>

namespace retroproof {
namespace {

bool shows(const Claim& claim, const Effect& effect) {
    switch (claim.type) {
        case Claim::removed: return effect.type == Effect::removed && claim.unit.fits(effect.unit);
        case Claim::reborn:
            return (effect.type == Effect::reborn || effect.type == Effect::returned) &&
                   claim.unit.fits(effect.unit);
        case Claim::marked:
            return effect.type == Effect::marked &&
                   (claim.origin == no_square || claim.origin == effect.origin);
        case Claim::hidden: return effect.type == Effect::hidden && claim.unit.fits(effect.unit);
        case Claim::moved:
            return effect.type == Effect::returned &&
                   (claim.origin == no_square || claim.origin == effect.origin) &&
                   (claim.unit.fits(effect.unit) ||
                    (claim.unit.kind == pawn && !claim.becomes.empty()));
        default:
            return effect.type != Effect::removed && effect.type != Effect::marked &&
                   (claim.unit.fits(effect.unit) ||
                    (!claim.becomes.empty() && claim.unit.fits(effect.former)));
    }
}

// A king that takes the form that it has already leaves nothing in the journal.
bool is_reformed(const Claim& claim, const Journal& journal, const Position& after) {
    for (const Effect& effect : journal)
        if (effect.type == Effect::transformed && claim.unit.fits(effect.former) &&
            claim.becomes.fits(effect.unit))
            return true;
    for (const Square square : after.royals())
        if (claim.unit.fits(after.at(square)) && claim.becomes.fits(after.at(square))) return true;
    return false;
}

// Whatever the steps that the rules took, is the claim true of the boards before and after them?
bool is_outcome(const Claim& claim, const Played& played, Square at) {
    const Unit former = played.bare.at(at);
    const Unit unit = played.after.at(at);
    const bool has_promoted = at == played.move.to && played.move.promotion != no_kind;
    if (played.move.type == Move::castling && at == played.move.rook_arrival() &&
        claim.unit.fits(former) && claim.becomes.empty() &&
        (claim.type == Claim::reborn || claim.origin == played.move.to))
        return true;
    // Popeye also prints a change into the kind that a bystander has already.
    if (claim.type == Claim::stands && claim.square != no_square && claim.unit.empty() &&
        claim.becomes.kind != no_kind)
        return claim.becomes.fits(unit);
    if (claim.type == Claim::removed) return claim.unit.fits(former) && !unit.exists();
    if (claim.type == Claim::hidden || (former == unit && !(has_promoted && claim.unit.empty())))
        return false;
    if (claim.type == Claim::moved && claim.origin != no_square) {
        // A unit that also changes sides may be named by either colour.
        const Unit gone = played.bare.at(claim.origin);
        if (!(claim.unit.fits(gone) || claim.unit.fits({gone.kind, unit.colours, gone.royal})) ||
            gone == played.after.at(claim.origin))
            return false;
    }
    return (claim.becomes.empty() ? claim.unit : claim.becomes).fits(unit);
}

// A change of kind may be printed as a promotion is.
bool fits_promotion(const UnitPattern& printed, const Rules& rules, const Position& before,
                    const Move& move) {
    if (printed.fits(move.promotion)) return true;
    Journal journal;
    return move.promotion == no_kind && rules.play(before, move, &journal) &&
           std::ranges::any_of(journal, [&](const Effect& effect) {
               return effect.type == Effect::transformed && printed.fits(effect.unit.kind);
           });
}

bool passes_through(const Rules& rules, const Position& before, const Move& move, Square stop) {
    const auto reach = [&](Square from, Squares occupied) {
        return rules.plain_walk(before.kind_at(from), before.at(from).colour(), from, occupied);
    };
    return reach(move.from, before.occupied()).attacked().contains(stop) &&
           reach(stop, before.occupied() - move.from).moves().contains(move.to);
}

// Print may leave out the stops of a move, but those that it gives must be right.
bool fits_stops(const PrintedMove& printed, const Rules& rules, const Position& before,
                const Move& move) {
    std::vector<Stop> stops = stops_of(rules, before, move);
    const Stop first = stops.front();
    if (printed.stops.empty())
        return (printed.to.contains(stops.back().square) ||
                (printed.captures && move.to == stops.back().square &&
                 printed.to.contains(first.square))) &&
               fits_promotion(printed.promotion, rules, before, move);
    if (move.type == Move::en_passant && printed.to.contains(move.victim_square())) {
        // Popeye names the victim's square, and then the arrival.
        stops = {{move.victim_square(), true}, {move.to, false, move.promotion}};
    } else if (stops.size() == 1 && !printed.captures) {
        // Under Make&Take or Mars Circe a unit sets out from a square that is not recorded.
        // Under Free-Pass it is that of a unit whose move it goes on with.
        const Square stop = (printed.to & (before.occupied() - move.from)).first();
        if (rules.walks_keep_lines() ||
            (stop != no_square && !passes_through(rules, before, move, stop)))
            return false;
        const PrintedStop& last = printed.stops[0];
        return printed.stops.size() == 1 && printed.promotion.empty() &&
               last.square == first.square && last.captures == first.captures &&
               fits_promotion(last.promotion, rules, before, move);
    }
    return printed.to.contains(stops[0].square) && printed.promotion.fits(stops[0].promotion) &&
           std::ranges::equal(printed.stops, std::span(stops).subspan(1),
                              [](const PrintedStop& one, const Stop& other) {
                                  return one.square == other.square &&
                                         one.captures == other.captures &&
                                         one.promotion.fits(other.promotion);
                              });
}

// Where a king castles with any rook, 0-0 is still the move with that in the corner. A king that is
// reborn first has that printed.
bool fits_castling(const PrintedMove& printed, const Rules& rules, Colour side, const Move& move) {
    const Square home = rules.array().king_home(side);
    const bool is_king_side = printed.castling == PrintedMove::king_side;
    if (move.type == Move::castling) return (move.to > move.from) == is_king_side;
    return move.type == Move::special && (move.from == home || !printed.claims.empty()) &&
           rules.array().rook_homes(side).meets(Squares::maybe(move.via)) &&
           (move.via > home) == is_king_side;
}

}  // namespace

std::vector<Stop> stops_of(const Rules& rules, const Position& before, const Move& move) {
    Square aim = move.type == Move::onward ? move.via : move.to;
    if (move.type == Move::en_passant && rules.captures_go_on()) aim = before.en_passant;
    const bool captures = move.may_capture() && before.occupied().contains(move.victim_square());
    std::vector<Stop> stops{{aim, captures}};
    if (aim != move.to) stops.push_back({move.to});
    stops.back().promotion = move.promotion;
    if (!captures || move.choices == 0) return stops;
    Kind kind = move.promotion == no_kind ? before.kind_at(move.from) : move.promotion;
    for (const Effect& effect : rules.effects(before, move)) {
        if (effect.role != Effect::onward) continue;
        const bool promotes = std::exchange(kind, effect.unit.kind) != effect.unit.kind;
        stops.push_back({effect.square, effect.former.exists(), promotes ? kind : no_kind});
    }
    return stops;
}

bool looks_like_castling(const Position& before, const Move& move) {
    return move.type == Move::plain && (before.castling & before.royals()).contains(move.from) &&
           file_of(move.from) == 4 && std::abs(move.to - move.from) == 2 &&
           !before.occupied().contains(move.to) &&
           before.castling.contains(square_at(move.to > move.from ? 7 : 0, rank_of(move.from)));
}

std::optional<Effect> drop_of(const Rules& rules, const Position& before, const Move& move) {
    if (move.type != Move::special || move.from != move.to) return {};
    const Journal journal = rules.effects(before, move);
    const auto found = std::ranges::find(journal, Effect::dropped, &Effect::role);
    return found == journal.end() ? std::nullopt : std::optional(*found);
}

Played play_out(const Rules& rules, const Position& before, const Move& move) {
    Played played{.move = move, .unit = rules.mover_on(before, move.from)};
    if (move.may_capture()) played.victim = before.at(move.victim_square());
    const std::optional<Position> after = rules.play(before, move, &played.journal);
    if (!after && rules.has_check()) {
        played = play_out(rules.without_check(), before, move);
        played.is_auto_check = true;
        return played;
    }
    played.after = after.value();
    move_unit(played.bare = before, move);
    played.stops = stops_of(rules, before, move);
    played.looks_like_castling = looks_like_castling(before, move);
    played.drop = drop_of(rules, before, move);
    std::erase_if(played.journal, [](const Effect& effect) {
        return effect.role == Effect::onward || effect.role == Effect::dropped;
    });

    Position shown = played.after;
    const bool removes_late =
        std::ranges::any_of(rules.parts(), [](const auto& rule) { return rule->has(concludes); });
    for (const Effect& effect : played.journal)
        if (removes_late && effect.type == Effect::removed &&
            !shown.occupied().contains(effect.square))
            shown.put(effect.square, effect.unit);
    played.checks = rules.in_check(shown, shown.to_move);
    played.mates = played.checks && rules.is_mated(shown);
    return played;
}

bool Claim::holds(const Played& played) const {
    if (type == reformed) return is_reformed(*this, played.journal, played.after);
    Square at = square == no_square ? played.move.arrival() : square;
    if (square == played.move.from && type == stands && !becomes.empty() &&
        !played.after.occupied().contains(square))
        at = played.move.arrival();
    for (const Effect& effect : played.journal)
        if (square == no_square && effect.type == Effect::returned &&
            effect.origin == played.move.arrival())
            at = effect.square;
    if (type == marked)
        return std::ranges::any_of(played.journal, [&](const Effect& effect) {
            return effect.square == square && shows(*this, effect);
        });
    if (type == first_board || type == second_board)
        return !played.after.occupied().contains(at) ||
               played.after.mirrored().contains(at) == (type == second_board);
    // The mover may change before it is sent away, or after.
    const auto is_here = [&](const Effect& effect) {
        return effect.square == at ||
               (square == no_square && effect.square == played.move.arrival());
    };
    const auto is_shown = [&](const Effect& effect) {
        return is_here(effect) && shows(*this, effect);
    };
    const auto is_change = [&](const Effect& effect) {
        return is_here(effect) && effect.type != Effect::removed && becomes.fits(effect.unit);
    };
    return (std::ranges::any_of(played.journal, is_shown) &&
            (becomes.empty() || std::ranges::any_of(played.journal, is_change))) ||
           is_outcome(*this, played, at);
}

bool PrintedMove::fits(const Rules& rules, const Position& before, const Move& move) const {
    if (is_any) return true;
    if (exchanges_roles) return move.exchanges_roles();
    if (drops) {
        const std::optional<Effect> drop = drop_of(rules, before, move);
        return drop && to.contains(drop->square) && unit.fits(drop->unit) &&
               (choices ? *choices == move.choices : victim.kind == drop->former.kind);
    }
    // A move that goes on by choice is told by its first stop.
    const bool passes =
        via == no_square || via == move.via || (via == move.to && move.choices != 0);
    if ((choices && *choices != move.choices) || !passes || swaps != (move.type == Move::swap))
        return false;
    if ((swaps || castling != none || move.type == Move::castling) &&
        (!stops.empty() || !fits_promotion(promotion, rules, before, move)))
        return false;
    if (swaps) return (from | to) == Squares::of({move.from, move.to});
    if (castling != none) return fits_castling(*this, rules, before.to_move, move);
    if (move.type == Move::castling)
        return choices != 0U && from == Squares::of(move.from) &&
               (to.contains(rules.shuffles_array() ? move.to : move.arrival()) ||
                (to.contains(move.arrival()) && !claims.empty())) &&
               (unit.empty() || unit.kind == king);
    if (!from.contains(move.from) || !fits_stops(*this, rules, before, move)) return false;
    // A dash onto an enemy joins it, where the rules allow that, and JSON then names the square
    // again.
    if (joins(move) &&
        (captures || (from.size() == 1 && !has_dash && unit.empty() && via == no_square)))
        return false;
    if (!victim.empty() && !victim.fits(before.at(move.victim_square()))) return false;
    const Unit mover = rules.mover_on(before, move.from);
    if (unit.empty()) return rules.walks().is_pawn(mover.kind) || from.size() == 1;
    // Under Single Box a pawn may promote first, and then move: [f8=B]Bf8*g7.
    const auto promotes_first = [&](const Claim& claim) {
        return claim.square == move.from && claim.becomes.kind == unit.kind;
    };
    return unit.fits(mover) || std::ranges::any_of(claims, promotes_first) ||
           (unit.kind == king && mover.royal);
}

std::vector<PrintedMove::Sign> PrintedMove::false_signs(const Played& played) const {
    std::vector<Sign> signs;
    if (captures && !played.victim.exists() && played.move.type != Move::castling)
        signs.push_back(capture_sign);
    if (en_passant && played.move.type != Move::en_passant) signs.push_back(en_passant_sign);
    if (checks && !played.checks) signs.push_back(check_sign);
    if (mates && !played.mates) signs.push_back(mate_sign);
    return signs;
}

}  // namespace retroproof
