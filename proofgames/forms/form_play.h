// The play of one task in any form: whose turn it is, which moves may follow, and where it may end.
#pragma once

#include "conditions/turns/turn_order.h"
#include "proofgames/bounds/bounds.h"
#include "proofgames/forms/form_bounds.h"

namespace retroproof {

// Safe to share between threads.
class FormPlay {
public:
    struct Node {
        Position position;  // in a series, after the idle side's pass
        int left = 0;       // as the stipulation counts, with any closing move
        Move last;
        bool was_quiet = false;
        Tracks tracks;
    };

    // `number` keeps its keys apart from those of other tasks. Throws Unsupported.
    FormPlay(Task task, Series series, std::size_t number, Techniques techniques);
    FormPlay(const FormPlay&) = delete;
    FormPlay& operator=(const FormPlay&) = delete;

    const Task& task() const { return task_; }
    Series series() const { return series_; }
    Node start(int length) const {
        return {task_.start, length + closing_moves(), {}, false, first_tracks_};
    }
    Game game(const std::vector<Move>& moves) const {
        return {task_.rules.array(), task_.start, moves, series_ != Series::none,
                series_ == Series::closed_by_help};
    }

    bool is_parry(const Node& node) const {
        return series_ != Series::none && node.left > closing_moves() &&
               node.position.to_move != task_.start.to_move;
    }
    // Must every move work, and there be one?
    bool resists(const Node& node) const {
        return series_ == Series::parries_resist && is_parry(node);
    }
    Key key(const Node& node, int tag) const;
    bool rules_out(const Node& node) const;
    // For a node with nothing left.
    bool arrives(const Node& node) const;
    // Adds the nodes that may follow. Where the side resists, false if one of them is lost at once.
    bool expand(const Node& node, std::vector<Node>& children) const;

private:
    int closing_moves() const { return series_ == Series::closed_by_help ? 1 : 0; }
    FormBounds::Moves moves_left(const Position& position, int left) const;

    Task task_;
    const TurnOrder* turns_;  // null if each has one move
    Task single_moves_;       // the task without them: what one move can do is the same
    Series series_;
    std::uint64_t number_;
    Tracks first_tracks_;
    FormBounds bounds_;
    // Where only constraints set the task apart, the counting bounds of the engines hold too.
    std::optional<Bounds> usual_bounds_;
};

}  // namespace retroproof
