// Where units reach under the rules, and what is check.
#include <algorithm>

#include "forward/rules/rules.h"

namespace retroproof {

std::optional<Powers> Rules::powers(const Position& position, Colour side,
                                    bool of_royals_too) const {
    std::optional<Powers> lent;
    if (lenders_.empty()) return lent;
    Powers& powers = lent.emplace();
    for (const Kind kind : {pawn, knight, bishop, rook, queen, king})
        powers[kind] = position.units(kind);
    for (int kind = first_fairy_kind; kind < walks_.kind_end(); ++kind)
        powers[kind] = position.units(Kind(kind));
    for (const Rule* lender : lenders_) {
        if (lender->traits().phase != Phase::royal_walks)
            lender->lend_walks(*this, position, side, powers);
        else if (of_royals_too)
            lend_royal_walks(*lender, position, side, powers);
    }
    return lent;
}

// The lender is shown only the units that really attack a king. While those are sought, kings have
// their own walks.
void Rules::lend_royal_walks(const Rule& lender, const Position& position, Colour side,
                             Powers& powers) const {
    if (paralysers_.empty() && restrictors_.empty() && hole_makers_.empty() && !reach_)
        return lender.lend_walks(*this, position, side, powers);
    static thread_local bool is_seeking = false;
    if (std::exchange(is_seeking, true)) return;
    std::array<Squares, 2> shown{position.royals(white), position.royals(black)};
    for (const Colour owner : {white, black})
        for (const Square royal : position.royals(owner))
            shown[owner] |= attackers(position, opposite(owner), royal, Sight::play);
    is_seeking = false;
    const Powers all = powers;
    for (const Colour owner : {opposite(side), side}) {
        Powers lent = all;
        for (Squares& walkers : lent) walkers &= shown[owner];
        lender.lend_walks(*this, position, side, lent);
        const Squares royals = position.royals(owner);
        for (std::size_t walk = 0; walk < all.size(); ++walk)
            powers[walk] = (powers[walk] - royals) | (lent[walk] & royals);
    }
}

Squares Rules::holes(const Position& position) const {
    Squares found;
    for (const Rule* rule : hole_makers_) found |= rule->holes(position);
    return found;
}

Reach Rules::lines_of(const Position& position, const std::optional<Powers>& lent, Colour side,
                      Square from) const {
    const Squares closed = hole_makers_.empty() ? Squares() : holes(position);
    const auto by = [&](Kind walk) {
        Reach reach = plain_walk(walk, side, from, position.occupied());
        // A hole stops a line, but is no hurdle.
        if (closed.any())
            reach = reach & plain_walk(walk, side, from, position.occupied() | closed);
        for (const Rule* rule : rewalkers_)
            if (rule->binds(side)) rule->walk(*this, position, side, from, walk, reach);
        return reach;
    };
    const Squares open = reach(side, from) - closed - from;
    if (!lent) return by(position.kind_at(from)) & open;
    Reach found;
    for (int walk = pawn; walk < walks_.kind_end(); ++walk)
        if ((*lent)[walk].contains(from)) found = found | by(Kind(walk));
    return found & open;
}

Reach Rules::restricted(const Position& position, Colour side, Square from, Reach reach,
                        Sight sight) const {
    for (const Rule* rule : restrictors_)
        if (rule->binds(side) && rule->traits().sight <= sight)
            rule->restrict(*this, position, side, from, reach);
    return reach;
}

Squares Rules::paralysed(const Position& position, Colour side, Squares units, Sight sight) const {
    Squares found;
    for (const Rule* rule : paralysers_)
        if (rule->binds(side) && rule->traits().sight <= sight)
            found |= rule->paralysed(*this, position, side, units - found);
    return found;
}

Reach Rules::reach_of(const Position& position, Colour side, Square from, Sight sight) const {
    if (paralysed(position, side, Squares::of(from), sight).contains(from)) return {};
    return restricted(position, side, from, lines_of(position, powers(position, side), side, from),
                      sight);
}

[[gnu::noinline]] Squares Rules::en_passant_attackers(const Position& position,
                                                      const std::optional<Powers>& lent,
                                                      Colour side, Square target,
                                                      Sight sight) const {
    Squares found;
    if (position.to_move != side || position.en_passant_victim() != target) return found;
    const Squares passed = Squares::of(position.en_passant) - position.occupied();
    for (const Square from : (position.units(side) - target) & king_attacks(position.en_passant))
        if (restricted(position, side, from, lines_of(position, lent, side, from) & passed, sight)
                .captures.any())
            found |= from;
    return found;
}

[[gnu::flatten]] Squares Rules::fairy_attackers(const Position& position,
                                                const std::optional<Powers>& lent, Colour side,
                                                Square target, Sight sight) const {
    const Squares candidates = position.units(side) - target;
    Squares found;
    if (!rewalkers_.empty()) {
        found = walks_keep_lines_ ||
                        (has_two_boards_ && rewalkers_.size() == 1 && !walks_.has_fairies())
                    ? candidates & (attacks(queen, side, target, {}) | knight_attacks(target))
                    : candidates;
    } else {
        found = lent ? orthodox_attackers(position, side, target,
                                          [&](Kind kind) { return (*lent)[kind]; })
                     : plain_attackers(position, side, target);
        for (int walk = first_fairy_kind; walk < walks_.kind_end(); ++walk) {
            const Squares walkers =
                candidates & (lent ? (*lent)[walk] : position.units(Kind(walk)));
            if (walkers.any())
                found |= walks_.attackers(Kind(walk), side, walkers, target, position.occupied());
        }
    }
    const bool is_restricted = !restrictors_.empty();
    if (!rewalkers_.empty() || reach_ || !hole_makers_.empty() || is_restricted) {
        for (const Square from : found) {
            Reach reach = lines_of(position, lent, side, from) & Squares::of(target);
            if (is_restricted && reach.attacked().any())
                reach = restricted(position, side, from, reach, sight);
            if (reach.attacked().empty()) found -= from;
        }
    }
    if (position.en_passant != no_square)
        found |= en_passant_attackers(position, lent, side, target, sight);
    return found.empty() ? found : found - paralysed(position, side, found, sight);
}

Squares Rules::attackers(const Position& position, Colour side, Square target, Sight sight) const {
    return fairy_attackers(position, powers(position, side), side, target, sight);
}

Squares Rules::attackers_as(const Position& position, Colour side, Square target, Kind walk) const {
    std::optional<Powers> lent = powers(position, side, false);
    const Squares walkers = lent ? (*lent)[walk] : position.units(walk);
    if (lent) lent.emplace()[walk] = walkers;
    return walkers & fairy_attackers(position, lent, side, target, Sight::lines);
}

// Where orthodox walks only change hands, an attacker sees its target along a line or a knight's
// leap.
bool Rules::may_be_attacked(const Position& position, Colour side, Squares targets) const {
    if (!walks_keep_lines_) return true;
    Squares seen;
    for (const Square target : targets)
        seen |= attacks(queen, side, target, position.occupied()) | knight_attacks(target);
    return seen.meets(position.units(opposite(side)));
}

// Plays the capture, as Popeye does, so that all rules together decide and no pair needs code.
[[gnu::noinline]] bool Rules::capture_is_fatal(Position position, Colour side, Move capture) const {
    position.to_move = opposite(side);
    const Unit captor = position.at(capture.from);
    if (const Square beyond = walks_
                                  .landings(captor.kind, position.to_move, capture.from, capture.to,
                                            position.occupied())
                                  .first();
        beyond != capture.to)
        capture = {capture.from, beyond, no_kind, Move::onward, capture.to};
    const auto is_fatal = [&](Kind promotion) {
        Move move = capture;
        move.promotion = promotion;
        do {
            Position next = position;
            Play play(*this, position, next, move);
            play.tests_check = true;
            if (run_effects(play, next, move) &&
                (kings_are_royal_ ? next.royals(side).size() < position.royals(side).size()
                                  : next.units(side, play.victim.kind).empty()) &&
                is_permitted(play))
                return true;
            move.choices = std::uint32_t(play.next_choices());
        } while (move.choices != 0);
        return false;
    };
    return promotes(captor, position.to_move, capture.to)
               ? std::ranges::any_of(walks_.promotions(), is_fatal)
               : is_fatal(no_kind);
}

// A check may depend on the moves of the checking side, and those on a check to its own king.
[[gnu::noinline]] bool Rules::is_confirmed(const Position& position, Colour side,
                                           const Move& capture) const {
    static thread_local int depth = 0;
    if (depth > (met_undecidable() ? 2 : 64)) {
        note_undecidable();
        return true;
    }
    ++depth;
    const bool holds = std::ranges::all_of(check_confirmers_, [&](const Rule* rule) {
        return !rule->binds(side) || rule->confirm_check(*this, position, side, capture);
    });
    --depth;
    return holds;
}

[[gnu::flatten]] Squares Rules::royal_attackers(const Position& position, Colour side) const {
    Squares targets = position.royals(side);
    for (const Rule* rule : check_players_) targets |= rule->hostages(*this, position, side);
    if (!lenders_.empty() && !may_be_attacked(position, side, targets)) return {};
    const std::optional<Powers> lent = powers(position, opposite(side));
    const Colour enemy = opposite(side);
    Squares found;
    for (const Square target : targets) {
        for (const Square from : fairy_attackers(position, lent, enemy, target, Sight::play)) {
            Move capture{from, target};
            if (position.en_passant != no_square &&
                en_passant_attackers(position, lent, enemy, target, Sight::play).contains(from))
                capture = {from, position.en_passant, no_kind, Move::en_passant, target};
            if ((check_confirmers_.empty() || is_confirmed(position, enemy, capture)) &&
                (check_players_.empty() || capture_is_fatal(position, side, capture)))
                found |= from;
        }
    }
    return found;
}

Squares Rules::fairy_checkers(const Position& position, Colour side) const {
    if (ignores_check_) return {};
    return check_definers_[side] != nullptr ? check_definers_[side]->checkers(*this, position, side)
                                            : royal_attackers(position, side);
}

// A flight is the likeliest defence, and a capture the next.
bool Rules::is_mate(const Position& position) const {
    const Squares royals = position.royals();
    const Squares enemies = position.units(opposite(position.to_move));
    return exposed(position, position.to_move) && !has_move(position, royals, Squares::all()) &&
           !has_move(position, ~royals, enemies) && !has_move(position, ~royals, ~enemies);
}

Squares Rules::influence(const Position& position, Colour side, Square mover) const {
    Squares found;
    for (const Rule* actor : actors_) found |= actor->influence(*this, position, side, mover);
    return found;
}

}  // namespace retroproof
