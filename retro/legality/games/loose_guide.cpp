#include "retro/legality/games/loose_guide.h"

#include "board/flood.h"
#include "support/assignment.h"

namespace retroproof::retro {
namespace {

constexpr int misfit = 12;    // a unit that must change its kind or colour, or be uncaptured
constexpr int promoted = 18;  // more than a missing pawn, so that no wrong kind is uncaptured
constexpr int shut_out = 9;   // in moves
constexpr int lacking_capture = 30;

int pawn_price(Colour side, Kind kind, Square square, Square home) {
    const int files = std::abs(file_of(square) - file_of(home));
    const int advance = own_rank(side, rank_of(square)) - 1;
    if (kind != pawn) return promoted;
    return files > advance ? misfit : advance + 2 * files;
}

// Each pair takes two captures, unless a promotion has helped.
int pawns_that_have_passed(const Position& position) {
    int pairs = 0;
    for (int file = 0; file < 8; ++file) {
        const Squares pawns = position.units(pawn) & Squares::file(file);
        pairs += int(pawns.size() == 2 && (pawns & position.units(white)).size() == 1 &&
                     position.units(black).contains(pawns.first()));
    }
    return pairs;
}

}  // namespace

LooseGuide::LooseGuide(const Rules& rules)
    : start_(rules.array().position()),
      recolours_(rules.liberties().allow(Liberties::any_recolouring)) {
    if (!Mobility::describes(rules) ||
        rules.liberties().allow(Liberties::any_rebirth | units_vanish))
        return;
    std::vector<Token> tokens;
    for (const Square square : start_.occupied()) tokens.push_back(token_at(start_, square));
    captures_ = Mobility(rules, {.castling = Squares::all()}, Mobility::from_token)
                    .distances(tokens, Mobility::captures);
}

// A pawn seldom promotes without a capture of its own.
int LooseGuide::captures_needed(const Position& position, Squares units, Squares homes) const {
    if (units.size() > homes.size()) return 0;
    Assignment assignment(homes.size());
    for (const Square square : units) {
        const Mobility::Row& row = captures_[token_at(position, square)];
        const Squares by_promotion =
            position.kind_at(square) == pawn ? Squares() : start_.units(pawn);
        std::uint8_t* cost = assignment.add_row().data();
        for (const Square home : homes)
            *cost++ = std::uint8_t(std::min<int>(row[home < a3 ? home : home - 32], 4) +
                                   int(by_promotion.contains(home)));
    }
    return assignment.solve();
}

int LooseGuide::captures_lacking(const Position& position) const {
    const Squares astray = position.differences(start_);
    const auto lack = [&](Squares units, Squares homes, int victims) {
        return std::max(0, captures_needed(position, units & astray, homes & astray) - victims);
    };
    const auto lack_of = [&](Colour side) {
        return lack(position.units(side), start_.units(side),
                    start_.units(opposite(side)).size() - position.units(opposite(side)).size());
    };
    const int missing = start_.occupied().size() - position.occupied().size();
    return std::max(recolours_ ? lack(position.occupied(), start_.occupied(), missing)
                               : lack_of(white) + lack_of(black),
                    2 * pawns_that_have_passed(position) - missing);
}

const LooseGuide::Steps& LooseGuide::steps_among(Colour side, Squares walls) {
    constexpr std::size_t most_kept = 500;
    if (steps_[side].size() == most_kept) steps_[side].clear();
    const auto [entry, is_new] = steps_[side].try_emplace(walls.bits());
    for (const Square home : is_new ? Squares::rank(side, 0) : Squares()) {
        auto& steps = entry->second[file_of(home)];
        steps.fill(shut_out);
        Squares seen;
        int moves = 0;
        for (Squares ring = Squares::of(home); ring.any(); ++moves) {
            for (const Square square : ring)
                steps[square] = std::uint8_t(std::min(moves, misfit / 2 - 1));
            seen |= ring;
            ring = flood(std::min(start_.kind_at(home), king), ring, walls) - walls - seen;
        }
    }
    return entry->second;
}

int LooseGuide::army_cost(const Position& position, Colour side) {
    const Squares astray = position.differences(start_);
    Squares walls = position.units(pawn);
    for (const Square square : start_.units(side, bishop) - astray)
        if (walls.contains(pawn_attacks(side, square))) walls |= square;
    const Steps& steps = steps_among(side, walls);
    const Squares open = start_.units(side) & astray;
    const Squares units = position.units(side) & astray;
    Assignment assignment(open.size());
    int rows = 0;
    for (const Square square : units) {
        if (rows++ == open.size()) break;
        const Kind kind = std::min(position.kind_at(square), king);
        std::uint8_t* cost = assignment.add_row().data();
        for (const Square home : open) {
            const int as_officer =
                kind == start_.kind_at(home) ? 2 * steps[file_of(home)][square] : misfit;
            const bool is_pawns = !Squares::rank(side, 0).contains(home);
            *cost++ =
                std::uint8_t((is_pawns ? pawn_price(side, kind, square, home) : as_officer) / 2);
        }
    }
    return 2 * assignment.solve() + units.size() + misfit * std::abs(open.size() - units.size());
}

int LooseGuide::estimate(const Position& position, Progress& /*progress*/) {
    return army_cost(position, white) + army_cost(position, black) +
           (captures_.empty() ? 0 : lacking_capture * captures_lacking(position));
}

}  // namespace retroproof::retro
