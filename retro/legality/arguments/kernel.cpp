// Proof kernel. Forget the pieces' squares, and ask only which pawn captures took place.
//
// A pawn matters if it is on the board, as a pawn or promoted, or fell to a pawn that matters. Any
// other may as well have been taken at home by a piece, and its own victims too. On each file the
// pawns that matter balance: the one that started there and those that captured onto it either
// left, fell to a pawn, promoted, or are still there. If both original pawns stayed, White's is
// still below Black's. And a side's losses, to pawns and of idle pawns, cannot exceed its missing
// units.
//
// Files are linked only by the captures across their borders, so the search sweeps from the a-file
// to the h-file and remembers the borders that lead nowhere. That keeps light positions with twenty
// captures within reach. Each set of captures that survives goes on to `order_captures`.
// Where the sets are too many, the captures of each side are tried alone.
//
// Example: wPh5 and bPh4 have passed each other, with all other pawns at home. One of them left the
// file and came back, which takes two captures. That is illegal if only wSg1 is missing.
#include "retro/legality/arguments/kernel.h"

#include <unordered_set>
#include <utility>

namespace retroproof::retro {
namespace {

// One side at the left border of a file.
struct Border {
    std::int8_t rightward = 0;  // its captures across the border
    std::int8_t leftward = 0;
    std::array<std::int8_t, 3> owed{};  // by `Skeleton::Side::demands`
    std::int8_t budget = 0;             // the losses that it can still bear

    std::uint64_t code() const {
        std::uint64_t code = 0;
        for (const std::int8_t field : {rightward, leftward, owed[0], owed[1], owed[2], budget})
            code = code * 16 + std::uint64_t(field);
        return code;
    }
};
using Borders = std::array<Border, 2>;

// What one side may do on one file.
struct Option {
    Traffic traffic;
    Border next;         // its budget lacks the enemy's captures
    int captures = 0;    // across the right border
    int outlook = 0;     // the same, with the least that must follow
    int at_the_end = 0;  // arrivals on the last rank, where no pawn can be the victim
    bool stays = false;  // the original pawn never left the file
    unsigned order = 0;
};
using Options = std::vector<Option>;

class Sweep {
public:
    Sweep(const Skeleton& skeleton, long nodes, Random& random, CaptureOrder& capture_order,
          bool wants_order)
        : skeleton_(skeleton),
          nodes_(nodes),
          random_(random),
          capture_order_(capture_order),
          wants_order_(wants_order) {
        for (const Colour side : {white, black}) survey(side);
    }

    Outcome run() {
        Borders start;
        for (const Colour side : {white, black}) {
            const Skeleton::Side& own = skeleton_.sides[side];
            for (int i = 0; i < 3; ++i) start[side].owed[i] = std::int8_t(own.demands[i].count);
            start[side].budget = std::int8_t(own.budget);
        }
        // First whether any set of captures balances; then the sets by size, each with its ranks.
        balances_ = sweep(0, start, any_number);
        stop_ = false;
        const int most = start[white].budget + start[black].budget;
        for (int captures = 0; balances_ && captures <= most && !finished(); ++captures)
            sweep(0, start, captures);
        if (stop_) return Outcome::found;
        return nodes_ <= 0 || doubtful_ ? Outcome::gave_up : Outcome::impossible;
    }

    bool balances() const { return balances_; }

private:
    static constexpr int any_number = 63;
    static constexpr int widest = 8;  // the most pawns that cross a border, net

    bool finished() const { return stop_ || nodes_ <= 0; }

    // The least captures beyond each border, by the net flow across it, if pawns could be dropped
    // at will.
    void survey(Colour side) {
        for (int file = 0; file < 8; ++file) {
            for (const FilePawn entry : skeleton_.columns[file]) {
                ends_[side][file] += int(entry.side == side);
                at_home_[side][file] |= entry.side == side && own_rank(side, entry.rank) == 1;
            }
        }
        least_[side][8].fill(never);
        least_[side][8][widest] = 0;
        for (int file = 7; file >= 0; --file) {
            spare_[side][file] = spare_[side][file + 1] + 1 - ends_[side][file];
            for (int in = -widest; in <= widest; ++in) {
                int best = never;
                for (int out = -widest; out <= std::min(widest, in + 1 - ends_[side][file]); ++out)
                    best = std::min(best, std::abs(out) + least_[side][file + 1][out + widest]);
                least_[side][file][in + widest] = best;
            }
        }
    }

    bool at_home(int file, Colour side) const { return at_home_[side][file]; }

    // The promotions behind an enemy pawn that never moved. Each was a capture, ...
    int behind_home_pawn(int file, Colour side, int promoted) const {
        if (!at_home(file, opposite(side))) return 0;
        for (const FilePawn entry : skeleton_.columns[file])
            promoted += int(entry.side == side && entry.is_promoted());
        return promoted;
    }

    // ... made from a neighbouring file whose seventh rank was free.
    int from_the_seventh(int file, Colour side, const Traffic& traffic) const {
        const auto is_free = [&](int other) {
            return other >= 0 && other < 8 && !at_home(other, opposite(side));
        };
        return (is_free(file - 1) ? traffic.arrivals[0] : 0) +
               (is_free(file + 1) ? traffic.arrivals[1] : 0);
    }

    // Completes `option` with each number of captures across the right border.
    void add_crossings(int file, Colour side, const Border& border, Option option, int most,
                       Options& out) const {
        Traffic& traffic = option.traffic;
        const int net = 1 + border.rightward - border.leftward - ends_[side][file] -
                        traffic.promoted - traffic.fallen - traffic.idle;
        if (std::abs(net) > widest) return;
        const std::array<std::int8_t, 3>& owed = option.next.owed;
        if (std::max(owed[0] + owed[1], int(owed[2])) > spare_[side][file + 1] + net) return;
        const int further = least_[side][file + 1][net + widest];
        const bool home = at_home(file, side);
        const Skeleton::Side& own = skeleton_.sides[side];
        option.at_the_end = behind_home_pawn(file, side, traffic.promoted);
        for (int both = 0; std::abs(net) + 2 * both + further <= most; ++both) {
            option.next.rightward = std::int8_t(std::max(net, 0) + both);
            option.next.leftward = traffic.arrivals[1] = std::int8_t(std::max(-net, 0) + both);
            if (option.next.rightward > own.rightward[file] ||
                option.next.leftward > own.leftward[file])
                break;
            option.captures = std::abs(net) + 2 * both;
            option.outlook = option.captures + further;
            const int gone = border.leftward + option.next.rightward + traffic.fallen;
            option.stays = home || gone + traffic.idle == 0;
            option.order = unsigned(32 * option.outlook + 8 * traffic.promoted) + random_() % 24;
            if (option.at_the_end <= from_the_seventh(file, side, traffic)) out.push_back(option);
        }
    }

    Options options(int file, Colour side, const Borders& borders, int captures) const {
        const Border& border = borders[side];
        const Skeleton::Side& own = skeleton_.sides[side];
        const Square promotion_square = square_at(file, own_rank(side, 7));
        const int most = std::min(int(borders[opposite(side)].budget), captures);
        const int supply = spare_[side][file] + border.rightward - border.leftward;
        const int most_fallen =
            own.is_left_out ? 0 : borders[opposite(side)].rightward + int(border.budget);
        const int most_idle = at_home(file, side) || border.budget < own.idle_loss() ? 0 : 1;
        Options out;
        for (int promoted = 0;
             promoted <= (own.promotion_squares.contains(promotion_square) ? supply : 0);
             ++promoted) {
            Option option{{{border.rightward, 0}, 0, std::int8_t(promoted)}, border};
            for (int i = 0; i < 3; ++i)
                if (own.demands[i].squares.contains(promotion_square))
                    option.next.owed[i] = std::int8_t(std::max(0, border.owed[i] - promoted));
            for (int idle = 0; idle <= most_idle; ++idle) {
                option.traffic.idle = std::int8_t(idle);
                option.next.budget = std::int8_t(border.budget - idle * own.idle_loss());
                for (int fallen = 0; fallen <= std::min(most_fallen, supply - promoted - idle);
                     ++fallen) {
                    option.traffic.fallen = std::int8_t(fallen);
                    add_crossings(file, side, border, option, most, out);
                }
            }
        }
        std::ranges::sort(out, {}, &Option::order);
        return out;
    }

    // Is some white pawn below some black one, among those that end on the file?
    bool may_face(int file) const {
        const Column& column = skeleton_.columns[file];
        const auto lowest = std::ranges::find(column, white, &FilePawn::side);
        return std::ranges::find(lowest, column.end(), black, &FilePawn::side) != column.end();
    }

    static bool bears(const Option& own, const Option& enemy) {
        return own.traffic.fallen <= arrivals(enemy.traffic) - enemy.at_the_end &&
               enemy.outlook <= own.next.budget;
    }

    bool conclude(int captures) {
        if (captures == any_number) return stop_ = true;
        if (captures > 0) return false;
        // No one set may use up all the nodes.
        const long share = std::max(nodes_ / 4, 1L);
        long left = share;
        // The first set mostly has an order.
        const Outcome outcome =
            std::exchange(has_tried_, true) &&
                    fails_on_a_wing(skeleton_, capture_order_.kernel, left, wings_)
                ? Outcome::impossible
                : order_captures(skeleton_, left, wants_order_ ? &random_ : nullptr,
                                 capture_order_);
        nodes_ -= share - left + 1;
        stop_ = outcome == Outcome::found;
        doubtful_ |= outcome == Outcome::gave_up;
        return true;
    }

    // Can the files from `file` on balance, with exactly `captures` more?
    bool sweep(int file, const Borders& borders, int captures) {
        if (file == 8) return conclude(captures);
        const std::uint64_t code = borders[white].code() << 40 | borders[black].code() << 16 |
                                   std::uint64_t(captures * 8 + file);
        if (dead_ends_.contains(code)) return false;
        const Options whites = options(file, white, borders, captures);
        const Options blacks = options(file, black, borders, captures);
        nodes_ -= 1 + long(whites.size() * blacks.size() / 128);
        const bool facing = may_face(file);
        bool balanced = false;
        for (const Option& one : whites) {
            for (const Option& other : blacks) {
                if (finished()) return balanced;
                if (!bears(one, other) || !bears(other, one) ||
                    one.outlook + other.outlook > captures || (one.stays && other.stays && !facing))
                    continue;
                Borders next{one.next, other.next};
                next[white].budget = std::int8_t(one.next.budget - other.captures);
                next[black].budget = std::int8_t(other.next.budget - one.captures);
                capture_order_.kernel[file] = {one.traffic, other.traffic};
                const int used = captures == any_number ? 0 : one.captures + other.captures;
                balanced |= sweep(file + 1, next, captures - used);
            }
        }
        if (!balanced) dead_ends_.insert(code);
        return balanced;
    }

    const Skeleton& skeleton_;
    long nodes_;
    Random& random_;
    CaptureOrder& capture_order_;
    bool wants_order_;
    std::array<std::array<bool, 8>, 2> at_home_{};
    std::array<std::array<int, 8>, 2> ends_{};   // the pawns on each file
    std::array<std::array<int, 9>, 2> spare_{};  // pawns less pawns, from that file on
    std::array<std::array<std::array<int, 2 * widest + 1>, 9>, 2> least_{};
    std::unordered_set<std::uint64_t> dead_ends_;
    WingOutcomes wings_;
    bool has_tried_ = false;
    bool balances_ = false;
    bool stop_ = false;
    bool doubtful_ = false;
};

}  // namespace

Outcome find_capture_order(const Skeleton& skeleton, long nodes, Random& random,
                           CaptureOrder& capture_order) {
    return Sweep(skeleton, nodes, random, capture_order, true).run();
}

// Most positions are decided at once. For the rest, one side alone is the quicker search.
Refutation refute_by_kernel(const Origins& origins, long nodes, bool& gave_up) {
    constexpr long first_nodes = 300;
    const Skeleton skeleton(origins, Skeleton::certain_promotions(origins));
    Random random(origins.position.units(pawn).bits());
    bool balances = false;
    const auto search = [&](const Skeleton& searched, long most) {
        CaptureOrder capture_order;
        Sweep sweep(searched, most, random, capture_order, false);
        const Outcome outcome = sweep.run();
        balances = sweep.balances();
        return outcome;
    };
    const auto fails_alone = [&](Colour side) {
        return search(skeleton.of_one_side(origins, side), nodes) == Outcome::impossible;
    };
    Outcome outcome = search(skeleton, std::min(nodes, first_nodes));
    if (outcome == Outcome::gave_up && nodes > first_nodes)
        outcome = fails_alone(white) || fails_alone(black) ? Outcome::impossible
                                                           : search(skeleton, nodes);
    gave_up = outcome == Outcome::gave_up;
    if (outcome != Outcome::impossible) return {};

    Reason reason{Argument::proof_kernel, balances ? Fault::no_ranks : Fault::no_kernel};
    reason.units = origins.position.units(pawn);
    for (const Skeleton::Side& side : skeleton.sides) {
        reason.needed += side.demands[2].count;
        reason.available += side.budget;
    }
    for (const Column& column : skeleton.columns)
        reason.needed += int(std::ranges::count_if(column, &FilePawn::is_promoted));
    return reason;
}

}  // namespace retroproof::retro
