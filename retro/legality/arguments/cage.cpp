// Cages. If a position is legal, any part of it can be taken back to the array while the rest
// stands aside and supplies tempo moves. So follow only the pieces that are short of room and the
// pawns near them, and let each unit go as soon as it gets out (`PartialPosition`). If every line
// of such retractions is refuted or comes back on itself, the position is illegal.
//
// Letting a unit go is always sound, and only weakens the argument. So nobody has to name the cage:
// it is what remains.
//
// A thorough search also follows each victim that comes back in a cramped place, and the pawns that
// have another on their way back. And an arrangement is passed over if its board has been met with
// free units that demand no more, since the lines from that one include its own.
//
// Tempo. A side none of whose units has got out has no move to spare. It must retract at every
// turn, until an uncapture gives it a unit outside, and the counts may forbid that.
//
// Example: in 8/8/8/8/3k4/1P6/bPP5/K7, with Black to move, White has only his king to retract with,
// and runs out of retractions before the bishop is free.
#include "retro/legality/arguments/cage.h"

#include <deque>
#include <queue>

#include "retro/legality/arguments/partial_position.h"
#include "support/key_set.h"

namespace retroproof::retro {

class CageFinder::Exploration {
public:
    Exploration(CageFinder& owner, const Limits& limits)
        : owner_(owner), limits_(limits), start_(owner.array_.position()) {}

    Refutation run(const Position& position, const Deadline& deadline) {
        PartialPosition root(position, !limits_.lean && owner_.arguments_.has(Argument::tempo),
                             limits_.thorough ? limits_.roam : 0,
                             owner_.arguments_.has(Argument::shields));
        // A position that fails at once is refuted by a simpler argument.
        if (!loosen(root) || captives(root).empty()) return {};
        const Key key = key_of(root);
        auto known = owner_.known_.find(key);
        if (known == owner_.known_.end() ||
            (known->second.state == Memory::too_large && known->second.tried < limits_.nodes)) {
            const Memory memory = explore(root, deadline);
            known = owner_.known_.insert_or_assign(key, memory).first;
        }
        const Memory& memory = known->second;
        if (memory.state != Memory::closed) return {};
        Reason reason{argument_of(memory.fault), memory.fault};
        reason.side = root.has_free_unit(white) ? black : white;
        reason.units = root.board().occupied() & near(captives(root), 1);
        for (const FreeUnit& free_unit : root.free_units())
            if (memory.fault == Fault::shut_out && free_unit.region.size() < 32)
                reason.units |= position.occupied() & near(free_unit.region, 1);
        reason.squares = memory.shut_out;
        reason.needed = int(memory.tried);
        return reason;
    }

private:
    struct Node {
        PartialPosition partial;
        int parent = -1;  // in `expanded_`
    };
    struct Expanded {
        Key key;
        int parent = -1;
    };

    static Argument argument_of(Fault fault) {
        if (fault == Fault::cage) return Argument::cages;
        return fault == Fault::shut_out ? Argument::order_of_events : Argument::tempo;
    }

    static Squares near(Squares squares, int steps) {
        for (int step = 0; step < steps; ++step) squares |= steps_from(king, squares);
        return squares;
    }

    Key key_of(const PartialPosition& partial) const {
        return partial.key(std::uint64_t(64 * limits_.roam + 4 * limits_.margin +
                                         2 * int(limits_.thorough) + int(limits_.lean)));
    }

    // In a thorough search: the pawns that have another on their way back.
    Squares tangled_pawns(const Position& board) const {
        Squares found;
        for (const Colour side : {white, black}) {
            Squares beyond = limits_.thorough ? board.units(pawn).ahead(side) : Squares();
            for (int step = 0; step < 4; ++step) beyond |= beyond.ahead(side);
            found |= beyond & board.units(side, pawn);
        }
        return found;
    }

    // The squares around which something is still to be undone.
    Squares captives(const PartialPosition& partial) const {
        const Position& board = partial.board();
        Squares astray = board.occupied() & board.differences(start_);
        if (astray.empty()) return {};
        if (!partial.timed()) astray -= board.units(pawn) - tangled_pawns(board);
        Squares found = partial.shut_out(owner_.array_);
        for (const Square square : astray)
            found |= board.kind_at(square) == pawn ? Squares::of(square)
                                                   : partial.room(square, limits_.roam);
        return found;
    }

    // Lets go of one layer of pieces that have room. False if there is none.
    bool release_pieces(PartialPosition& partial, const Origins& origins) const {
        const Squares held = partial.board().castling | partial.board().units(pawn);
        bool released = false;
        for (const Colour side : {white, black}) {
            for (const UnitHistory& history : origins.armies[side].on_board()) {
                if (history.is_free ||
                    !(partial.board().occupied() - held).contains(history.square) ||
                    partial.room(history.square, limits_.roam).size() <= limits_.roam)
                    continue;
                partial.release(side, history);
                released = true;
            }
        }
        return released;
    }

    // Lets go of the pawns that are far from every captive, or far from home with a free way back.
    bool release_pawns(PartialPosition& partial, const Origins& origins) const {
        const Position& board = partial.board();
        const Squares close = near(captives(partial), limits_.margin);
        const bool doors_matter = partial.shut_out(owner_.array_).any();
        bool released = false;
        for (const Colour side : {white, black}) {
            if (partial.timed() && !partial.has_free_unit(side)) continue;
            for (const UnitHistory& history : origins.armies[side].on_board()) {
                if (history.is_free || !board.units(pawn).contains(history.square)) continue;
                const int rank = own_rank(side, rank_of(history.square));
                const bool runs = rank > 3 && rank > limits_.margin + 1 &&
                                  !board.occupied().contains(behind(side, history.square)) &&
                                  !tangled_pawns(board).contains(history.square);
                if (rank == 1 || (rank == 2 && doors_matter)) continue;
                if (!runs && close.contains(history.square)) continue;
                partial.release(side, history);
                released = true;
            }
        }
        return released;
    }

    // Tests the partial position, and lets go of all that is out. False if it is refuted.
    bool loosen(PartialPosition& partial) {
        const bool tracked = owner_.arguments_.has(Argument::order_of_events);
        partial.widen_regions(owner_.array_, tracked);
        const Position board = partial.board();
        Origins origins(owner_.array_, board, owner_.arguments_, partial.free_units());
        if (origins.deduce()) {
            shut_out_ |= partial.shut_out(owner_.array_);
            return false;
        }
        // A check must be taken back before anything gets out.
        if (partial.is_checked(white) || partial.is_checked(black)) return true;
        do {
            while (release_pieces(partial, origins)) continue;
            partial.widen_regions(owner_.array_, tracked);
        } while (release_pawns(partial, origins));
        if (limits_.lean) partial.forget_unconfined();
        return true;
    }

    Memory escape(int parent) {
        for (; parent >= 0; parent = expanded_[parent].parent)
            owner_.known_[expanded_[parent].key] = {Memory::opens};
        return {Memory::opens};
    }

    // Has the same board been expanded with free units that demand no more?
    bool is_covered(const PartialPosition& partial) const {
        const auto met = free_units_.find(partial.play_key());
        return met != free_units_.end() &&
               std::ranges::any_of(met->second,
                                   [&](const auto& others) { return partial.implies(others); });
    }

    void expand(const PartialPosition& partial, int parent) {
        const int index = int(expanded_.size());
        expanded_.push_back({key_of(partial), parent});
        free_units_[partial.play_key()].emplace_back(partial.free_units().begin(),
                                                     partial.free_units().end());
        const Position& board = partial.board();
        const int followed = (board.occupied() & board.differences(start_)).size();
        partial.for_each_earlier([&](const PartialPosition& earlier) {
            if (!offered_.insert(key_of(earlier)) || is_covered(earlier)) return;
            // The fewest units first, and of those the newest: that finds a way out soonest.
            open_.emplace(-followed, int(nodes_.size()));
            nodes_.push_back({earlier, index});
        });
    }

    Memory explore(const PartialPosition& root, const Deadline& deadline) {
        bool always_timed = root.timed();
        seen_.insert(key_of(root));
        expand(root, -1);
        for (long tried = 0; !open_.empty();) {
            if (is_covered(nodes_[open_.top().second].partial)) {
                open_.pop();
                continue;
            }
            if (++tried > limits_.nodes) return {Memory::too_large, {}, {}, limits_.nodes};
            if (tried % 64 == 0 && deadline.passed()) return {Memory::too_large};
            Node node = nodes_[open_.top().second];
            open_.pop();
            if (!loosen(node.partial)) continue;
            const Key key = key_of(node.partial);
            if (!seen_.insert(key) || is_covered(node.partial)) continue;
            if (captives(node.partial).empty()) return escape(node.parent);
            always_timed = always_timed && node.partial.timed();
            const auto known = owner_.known_.find(key);
            if (known == owner_.known_.end() || known->second.state == Memory::too_large)
                expand(node.partial, node.parent);
            else if (known->second.state == Memory::opens)
                return escape(node.parent);
        }
        Memory memory{Memory::closed, Fault::cage, shut_out_, long(seen_.size())};
        if (always_timed) memory.fault = Fault::out_of_tempo;
        if (shut_out_.any()) memory.fault = Fault::shut_out;
        for (const Expanded& node : expanded_) owner_.known_[node.key] = memory;
        return memory;
    }

    CageFinder& owner_;
    Limits limits_;
    Position start_;
    std::deque<Node> nodes_;
    std::vector<Expanded> expanded_;
    std::priority_queue<std::pair<int, int>> open_;
    KeySet offered_;  // as they were offered
    KeySet seen_;     // once loosened
    std::unordered_map<Key, std::vector<std::vector<FreeUnit>>, KeyHash>
        free_units_;  // by `play_key`
    Squares shut_out_;
};

Refutation CageFinder::refute(const Position& position, const Limits& limits,
                              const Deadline& deadline) {
    return Exploration(*this, limits).run(position, deadline);
}

}  // namespace retroproof::retro
