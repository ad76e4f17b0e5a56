// Boards in Forsyth notation, and full FENs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "board/array.h"
#include "board/position.h"
#include "notation/fairy_pieces.h"
#include "notation/language.h"
#include "notation/read/scanner.h"
#include "support/function_ref.h"

namespace retroproof {

// A FEN as it was given. The move counters are read and not kept.
struct Fen {
    Position board;  // White to move, without rights
    std::optional<Colour> to_move;
    std::optional<Squares> castling;   // the rooks that have a right, and their kings
    std::optional<Square> en_passant;  // `no_square` for "-"
    bool names_rook_files = false;     // which means Chess960
    int squares = 64;                  // that the board spells out
    Place place;
    Position black_parts;  // of pairs, whose white ones are on the board
    // Why the castling or en-passant field does not fit. That matters only where the fields bind.
    std::optional<InputError> misfit;
};

// A board and whatever further fields follow it, in whichever language its letters are. All these
// throw InputError. The position is not checked for kings or checks.
Fen read_fen(std::string_view text);
// The same as a position. Where a field is not given: White to move, every right that the orthodox
// array allows, and no en passant.
Position read_position(std::string_view text);

// Takes a board from the scanner, with the further fields on its line.
Fen read_fen(Scanner& scanner, Language language);
// The same with fairy pieces, as in Popeye: a code of two letters follows a full stop. It leaves
// `Fen::misfit` to the caller. A board that `may_stop_early` is empty from there on.
Fen read_fen(Scanner& scanner, FunctionRef<Kind(const Word&)> read_kind,
             bool may_stop_early = false);
// The language whose letters the board uses.
Language language_of_board(const Word& board);
// Such as RQSBBKRS. Nothing unless it is one of the 960.
std::optional<Array> read_array(std::string_view letters, Language language);

// The board field, with N for the knight and = before a neutral unit. Royalty does not show.
std::string write_board(const Position& position, const WalkTable& walks = {});
// All six fields. Rooks are named by their files if the array is not the orthodox one.
std::string write_fen(const Position& position, const Array& array = {},
                      const WalkTable& walks = {});
std::string write_array(const Array& array, Language language = Language::english);

}  // namespace retroproof
