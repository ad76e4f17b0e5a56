// Moves and games in writing: for scripts, for problemists and as PGN.
#pragma once

#include "forward/rules/game.h"
#include "notation/language.h"
#include "problem/printed.h"

namespace retroproof {

// The form for JSON: e2e4, e7e8q, e1g1. The choices of side effects follow a slash unless all are
// the first, and "ep" marks en passant by a unit that is no pawn. The second square is where the
// move ends, and that of a partner or of a victim elsewhere follows a slash too: c3d4/d5.
std::string move_string(const Rules& rules, const Position& before, const Move& move);
std::vector<std::string> move_strings(const Rules& rules, const Game& game);

// As magazines print it: Sf3, exd6 e.p., Bf6+ [bRa1, wPg7]. An auto-check has an asterisk
// for each unit that checks.
std::string write_move(const Rules& rules, const Position& before, const Move& move,
                       Language language = Language::english);
// "3." or "3..." for the ply with this index, from 0, of a game that `first` begins.
std::string write_move_number(std::size_t ply, Colour first);
// The plies from `first` to just before `end`, numbered, each a string of its own.
std::vector<std::string> write_plies(const Rules& rules, const Game& game, Language language,
                                     std::size_t first = 0, std::size_t end = std::string::npos);
// The whole game on one line, after its array under Chess960.
std::string write_game(const Rules& rules, const Game& game, Language language = Language::english);
// What follows the tags in PGN.
std::string write_movetext(const Rules& rules, const Game& game);
// As in (B-N)N*c7, where a bishop pays for the knight.
std::string write_drop(const Rules& rules, const Effect& drop);

}  // namespace retroproof
