#include "retro/legality/arguments/skeleton.h"

#include <numeric>

#include "retro/legality/arguments/material.h"

namespace retroproof::retro {
namespace {

// Adds the promotions that the pieces of one class demand, apart from those already placed.
void add_demand(const Army& army, Colour side, PieceClass piece_class,
                const Skeleton::PromotionSquares& placed, Skeleton::Side& out) {
    int pieces = 0;
    int originals = 0;
    unsigned homes = 0;
    Squares promotion_squares;
    for (const UnitHistory& history : army.on_board()) {
        if (history.kind != kind_of(piece_class) ||
            !squares_of(piece_class).contains(history.square))
            continue;
        if (placed[history.square] != no_square) continue;
        ++pieces;
        originals += int(history.may_be_original());
        for (int origin = first_home; origin < origin_count; ++origin)
            homes |= unsigned(history.may_start(origin)) << origin;
        promotion_squares |= promotion_squares_of(army, side, history);
    }
    const int promoted = pieces - std::min(originals, std::popcount(homes));
    if (promoted == 0) return;
    out.demands[2] = {out.demands[2].squares | promotion_squares, out.demands[2].count + promoted};
    if (kind_of(piece_class) == bishop)
        out.demands[piece_class - light_bishops] = {promotion_squares, promoted};
}

// How often the pawns of `army` can have captured from one file onto its neighbour. Each has only
// so many moves in which to get there, to come back for another turn, and to reach its last file.
int most_crossings(const Army& army, Colour side, int from, int to) {
    const auto turns = [&](int origin, int moves) {
        return std::max(0, moves - std::abs(origin - from) + 1) / 2;
    };
    std::array<int, 8> unseen{};  // by origin, for a pawn that is promoted or gone
    for (int file = 0; file < 8; ++file) unseen[file] = turns(file, most_captures);
    int pawns = 0;
    int total = 0;
    for (const UnitHistory& history : army.on_board()) {
        if (history.kind != pawn) continue;
        const int moves = std::min(history.allowance, own_rank(side, rank_of(history.square)) - 1);
        int most = 0;
        Squares homes_possible;
        for (int file = 0; file < 8; ++file) {
            if (!history.may_start(file)) continue;
            most = std::max(most, turns(file, moves - std::abs(file_of(history.square) - to)));
            homes_possible |= origin_square(side, file);
        }
        if (homes_possible.size() == 1) unseen[file_of(homes_possible.first())] = 0;
        total += most;
        ++pawns;
    }
    std::ranges::sort(unseen);
    return std::accumulate(unseen.begin() + pawns, unseen.end(), total);
}

Skeleton::Side side_of(const Origins& origins, Colour side,
                       const Skeleton::PromotionSquares& placed) {
    const Army& army = origins.armies[side];
    Skeleton::Side out;
    out.budget = origin_count - army.units - army.wasted_count;
    out.barred = origins.unmoved.fatal(side, pawn);
    for (const Army::Reach& reach : army.reach)
        out.promotion_squares |= reach.back() & Squares::rank(side, 7);
    for (int file = 0; file < 7; ++file) {
        out.rightward[file] = most_crossings(army, side, file, file + 1);
        out.leftward[file] = most_crossings(army, side, file + 1, file);
    }
    for (const PieceClass piece_class : piece_classes)
        add_demand(army, side, piece_class, placed, out);
    for (int file = 0; file < 8; ++file) {
        const int origin = first_home + file;
        const auto claims = [&](const UnitHistory& history) { return history.may_start(origin); };
        if (army.death_squares[file].size() <= 32 &&
            std::ranges::none_of(army.on_board(), claims) &&
            !army.wasted.contains(origin_square(side, origin)))
            out.lost_pieces.push_back(army.death_squares[file]);
    }
    return out;
}

// To leave its file and come back takes two captures.
bool never_captured(const UnitHistory& history, Colour side) {
    for (int file = 0; file < 8; ++file)
        if (file != file_of(history.square) && history.may_start(file)) return false;
    return std::min(history.allowance, own_rank(side, rank_of(history.square)) - 1) < 2;
}

}  // namespace

Squares promotion_squares_of(const Army& army, Colour side, const UnitHistory& history) {
    Squares reached;
    for (int file = 0; file < 8; ++file)
        if (history.may_start(file)) reached |= army.reach[file][history.allowance];
    return reached & history.zone & Squares::rank(side, 7);
}

Skeleton::PromotionSquares Skeleton::certain_promotions(const Origins& origins) {
    PromotionSquares promotion_squares{};
    promotion_squares.fill(no_square);
    for (const Colour side : {white, black}) {
        for (const UnitHistory& history : origins.armies[side].on_board()) {
            if (history.kind == pawn || history.may_be_original()) continue;
            const Squares squares = promotion_squares_of(origins.armies[side], side, history);
            if (squares.size() == 1) promotion_squares[history.square] = squares.first();
        }
    }
    return promotion_squares;
}

Skeleton Skeleton::of_one_side(const Origins& origins, Colour side) const {
    const Colour enemy = opposite(side);
    Squares kept;
    for (const UnitHistory& history : origins.armies[enemy].on_board())
        if (history.kind == pawn && never_captured(history, enemy)) kept |= history.square;
    Skeleton part = *this;
    for (int file = 0; file < 8; ++file) {
        part.columns[file].clear();
        for (const FilePawn entry : columns[file])
            if (entry.side == side || kept.contains(square_at(file, entry.rank)))
                part.columns[file].push_back(entry);
    }
    part.sides[enemy] = {.budget = sides[enemy].budget,
                         .lost_pieces = sides[enemy].lost_pieces,
                         .is_left_out = true};
    part.sides[side].lost_pieces.clear();
    return part;
}

Skeleton::Skeleton(const Origins& origins, const PromotionSquares& promotion_squares)
    : sides{side_of(origins, white, promotion_squares),
            side_of(origins, black, promotion_squares)} {
    const Position& position = origins.position;
    for (const Square square : position.units(pawn))
        columns[file_of(square)].push_back(
            {position.at(square).colour(), std::int8_t(rank_of(square))});
    for (const Square square : position.occupied())
        if (promotion_squares[square] != no_square)
            add_promotion(columns[file_of(promotion_squares[square])],
                          position.at(square).colour());
}

}  // namespace retroproof::retro
