// A line of play as print gives it: as much of each move as is shown, and not yet played.
#pragma once

#include <string>
#include <vector>

#include "forward/rules/rules.h"
#include "support/place.h"

namespace retroproof {

// Where a move stops on its way.
struct Stop {
    Square square = no_square;
    bool captures = false;
    Kind promotion = no_kind;
};
// Of a legal move. There are several if it goes on from a capture.
std::vector<Stop> stops_of(const Rules& rules, const Position& before, const Move& move);

// Is it a king's plain move with the squares of a castling that it has the right to?
bool looks_like_castling(const Position& before, const Move& move);
// Does the unit come to an enemy, and share its square?
inline bool joins(const Move& move) {
    return move.type == Move::special && move.via == move.to && move.from != move.to;
}
// The effect that a move consists of, if it is a drop.
std::optional<Effect> drop_of(const Rules& rules, const Position& before, const Move& move);

// A legal move, or an auto-check, with all that print may say about it.
struct Played {
    Move move;
    Unit unit;
    Unit victim;
    std::vector<Stop> stops;
    std::optional<Effect> drop;
    Journal journal;  // without the further steps of the move itself
    Position bare;    // after the move itself, without its side effects
    Position after;
    bool checks = false;
    bool mates = false;  // also where the mating units then leave the board
    bool is_auto_check = false;
    bool looks_like_castling = false;
};
Played play_out(const Rules& rules, const Position& before, const Move& move);

// As much of a unit as is printed.
struct UnitPattern {
    std::optional<Colour> colour;
    Kind kind = no_kind;
    bool royal = false;
    bool neutral = false;
    unsigned namesakes = 0;  // all the kinds that have its code, as a set

    bool empty() const { return !colour && !neutral && kind == no_kind; }
    bool fits(Kind other) const {
        return kind == no_kind || kind == other || ((namesakes >> other) & 1) != 0;
    }
    bool fits(Unit unit) const {
        return unit.exists() && (!colour || unit.belongs_to(*colour)) && fits(unit.kind) &&
               (!royal || unit.royal) && (!neutral || unit.is_neutral());
    }
};

// A side effect, as an annotation states it.
struct Claim {
    enum Type : std::uint8_t {
        stands,       // bRa1, a1=b, =wQ: a side effect put this unit there
        reborn,       // +bPe7
        hidden,       // +bPe7->v
        marked,       // $e1, $c3->e2: the unit has got a mark
        removed,      // -bSf3, Sf3 removed
        moved,        // wQd5->d1
        reformed,     // wK=rS
        first_board,  // a4A: in Alice chess, where the move ends
        second_board
    };
    Type type = stands;
    std::string text;  // only for a report to quote
    UnitPattern unit;
    Square square = no_square;  // if none is printed, where the moving unit arrives
    Square origin = no_square;
    UnitPattern becomes;  // what follows "="
    bool in_parentheses = false;

    bool holds(const Played& played) const;
};

struct PrintedStop {
    Square square = no_square;
    bool captures = false;
    UnitPattern promotion;
};

struct PrintedMove {
    enum Castling : std::uint8_t { none, king_side, queen_side };
    enum Sign : std::uint8_t { capture_sign, en_passant_sign, check_sign, mate_sign };

    std::string text;  // with its place, only for a report to quote
    Place place;
    Castling castling = none;
    UnitPattern unit;  // without a kind: a pawn, or any unit if the departure square is printed
    Squares from = Squares::all();
    Squares to;
    std::vector<PrintedStop> stops;  // after `to`, as in Sxd5-d4
    Square via = no_square;          // as JSON gives it
    UnitPattern victim;
    UnitPattern promotion;
    std::optional<std::uint32_t> choices;  // as JSON gives them
    bool is_any = false;                   // "~" in a retractor
    bool exchanges_roles = false;
    bool drops = false;  // `unit` on `to`, and pays with `victim`
    bool swaps = false;
    bool has_dash = false;
    bool captures = false;
    bool en_passant = false;
    bool checks = false;
    bool mates = false;
    std::vector<Claim> claims;

    // By what the move itself shows: its unit, its squares and its promotion.
    bool fits(const Rules& rules, const Position& before, const Move& move) const;
    // Signs that are printed but not true. They do not make a solution invalid.
    std::vector<Sign> false_signs(const Played& played) const;
};

struct PrintedLine {
    Place place;
    std::optional<Array> array;  // as in (RQSBBKRS) before the first move
    std::vector<PrintedMove> moves;
    std::size_t retractions = 0;            // how many of those come first and are taken back
    std::optional<std::size_t> game_plies;  // how many come before an "&" after a game
};

}  // namespace retroproof
