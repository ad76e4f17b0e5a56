#include "conditions/turns/turn_order.h"

namespace retroproof {
namespace {

constexpr int last_first_turn = 99;

std::uint8_t files_of(Squares squares, Colour side) {
    return std::uint8_t((squares & Squares::rank(side, 3)).bits() >> (side == white ? 24 : 32));
}

}  // namespace

// It goes only with rules whose effects are local: the others think of the last move as the
// enemy's.
TurnOrder::TurnOrder(Setup& setup, Game game)
    : Rule({.phase = Phase::conclusion,
            .hooks = adds_moves | watches | concludes,
            .excludes = Hook(~unsigned(acts))}),
      game_(game),
      state_(setup.slot<State>()) {
    if (!setup.has("Turn")) return;
    const double turn = setup.condition.number("Turn").value_or(0);
    if (turn < 1 || turn > last_first_turn || turn != int(turn))
        throw BadCondition("Turn takes a number from 1 to " + std::to_string(last_first_turn));
    first_turn_ = int(turn);
}

const TurnOrder* TurnOrder::among(const std::vector<std::shared_ptr<const Rule>>& rules) {
    for (const auto& rule : rules)
        if (const auto* order = dynamic_cast<const TurnOrder*>(rule.get())) return order;
    return nullptr;
}

int TurnOrder::turn_of(const Position& position) const {
    const int turn = state_.of(position).turn;
    return turn == 0 ? first_turn(position.to_move) : turn;
}

int TurnOrder::length_of(int turn) const {
    if (game_ == scottish || game_ == italian) return turn;
    return game_ == balanced && turn == 1 ? 1 : 2;
}

bool TurnOrder::is_last_move(const Position& position) const {
    return state_.of(position).made + 1 == length_of(turn_of(position));
}

std::array<int, 2> TurnOrder::moves_within(const Position& position, int turns) const {
    std::array<int, 2> moves{};
    for (int later = 0; later < turns; ++later)
        moves[later % 2 == 0 ? position.to_move : opposite(position.to_move)] +=
            length_of(turn_of(position) + later) - (later == 0 ? state_.of(position).made : 0);
    return moves;
}

std::string TurnOrder::objection(const Position& start) const {
    if (has_only_orthodox_units(start)) return {};
    return "several moves a turn are not supported with fairy or neutral units";
}

// A position holds one square for en passant, and a turn can leave several.
void TurnOrder::add_moves(const RulesView& /*rules*/, const Position& position, Square from,
                          MoveVisitor visit) const {
    const Colour side = position.to_move;
    const std::uint8_t files = state_.of(position).enemy_steps;
    if (files == 0 || !(position.units(side, pawn) & Squares::rank(side, 4)).contains(from)) return;
    for (const Square victim : Squares::of(from).beside() & position.units(opposite(side), pawn))
        if ((files >> file_of(victim) & 1) != 0 &&
            !position.occupied().contains(ahead(side, victim)))
            visit({from, ahead(side, victim), no_kind, Move::en_passant});
}

bool TurnOrder::act(Play& play) const {
    return game_ != italian || is_last_move(play.before()) ||
           !play.rules.in_check(play.position(), opposite(play.side));
}

bool TurnOrder::conclude(Play& play) const {
    Position& next = play.position();
    const Move& move = play.move();
    const Colour side = play.side;
    State state = state_.of(play.before());
    state.own_steps &= ~files_of(Squares::of(move.from), side);
    if (move.type == Move::double_step) state.own_steps |= files_of(Squares::of(move.to), side);
    state.own_steps &= files_of(next.units(side, pawn), side);
    next.close_en_passant();
    if (is_last_move(play.before()) || play.rules.in_check(next, opposite(side))) {
        // Only the steps that can be answered are kept, and only the turns that differ.
        const int turn = game_ >= marseillais ? 2 : turn_of(play.before()) + 1;
        const Squares exposed = next.units(opposite(side), pawn).beside();
        state = {.turn = std::uint16_t(turn),
                 .enemy_steps = std::uint8_t(state.own_steps & files_of(exposed, side))};
    } else {
        next.to_move = side;
        ++state.made;
        if (game_ < marseillais || move.type != Move::en_passant) state.enemy_steps = 0;
    }
    state_.set(next, state);
    return true;
}

ConditionRows turn_rows() {
    constexpr std::string_view reading =
        "A pawn cannot be taken en passant if the square that it passed is occupied. A side with "
        "no move in mid-turn is stalemated.";
    return {
        {.names = "ScottishProgressive",
         .rule = "Turn n has n moves. A check ends the turn. A pawn that made a double step in the "
                 "last turn, and went no further, may be taken en passant by the first move.",
         .reading = reading,
         .options = "Turn<numbers>",
         .make = make<TurnOrder, TurnOrder::scottish>},
        {.names = "ItalianProgressive",
         .rule = "As ScottishProgressive, but only the last move of a full turn may check.",
         .reading = reading,
         .options = "Turn<numbers>",
         .make = make<TurnOrder, TurnOrder::italian>},
        {.names = "Marseillais",
         .rule = "Each turn has two moves, and a check by the first ends it. The second may take "
                 "en passant only if the first did.",
         .reading = reading,
         .options = "Turn<numbers>",
         .make = make<TurnOrder, TurnOrder::marseillais>},
        {.names = "BalancedMarseillais",
         .rule = "As Marseillais, but the first turn has one move.",
         .reading = reading,
         .options = "Turn<numbers>",
         .make = make<TurnOrder, TurnOrder::balanced>},
    };
}

}  // namespace retroproof
