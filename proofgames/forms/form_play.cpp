#include "proofgames/forms/form_play.h"

#include <bit>

namespace retroproof {
namespace {

Task without_turns(Task task) {
    std::vector<Condition> others = task.rules.conditions();
    if (std::erase_if(others, [](const Condition& one) {
            return TurnOrder::among(Rules({one}).parts()) != nullptr;
        }) > 0)
        task.rules = Rules(others, task.rules.array().with_kinds_of({}), task.rules.walks())
                         .admitting(task.start);
    return task;
}

}  // namespace

FormPlay::FormPlay(Task task, Series series, std::size_t number, Techniques techniques)
    : task_(std::move(task)),
      turns_(TurnOrder::among(task_.rules.parts())),
      single_moves_(turns_ == nullptr ? task_ : without_turns(task_)),
      series_(series),
      number_(number),
      first_tracks_(first_tracks(single_moves_.rules, task_.start, task_.constraints)),
      bounds_(single_moves_, moves_left(task_.start, task_.plies + closing_moves()), techniques) {
    if (series == Series::none && turns_ == nullptr && !task_.diagram.unknown.any())
        usual_bounds_.emplace(task_, Bounds::to_diagram,
                              techniques.without({Technique::assignment, Technique::pawn_files}));
}

// A parry comes before a move of the series, so there are no more of them than of those.
FormBounds::Moves FormPlay::moves_left(const Position& position, int left) const {
    if (turns_ != nullptr) return turns_->moves_within(position, left);
    if (series_ == Series::none) return moves_by_side(position.to_move, left);
    const int parries = series_ == Series::plain ? 0 : left;
    const int own = std::max(0, left - closing_moves());
    return task_.start.to_move == white ? std::array{own, parries} : std::array{parries, own};
}

Key FormPlay::key(const Node& node, int tag) const {
    Key key = node.position.key(number_ << 32 | unsigned(tag));
    for (const Track& track : node.tracks)
        key = key_of<4>({key.low, key.high, std::bit_cast<std::uint64_t>(track), 0});
    return key;
}

bool FormPlay::rules_out(const Node& node) const {
    const FormBounds::Moves moves = moves_left(node.position, node.left);
    if (node.last == Move())
        return bounds_.counts_rule_out(node.position, moves) ||
               bounds_.routes_rule_out(node.position, moves, node.tracks);
    std::optional<Colour> changed;
    if (node.was_quiet && series_ <= Series::plain && turns_ == nullptr)
        changed = series_ == Series::none ? opposite(node.position.to_move) : task_.start.to_move;
    return bounds_.routes_rule_out(node.position, moves, node.tracks, changed);
}

bool FormPlay::arrives(const Node& node) const {
    for (std::size_t at = 0; at < node.tracks.size(); ++at)
        if (!is_met(task_.constraints[at], node.tracks[at])) return false;
    return task_.diagram.is_reached(task_.rules, node.position, node.last);
}

bool FormPlay::expand(const Node& node, std::vector<Node>& children) const {
    const Rules& rules = task_.rules;
    const Position& position = node.position;
    const Colour starter = task_.start.to_move;
    const bool is_resisted = resists(node);
    const auto left_at = [&](const Position& next) {
        const bool goes_on = turns_ != nullptr && next.to_move == position.to_move;
        return goes_on || is_parry(node) ? node.left : node.left - 1;
    };
    const auto is_hopeful = [&](const Position& next) {
        return !bounds_.counts_rule_out(next, moves_left(next, left_at(next))) &&
               !(usual_bounds_ && usual_bounds_->counts_rule_out(next, node.left - 1));
    };
    const auto add = [&](const Move& move, const Position& next) {
        const int left = left_at(next);
        Node child{next, left, move, next.occupied().size() == position.occupied().size(),
                   node.tracks};
        if (series_ != Series::none && left > closing_moves())
            child.position = resumed(rules, next, starter);
        if ((series_ == Series::plain && is_parry(child)) ||
            (!child.tracks.empty() &&
             !follow(rules, task_.constraints, position, move, next, child.tracks)))
            return false;
        children.push_back(std::move(child));
        return true;
    };
    return rules.for_each_successor(
        position,
        is_resisted ? MoveSet() : bounds_.useful_moves(position, moves_left(position, node.left)),
        [&](const Move&, const Position& next) { return is_resisted || is_hopeful(next); },
        [&](const Move& move, const Position& next) {
            if (is_resisted) return is_hopeful(next) && add(move, next);
            add(move, next);
            return true;
        });
}

}  // namespace retroproof
