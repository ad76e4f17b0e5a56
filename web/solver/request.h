// What the page asks of the solver. web/src/protocol.ts has the fields of each request and answer.
#pragma once

#include "notation/write/reports.h"

namespace retroproof::web {

struct Request {
    Json fields;

    // The entry `entry` of `text`. Throws InputError.
    StatedProblem problem() const {
        return stated_in(read_entries(fields.at("text").get<std::string>()).at(fields.at("entry")));
    }
    // Of a request that a worker gets.
    Limits limits() const;
};

// Only the first thread reaches the page. For any other the answer is empty.
std::string ask_page(const Json& event);
inline void tell_page(const Json& event) { ask_page(event); }
bool reaches_page();
// So many in all, for which the page has made room.
void start_threads(int threads);

Json describe(const Request& request);
Json edit(const Request& request);
Json convert(const Request& request);
Json piece_code(const Request& request);
Json twinning(const Request& request);
Json export_problem(const Request& request);
Json play(const Request& request);
Json retract(const Request& request);
Json judge(const Request& request);
Json repair(const Request& request);
Json solve(const Request& request);
Json conclude(const Request& request);

// Boards and lines of play, as the page draws them.

Json error_view(const InputError& error);
// Words such as "e1wK" and "a4nG", with * after a royal piece and ' on the second board. An
// unknown unit is X.
std::string board_view(const Position& position, const WalkTable& walks);
// The number of a ply, its printed move, its squares, its side effects and the board after it.
Json ply_view(const Rules& rules, const WrittenPly& ply);
Json line_view(const Problem& problem, const PlayedLine& line, Language language);
// The solutions as a tree, with their variations and defences. Null for a proof game, whose games
// the page lists itself.
Json tree_view(const Problem& problem, const Outcome& outcome, Language language);

// The game with these `moves`, from this `array`, as far as they are legal. Throws InputError for
// an array that is none.
Game game_of(const StatedProblem& problem, const Json& record);

}  // namespace retroproof::web
