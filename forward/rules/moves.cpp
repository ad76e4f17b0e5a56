// The rare moves, the side effects of a move, and which of the legal moves may be chosen.
#include <algorithm>
#include <limits>

#include "forward/rules/rules.h"

namespace retroproof {

void Rules::note_long_step(Position& next, const Move& move) const {
    const Colour side = opposite(next.to_move);
    const std::optional<LongStep> step = long_step_of(side, move.from, move.to);
    Squares near;
    for (const Square passed : between(move.from, move.to)) near |= king_attacks(passed);
    if (!step ||
        (!near.meets(next.units(next.to_move)) && (walks_keep_lines_ || rewalkers_.empty())))
        return;
    next.long_step = *step;
    next.en_passant = (king_attacks(move.to) & between(move.from, move.to)).first();
}

Squares Rules::landings(Colour side, Fact captor, Square aim, Unit victim,
                        std::optional<Squares> occupied) const {
    Squares found = walks_.landings(captor.unit.kind, side, captor.square, aim, occupied);
    for (const Rule* rule : leaders_)
        for (const Square stop : rule->binds(side) ? std::exchange(found, {}) : Squares())
            found |= rule->lead_on(*this, side, {captor.unit, stop}, victim, occupied);
    return found;
}

bool Rules::for_each_landing(const Position& position, Move capture, Squares targets,
                             FunctionRef<bool(const Move&)> visit) const {
    const Unit unit = position.at(capture.from);
    const Square victim = capture.victim_square();
    const Squares others = (position.occupied() | holes(position)) - capture.from - victim;
    for (const Square to : targets& landings(position.to_move, {unit, capture.from}, capture.to,
                                             position.at(victim), others)) {
        Move move{capture.from, to, no_kind, capture.type};
        if (move.type == Move::plain && to != victim) move.type = Move::onward;
        if (move.type == Move::onward || move.victim_square() != victim) move.via = victim;
        std::size_t kinds = promotes(unit, position.to_move, to) ? walks_.promotions().size() : 0;
        do {
            move.promotion = kinds == 0 ? no_kind : walks_.promotions()[--kinds];
            if (!visit(move)) return false;
        } while (kinds > 0);
    }
    return true;
}

bool Rules::for_each_en_passant(const Position& position, Square from, Squares aims,
                                Squares targets, FunctionRef<bool(const Move&)> visit) const {
    const Square victim = position.en_passant_victim();
    Squares passed = Squares::of(position.en_passant);
    if (position.long_step == LongStep::triple) passed |= passed.ahead(position.to_move);
    if (!passed.meets(aims) || victim == from ||
        !position.occupied().meets(Squares::maybe(victim)) ||
        (position.royals().contains(victim) && !royals_are_captured_))
        return true;
    for (const Square to : (passed & aims) - position.occupied())
        if (!for_each_landing(position, {from, to, no_kind, Move::en_passant, victim}, targets,
                              visit))
            return false;
    return true;
}

// An enemy pawn neither takes en passant nor lays itself open to it.
bool Rules::for_either_side(const Position& position, MoveSet moves,
                            FunctionRef<bool(const Move&)> visit) const {
    if (moves_own_units_ && !for_each_own_candidate(position, moves, visit)) return false;
    if (moves_own_units_) moves.movers -= position.neutrals() - walks_.pawns(position);
    return for_each_own_candidate(position.with_turn(opposite(position.to_move)), moves,
                                  [&](Move move) {
                                      if (move.type == Move::double_step) move.type = Move::plain;
                                      return visit(move);
                                  });
}

std::vector<Move> Rules::candidates(const Position& position, Square from) const {
    std::vector<Move> found;
    for_each_candidate(position, {Squares::of(from)}, [&](const Move& move) {
        found.push_back(move);
        return true;
    });
    return found;
}

bool Rules::for_each_added_move(const Position& position, MoveSet moves,
                                FunctionRef<bool(const Move&)> visit) const {
    const Colour side = position.to_move;
    const Squares movers = moves.movers & position.occupied();
    bool goes_on = true;
    for (const Square from : movers - paralysed(position, side, movers & position.units(side)))
        for (const Rule* rule : move_adders_)
            if (goes_on && rule->binds(side))
                rule->add_moves(*this, position, from, [&](const Move& move) {
                    goes_on = goes_on && (!moves.targets.contains(move.to) || visit(move));
                });
    return goes_on;
}

Squares Rules::castling_rooks(const Position& position) const {
    const auto span = [](Square one, Square other) { return between(one, other) | one | other; };
    const Colour side = position.to_move;
    const Square home = array_.king_home(side);
    Squares rooks;
    for (const Square corner : position.castling& array_.rook_homes(side)) {
        const Move move{home, corner, no_kind, Move::castling};
        const Squares others = (position.on_board_of(home) - home - corner) | holes(position);
        if (others.meets(span(home, move.arrival()) | span(corner, move.rook_arrival()))) continue;
        if (position.kind_at(home) != array_.standing_for(king)) return {};
        if (const auto lent = powers(position, side);
            lent && !(*lent)[position.kind_at(home)].contains(home))
            return {};
        const auto forbids = [&](const auto& rule) {
            return rule->binds(side) && !rule->may_castle(*this, position, move);
        };
        if (!reach(side, home).contains(move.arrival()) ||
            !reach(side, corner).contains(move.rook_arrival()) ||
            std::ranges::any_of(parts_, forbids))
            continue;

        // The last square is judged in the finished position, with the rook moved too.
        bool safe = !exposed(position, side);
        for (const Square square : between(home, move.arrival())) {
            // A bare shift onto the rook would leave the tags out of step with the units.
            if (plays_castling_steps_ || (slots_.tags && square == corner)) {
                safe = safe && is_legal(position, {home, square});
                continue;
            }
            Position passing = position;
            passing.shift(home, square);
            safe = safe && !exposed(passing, side);
        }
        if (safe) rooks |= corner;
    }
    return rooks;
}

bool Rules::run_effects(Play& play, Position& board, const Move& move) const {
    for (const Rule* actor : actors_)
        if ((actor->binds(play.side) || actor->traits().acts_for_both_sides) && !actor->act(play))
            return false;
    if (play.mover != no_square && board.en_passant == no_square) note_double_step(board, move);
    if (board.en_passant != no_square && play.mover != move.to) board.displaced_passer = play.mover;
    tidy(board);
    play.store_tags();
    return true;
}

bool Rules::conclude(Play& play, Position& board) const {
    if (concluders_.empty()) return is_permitted(play);
    for (const Rule* concluder : concluders_)
        if (concluder->binds(play.side) && !concluder->conclude(play)) return false;
    if (play.mover == no_square) board.close_en_passant();
    tidy(board);
    play.store_tags();
    return is_permitted(play);
}

// Permission may depend on the replies, and theirs on this very position, or on others without end.
// One that needs too many of them is left undecided too.
bool Rules::ask_permission(Play& play) const {
    static thread_local std::vector<Position> under_trial;
    static thread_local int trials = 0;
    trials = under_trial.empty() ? 0 : trials + 1;
    // Once nothing can be proven, there is no reason to be patient.
    if (under_trial.size() > 64 || trials > (met_undecidable() ? 200 : 20000) ||
        std::ranges::find(under_trial, play.position()) != under_trial.end()) {
        note_undecidable();
        return false;
    }
    struct Trial {
        explicit Trial(const Position& position) { under_trial.push_back(position); }
        ~Trial() { under_trial.pop_back(); }
    } const trial(play.position());
    return std::ranges::all_of(permitters_, [&](const Rule* rule) {
        return !rule->binds(play.side) || rule->permit(play);
    });
}

bool Rules::is_legal(const Position& position, Move candidate, bool minds_check) const {
    const auto is_safe = [&](const Position& next) {
        return !minds_check || !exposed(next, position.to_move);
    };
    if (!acts_always_) {
        Position next = position;
        move_unit(next, candidate);
        if (is_uneventful(position, next)) {
            if (!plain_checks_) note_double_step(next, candidate);
            return is_safe(next);
        }
    }
    do {
        Position next = position;
        Play play(*this, position, next, candidate);
        if (run_effects(play, next, candidate) && is_safe(next) && is_permitted(play)) return true;
        candidate.choices = std::uint32_t(play.next_choices());
    } while (candidate.choices != 0);
    return false;
}

bool Rules::has_move(const Position& position, Squares movers, Squares targets) const {
    const Rule* selector = selectors_[position.to_move];
    const bool is_bound = selector != nullptr && selector->traits().selects_illegal_moves;
    const int least = is_bound ? std::max(0, selected_tier(position).urgency) : 0;
    return !for_each_candidate(position, {movers, targets}, [&](const Move& move) {
        return (is_bound && selector->urgency(*this, position, move) < least) ||
               !is_legal(position, move);
    });
}

bool Rules::has_outcome(const Position& position, Squares movers, Squares targets,
                        FunctionRef<bool(const Move&, const Position&)> wanted) const {
    return !for_each_unselected(position, {movers, targets}, -1, wanted,
                                [](const Move&, const Position&) { return false; });
}

Rules::Tier Rules::tier_below(const Position& position, int ceiling) const {
    Tier tier;
    for_each_candidate(position, {}, [&](const Move& move) {
        const int own = selectors_[position.to_move]->urgency(*this, position, move);
        if (own < std::max(0, tier.urgency) || own >= ceiling) return true;
        if (own > tier.urgency) tier = {own};
        tier.moves.movers |= move.from;
        tier.moves.targets |= move.to;
        return true;
    });
    return tier;
}

Rules::Tier Rules::selected_tier(const Position& position) const {
    const Rule& selector = *selectors_[position.to_move];
    for (Tier tier{std::numeric_limits<int>::max()};;) {
        tier = tier_below(position, tier.urgency);
        const auto fails = [&](const Move& move) {
            return selector.urgency(*this, position, move) != tier.urgency ||
                   !is_legal(position, move, !selector.traits().selects_illegal_moves);
        };
        if (tier.urgency <= 0 || !for_each_candidate(position, tier.moves, fails)) return tier;
    }
}

bool Rules::is_selected(const Position& position, const Move& move) const {
    const Rule* selector = selectors_[position.to_move];
    return selector == nullptr ||
           selector->urgency(*this, position, move) == std::max(0, selected_tier(position).urgency);
}

bool Rules::is_most_urgent(const Position& position, const Move& move) const {
    const Rule* selector = selectors_[position.to_move];
    return selector == nullptr ||
           selector->urgency(*this, position, move) >= selected_tier(position).urgency;
}

std::vector<Successor> Rules::successors(const Position& position) const {
    std::vector<Successor> legal;
    for_each_successor(position, [&](const Move& move, const Position& next) {
        legal.push_back({move, next});
        return true;
    });
    return legal;
}

Squares Rules::en_passant_squares(const Position& position) const {
    Squares found;
    if (position.en_passant == no_square) return found;
    for (const auto& [move, next] : successors(position))
        if (move.type == Move::en_passant) found |= move.to;
    return found;
}

void Rules::for_each_completion(
    const Position& position, const Move& candidate,
    FunctionRef<void(const Move&, const Position&, Squares)> visit) const {
    Move move = candidate;
    do {
        Position next = position;
        Play play(*this, position, next, move);
        if (run_effects(play, next, move) && !exposed(next, position.to_move) &&
            conclude(play, next))
            visit(move, next, play.regained());
        move.choices = std::uint32_t(play.next_choices());
    } while (move.choices != 0);
}

std::optional<Position> Rules::play(const Position& position, const Move& move,
                                    Journal* journal) const {
    if (move.from >= no_square || move.to >= no_square) return {};
    std::optional<Position> result;
    for_each_candidate(
        position, {Squares::of(move.from), Squares::of(move.to)}, [&](const Move& candidate) {
            if (candidate.promotion != move.promotion) return true;
            for_each_completion(position, candidate,
                                [&](const Move& legal, const Position& next, Squares) {
                                    if (legal == move) result = next;
                                });
            return !result;
        });
    if (result && !is_selected(position, move)) return {};
    if (result && journal != nullptr)
        std::ranges::copy(effects(position, move), std::back_inserter(*journal));
    return result;
}

Journal Rules::effects(const Position& position, const Move& move) const {
    Journal journal;
    Position next = position;
    Play play(*this, position, next, move, &journal);
    run_effects(play, next, move);
    conclude(play, next);
    return journal;
}

}  // namespace retroproof
