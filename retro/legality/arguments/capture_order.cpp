// The second step of the proof kernel: an order and ranks for a set of captures.
//
// The captures are taken back one by one. Between them pawns only go straight back, which never
// helps except to make room, so each goes back as late and as little as it must. At the end every
// file has White's pawn below Black's. A lost bishop, or a piece that was shut in, counts as a
// victim only if some capture took place on its ground.

#include "retro/legality/arguments/capture_order.h"

#include "support/key_set.h"

namespace retroproof::retro {
namespace {

// Takes `entry` straight back to `rank`, if that is back at all.
bool retreat(const Skeleton& skeleton, int file, FilePawn& entry, int rank) {
    const int now = own_rank(entry.side, entry.rank);
    const int then = own_rank(entry.side, rank);
    if (then == now) return true;
    if (then > now || then < 1) return false;
    const Square seventh = square_at(file, own_rank(entry.side, 6));
    if (now == 7 && skeleton.sides[entry.side].barred.contains(seventh)) return false;
    entry.rank = std::int8_t(rank);
    return true;
}

// Do they differ at most in their rank?
bool are_alike(const Uncapture& one, const Uncapture& other) {
    return std::tie(one.file, one.index, one.from_file, one.from_index, one.takes_pawn) ==
           std::tie(other.file, other.index, other.from_file, other.from_index, other.takes_pawn);
}

// Both have come from one state by uncaptures like `step`.
bool dominates(const CaptureState& one, const CaptureState& other, const Uncapture& step) {
    const auto is_as_far = [](FilePawn own, FilePawn rival) {
        return own_rank(own.side, own.rank) >= own_rank(rival.side, rival.rank);
    };
    return (other.taken[white] & ~one.taken[white]) == 0 &&
           (other.taken[black] & ~one.taken[black]) == 0 &&
           std::ranges::equal(one.columns[step.file], other.columns[step.file], is_as_far) &&
           std::ranges::equal(one.columns[step.from_file], other.columns[step.from_file],
                              is_as_far);
}

class Ordering {
public:
    // `pieces_needed`: how many of each side's lost pieces must be among the victims.
    Ordering(const Skeleton& skeleton, std::array<int, 2> pieces_needed, long& nodes,
             Random* random, CaptureOrder& capture_order)
        : skeleton_(skeleton),
          nodes_(nodes),
          random_(random),
          capture_order_(capture_order),
          pieces_needed_(pieces_needed) {}

    Outcome run(const CaptureState& state) {
        if (search(state)) return Outcome::found;
        return nodes_ <= 0 ? Outcome::gave_up : Outcome::impossible;
    }

private:
    bool search(const CaptureState& state) {
        bool done = true;
        for (int file = 0; file < 8; ++file) {
            if (!may_settle(state, file)) return false;
            done =
                done && arrivals(state.left[file][white]) + arrivals(state.left[file][black]) == 0;
        }
        if (done)
            return std::popcount(state.taken[white]) >= pieces_needed_[white] &&
                   std::popcount(state.taken[black]) >= pieces_needed_[black];
        if (!may_get_home(state, white) || !may_get_home(state, black)) return false;
        if (nodes_ <= 0 || !seen_.insert(state_key(state))) return false;
        --nodes_;
        if (random_ == nullptr) return tries_undominated(state);
        std::vector<Choice> all = choices(state);
        for (Choice& choice : all) choice.order += unsigned((*random_)() % 12);
        std::ranges::sort(all, {}, &Choice::order);
        for (const Choice& choice : all) {
            capture_order_.uncaptures.push_back(choice.uncapture);
            CaptureState next = state;
            if (take_back(next, choice.uncapture) && search(next)) return true;
            capture_order_.uncaptures.pop_back();
            if (nodes_ <= 0) break;
        }
        return false;
    }

    struct Choice {
        Uncapture uncapture;
        unsigned order = 0;
    };

    // Of the ways to take back one capture into one place of a column, the later ranks come first.
    // Another is needed only if it leaves some pawn further on, or takes another lost piece.
    bool tries_undominated(const CaptureState& state) {
        std::vector<Choice> all = choices(state);
        boost::container::static_vector<CaptureState, 6> kept;
        for (std::size_t index = 0; index < all.size() && nodes_ > 0; ++index) {
            const Uncapture& step = all[index].uncapture;
            if (index > 0 && !are_alike(step, all[index - 1].uncapture)) kept.clear();
            CaptureState next = state;
            if (!take_back(next, step) || std::ranges::any_of(kept, [&](const CaptureState& other) {
                    return dominates(other, next, step);
                }))
                continue;
            if (search(next)) return true;
            kept.push_back(next);
        }
        return false;
    }

    // A pawn stays on its file for good once no capture of its side onto the file is left, and so
    // does a pawn at home. Of those that stay, White's must be below Black's, with a clear way
    // home.
    bool may_settle(const CaptureState& state, int file) const {
        bool black_below = false;
        std::array<int, 2> staying{};
        for (FilePawn entry : state.columns[file]) {
            const bool home = own_rank(entry.side, entry.rank) == 1;
            if (!home && arrivals(state.left[file][entry.side]) > 0) continue;
            if (entry.side == white && black_below) return false;
            if (++staying[entry.side] > 1) return false;
            if (!retreat(skeleton_, file, entry, own_rank(entry.side, 1))) return false;
            black_below |= entry.side == black;
        }
        return true;
    }

    // Each capture that a pawn takes back costs it a rank. So the pawns, with the victims still to
    // come, need ranks enough for all the captures, and each a home of its own within its range.
    static bool may_get_home(const CaptureState& state, Colour side) {
        constexpr int victims_ranks = 4;  // no pawn is taken beyond the enemy's third rank
        boost::container::static_vector<std::pair<int, int>, 16> ranges;  // last and first file
        int spare = 0;
        const auto add = [&](int file, int ranks) {
            int first = file;
            int last = file;
            while (file - first < ranks && state.left[first][side].arrivals[0] > 0) --first;
            while (last - file < ranks && state.left[last][side].arrivals[1] > 0) ++last;
            if (state.files.contains(Squares::file(first) | Squares::file(last)))
                ranges.emplace_back(last, first);
            spare += ranks;
        };
        unsigned homes = 0;
        for (int file = 0; file < 8; ++file) {
            const Traffic& left = state.left[file][side];
            for (const FilePawn entry : state.columns[file])
                if (entry.side == side) add(file, own_rank(side, entry.rank) - 1);
            for (int count = 0; count < left.fallen; ++count) add(file, victims_ranks);
            spare -= arrivals(left);
            homes |= unsigned(left.idle == 0) << file;
        }
        std::ranges::sort(ranges);
        for (const auto& [last, first] : ranges) {
            const int home = first + std::countr_zero(homes >> first);
            if (home > last) return false;
            homes -= 1U << home;
        }
        return spare >= 0;
    }

    void add_choices(const CaptureState& state, Uncapture base, std::vector<Choice>& out) const {
        const FilePawn entry = state.columns[base.file][base.index];
        const std::array<Traffic, 2>& left = state.left[base.file];
        const std::int8_t fallen = left[opposite(entry.side)].fallen;
        const int now = own_rank(entry.side, entry.rank);
        for (int place = 0; place <= int(state.columns[base.from_file].size()); ++place) {
            base.from_index = place;
            for (const bool takes_pawn : {false, true}) {
                if (fallen == (takes_pawn ? 0 : arrivals(left[entry.side]))) continue;
                base.takes_pawn = takes_pawn;
                for (int then = std::min(now, takes_pawn ? 6 : 7); then >= 2; --then) {
                    base.rank = own_rank(entry.side, then);
                    // Captures in the middle of the board shut nothing in, and keep ranks in hand.
                    const int dislike = 3 * (std::min(now, 5) - std::min(then, 5)) +
                                        (then == 2 ? 8 : 0) + (then == 7 ? 6 : 0);
                    out.push_back({base, unsigned(dislike)});
                }
            }
        }
    }

    std::vector<Choice> choices(const CaptureState& state) const {
        std::vector<Choice> out;
        for (int file = 0; file < 8; ++file) {
            for (int index = 0; index < int(state.columns[file].size()); ++index) {
                const Traffic& left = state.left[file][state.columns[file][index].side];
                if (left.arrivals[0] > 0) add_choices(state, {file, index, 0, file - 1}, out);
                if (left.arrivals[1] > 0) add_choices(state, {file, index, 0, file + 1}, out);
            }
        }
        return out;
    }

    bool take_back(CaptureState& state, const Uncapture& step) const {
        Column& column = state.columns[step.file];
        Column& from_column = state.columns[step.from_file];
        FilePawn captor = column[step.index];
        const Colour side = captor.side;
        const Colour enemy = opposite(side);
        const int from_rank = step.rank + (side == white ? -1 : 1);
        column.erase(column.begin() + step.index);
        if (skeleton_.sides[side].barred.contains(square_at(step.from_file, from_rank)) ||
            !retreat(skeleton_, step.file, captor, step.rank) ||
            !make_room(skeleton_, step.file, column, step.index, step.rank) ||
            !make_room(skeleton_, step.from_file, from_column, step.from_index, from_rank))
            return false;
        if (state.files.meets(Squares::file(step.from_file)))
            from_column.insert(from_column.begin() + step.from_index,
                               {side, std::int8_t(from_rank)});
        --state.left[step.file][side].arrivals[step.from_file < step.file ? 0 : 1];
        if (step.takes_pawn) {
            column.insert(column.begin() + step.index, {enemy, std::int8_t(step.rank)});
            --state.left[step.file][enemy].fallen;
            return true;
        }
        const auto& grounds = skeleton_.sides[enemy].lost_pieces;
        for (std::size_t i = 0; i < grounds.size() && pieces_needed_[enemy] > 0; ++i)
            if (grounds[i].contains(square_at(step.file, step.rank))) state.taken[enemy] |= 1U << i;
        return true;
    }

    const Skeleton& skeleton_;
    long& nodes_;
    Random* random_;
    CaptureOrder& capture_order_;
    std::array<int, 2> pieces_needed_;
    KeySet seen_;
};

}  // namespace

// Two lanes, each of which scrambles the state in a chain of its own.
Key state_key(const CaptureState& state) {
    Key key{state.taken[white] * 256 + state.taken[black],
            state.taken[white] * 256 + state.taken[black]};
    const auto absorb = [&](std::uint64_t word) {
        key = {scrambled(key.low ^ word), scrambled(key.high + scrambled(word))};
    };
    for (int file = 0; file < 8; ++file) {
        std::uint64_t pawns = 1;
        for (const FilePawn entry : state.columns[file])
            pawns = pawns * 15 + std::uint64_t(7 * entry.side + own_rank(entry.side, entry.rank));
        std::uint64_t counts = 0;
        for (const Traffic& traffic : state.left[file])
            for (const std::int8_t count :
                 {traffic.arrivals[0], traffic.arrivals[1], traffic.fallen, traffic.idle})
                counts = counts * 16 + std::uint64_t(count);
        absorb(pawns);
        absorb(counts);
    }
    return key;
}

std::array<int, 2> pieces_needed(const Skeleton& skeleton, const Kernel& kernel) {
    std::array<int, 2> needed{};
    for (const Colour side : {white, black}) {
        const Skeleton::Side& own = skeleton.sides[side];
        needed[side] = int(own.lost_pieces.size()) - own.budget;
        for (const std::array<Traffic, 2>& file : kernel)
            needed[side] += file[side].idle * own.idle_loss() + arrivals(file[opposite(side)]);
    }
    return needed;
}

Outcome has_order(const Skeleton& skeleton, const CaptureState& state,
                  std::array<int, 2> pieces_needed, long& nodes) {
    CaptureOrder unused;
    return Ordering(skeleton, pieces_needed, nodes, nullptr, unused).run(state);
}

bool make_room(const Skeleton& skeleton, int file, Column& column, int index, int rank) {
    // Promoted pieces that are not yet taken back are off the file, and in nobody's way.
    auto limit = std::int8_t(rank);
    for (int below = index - 1; below >= 0; --below) {
        FilePawn& entry = column[below];
        if (entry.side == black && entry.is_promoted()) break;
        if (entry.rank >= limit && !retreat(skeleton, file, entry, limit - 1)) return false;
        limit = entry.rank;
    }
    limit = std::int8_t(rank);
    for (int above = index; above < int(column.size()); ++above) {
        FilePawn& entry = column[above];
        if (entry.side == white && entry.is_promoted()) break;
        if (entry.rank <= limit && !retreat(skeleton, file, entry, limit + 1)) return false;
        limit = entry.rank;
    }
    return true;
}

std::array<Column, 8> columns_of(const Skeleton& skeleton, const Kernel& kernel) {
    std::array<Column, 8> columns = skeleton.columns;
    for (int file = 0; file < 8; ++file)
        for (const Colour side : {white, black})
            for (int count = 0; count < kernel[file][side].promoted; ++count)
                add_promotion(columns[file], side);
    return columns;
}

Outcome order_captures(const Skeleton& skeleton, long& nodes, Random* random,
                       CaptureOrder& capture_order) {
    const Kernel& kernel = capture_order.kernel;
    const CaptureState start{columns_of(skeleton, kernel), kernel};
    capture_order.uncaptures.clear();
    return Ordering(skeleton, pieces_needed(skeleton, kernel), nodes, random, capture_order)
        .run(start);
}

}  // namespace retroproof::retro
