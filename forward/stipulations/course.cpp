#include "forward/stipulations/course.h"

#include "conditions/turns/turn_order.h"

namespace retroproof::forward {

Position passed(Position position) {
    position.to_move = opposite(position.to_move);
    position.en_passant = no_square;
    return position;
}

Course::Course(const Rules& rules, const Demand& demand, Colour starter)
    : rules_(rules),
      reckless_(rules.without_check()),
      demand_(demand),
      starter_(starter),
      has_long_turns_(TurnOrder::among(rules.parts()) != nullptr),
      is_orthodox_(rules.conditions().empty() && !rules.walks().has_fairies()) {}

Position Course::after(const Move& move, Position next) {
    if (move.type != Move::castling) return next;
    castled_ = true;
    if (alternatives_.empty()) return next;
    Squares compatible;
    for (const Squares rights : alternatives_)
        if (rights.contains(move.to)) compatible |= rights;
    next.castling &= compatible;
    rules_.tidy(next);
    return next;
}

int Course::shortest(Turn turn) const {
    if (turn.role != Turn::help) return 1;
    if (turn.left % 2 == 0) return 2;
    return demand_.form == Demand::reciprocal && turn.left > 1 ? 3 : 1;
}

bool Course::resists(const Position& position, Turn turn) {
    switch (turn.role) {
        case Turn::reply: return !demand_.is_reflex() || !can_end(position);
        case Turn::parry:
        case Turn::anti_parry: return !demand_.is_help() && !demand_.answers_help;
        case Turn::help: return turn.left == 1 && !is_finish(turn);
        default: return false;
    }
}

bool Course::bars(const Position& position, Turn turn) {
    if (is_fork(turn)) return !can_end(position);
    return demand_.form == Demand::reflex && turn.role == Turn::lead && can_end(position);
}

bool Course::is_finish(Turn turn) const {
    if (turn.left != 1) return false;
    if (turn.role == Turn::lead) return demand_.form == Demand::direct;
    return turn.role == Turn::help && demand_.form != Demand::self &&
           demand_.form != Demand::help_self;
}

// Is none of `moves` legal?
bool Course::is_stuck(const Position& position, MoveSet moves) {
    return rules_.for_each_successor(
        position, moves, [](const Move&, const Position&) { return true; },
        [&](const Move& move, const Position&) {
            castled_ |= move.type == Move::castling;
            if (move.type != Move::castling)
                escape_ = {Squares::of(move.from), Squares::of(move.to)};
            return false;
        });
}

// The last legal move that was found is likely to be legal again. Then another unit is likelier
// than the king to have one.
bool Course::is_stalemated(const Position& position) {
    return is_stuck(position, escape_) && rules_.is_stalemate_if_stuck(position) &&
           is_stuck(position, {~position.royals()}) && is_stuck(position, {position.royals()});
}

// An auto-check is no defence to a mate, but one that can be lifted spoils a stalemate.
bool Course::is_reached(const Position& before, const Move& move, const Position& position) {
    switch (demand_.end) {
        case Demand::mate: return rules_.is_mated(position);
        case Demand::double_stalemate:
            return is_stalemated(position) && is_stalemated(passed(position));
        case Demand::check: return rules_.in_check(position, position.to_move);
        case Demand::capture:
            return move.may_capture() && move.victim_square() != move.from &&
                   before.occupied().contains(move.victim_square());
        case Demand::target_square: return move.arrival() == demand_.target;
        case Demand::castling: return move.type == Move::castling;
        case Demand::en_passant: return move.type == Move::en_passant;
        case Demand::stalemate:
        case Demand::win: break;
    }
    if (!is_stalemated(position)) return false;
    if (!demand_.anti_parries || position.to_move != starter_) return true;
    return for_each_auto_check(position, [&](const Move&, const Position& next) {
        return rules_.for_each_successor(next, [&](const Move&, const Position& after) {
            return rules_.in_check(after, starter_);
        });
    });
}

bool Course::can_end(const Position& position) {
    const bool mates = demand_.end == Demand::mate;
    if (mates && has_plain_king(position, opposite(position.to_move)))
        return has_orthodox_mate(position);
    if (demand_.end == Demand::stalemate && rules_.conditions().empty())
        return has_move_to(position,
                           [&](const Position& next) { return is_reached(position, {}, next); });
    // Where moves are restricted, a position that is not legal can be slow to judge.
    const bool tries_escape =
        demand_.end == Demand::stalemate && !rules_.liberties().allow(moves_restricted);
    return !rules_.for_each_successor(
        position,
        [&](const Move&, const Position& next) {
            if (tries_escape) return is_stuck(next, escape_);
            return !mates || rules_.in_check(next, next.to_move);
        },
        [&](const Move& move, const Position& next) {
            return !is_reached(position, move, after(move, next));
        });
}

// A quick look for a move that is not even a check settles nearly every position.
bool Course::must_end(const Position& position) {
    const auto is_quiet = [&](const Position& next) {
        return rules_.checkers(next, next.to_move).empty();
    };
    if (demand_.end == Demand::mate) {
        // In check the king is the likeliest to have a move, and otherwise the least likely.
        const Squares first = rules_.checkers(position, position.to_move).any()
                                  ? position.royals()
                                  : ~position.royals();
        for (const Squares movers : {first, ~first})
            if (has_move_to(position, is_quiet, {movers})) return false;
    }
    bool has_move = false;
    return rules_.for_each_successor(position, [&](const Move& move, const Position& next) {
        has_move = true;
        return is_reached(position, move, after(move, next));
    }) && has_move;
}

bool Course::can_force_end(const Position& position) {
    if (demand_.end == Demand::mate && is_plain(position)) return has_orthodox_selfmate(position);
    return has_move_to(position, [&](const Position& next) { return must_end(next); });
}

// A side that is in check already has to end that in the ordinary way. An orthodox auto-check is a
// move of the king, or of a unit that stood next to it on a line.
bool Course::for_each_auto_check(const Position& position,
                                 FunctionRef<bool(const Move&, const Position&)> visit) const {
    const Colour side = position.to_move;
    MoveSet moves;
    if (is_plain(position) && position.en_passant == no_square)
        moves.movers = position.royals() |
                       attacks(queen, side, position.royals(side).first(), position.occupied());
    return rules_.in_check(position, side) ||
           reckless_.for_each_successor(
               position, moves,
               [&](const Move&, const Position& next) {
                   return rules_.in_check(next, side) && !rules_.in_check(next, opposite(side));
               },
               visit);
}

// An orthodox check is lifted by the unit that gives it, or by one that steps into its line.
bool Course::for_each_anti_parry(const Position& position, Turn turn,
                                 FunctionRef<bool(const Option&)> visit) {
    const auto among = [&](MoveSet moves) {
        return rules_.for_each_successor(
            position, moves,
            [&](const Move&, const Position& next) { return !rules_.in_check(next, starter_); },
            [&](const Move& move, const Position& next) {
                return visit({move, after(move, next), {Turn::lead, turn.left}});
            });
    };
    if (!is_plain(position) || position.castling.any()) return among({});
    const Squares checkers = rules_.checkers(position, starter_);
    const Squares line = between(position.royals(starter_).first(), checkers.first());
    return among({checkers}) && (line.empty() || among({~checkers, line}));
}

Turn Course::after_battle_move(const Position& before, const Move& move, const Position& next,
                               Turn turn) {
    const bool ends_round = (turn.role == Turn::lead) == (demand_.form == Demand::direct);
    const Turn::Role role = turn.role == Turn::lead ? Turn::reply : Turn::lead;
    if (!ends_round) return {role, turn.left};
    if (is_reached(before, move, next)) return {Turn::won};
    return turn.left > 1 ? Turn{role, turn.left - 1} : Turn{Turn::lost};
}

Option Course::follow(const Position& before, const Move& move, const Position& played, Turn turn) {
    const Position next = after(move, played);
    const auto leads_to = [&](Turn later) { return Option{move, next, later}; };
    if (has_long_turns_ && next.to_move == before.to_move) return leads_to(turn);
    if (demand_.is_battle()) return leads_to(after_battle_move(before, move, next, turn));
    if (turn.role == Turn::parry || turn.role == Turn::anti_parry) {
        // Against a series that forces the end, it is no defence to bring that about sooner.
        if (turn.role == Turn::parry && demand_.form == Demand::self && resists(before, turn) &&
            is_reached(before, move, next))
            return leads_to({Turn::won});
        const bool fails = turn.role == Turn::anti_parry && rules_.in_check(next, starter_);
        return leads_to({fails ? Turn::lost : Turn::lead, turn.left});
    }
    if (turn.left == 1) {
        if (turn.role == Turn::lead && demand_.form != Demand::direct)
            return leads_to({Turn::help, 1});
        return leads_to({is_reached(before, move, next) ? Turn::won : Turn::lost});
    }
    // As in Popeye, play ends with the aim, even where it could go on.
    const bool may_finish =
        turn.role == Turn::help ? turn.left % 2 == 1 : demand_.form == Demand::direct;
    if (demand_.end >= Demand::check && may_finish && is_reached(before, move, next))
        return leads_to({Turn::lost});
    if (turn.role == Turn::help) return leads_to({Turn::help, turn.left - 1});
    // As in Popeye, the idle side of a reflex series ends it once it can, unless its parries
    // resist.
    if (demand_.is_reflex() && (!demand_.parries || demand_.answers_help) && can_end(next))
        return leads_to({Turn::lost});
    if (!rules_.in_check(next, next.to_move))
        return {move, passed(next), {Turn::lead, turn.left - 1}};
    return leads_to({demand_.parries ? Turn::parry : Turn::lost, turn.left - 1});
}

bool Course::for_each_option(const Position& position, Turn turn,
                             FunctionRef<bool(const Option&)> visit) {
    const bool is_bound = turn.role == Turn::reply && demand_.is_reflex() && can_end(position);
    if (turn.role == Turn::anti_parry) return for_each_anti_parry(position, turn, visit);
    const bool ran_out =
        rules_.for_each_successor(position, [&](const Move& move, const Position& next) {
            const Option option = follow(position, move, next, turn);
            // What does not do its duty is no move at all.
            return (is_bound && option.turn.role != Turn::won) || visit(option);
        });
    if (!ran_out || !demand_.anti_parries || turn.role != Turn::lead || turn.left == 1)
        return ran_out;
    return for_each_auto_check(position, [&](const Move& move, const Position& next) {
        return visit({move, next, {Turn::anti_parry, turn.left - 1}});
    });
}

}  // namespace retroproof::forward
