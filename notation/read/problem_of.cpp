// Turns a problem as it is stated into the terms that a solver takes.
#include "conditions/turns/turn_order.h"
#include "notation/read/constraint.h"
#include "notation/read/raw_problem.h"
#include "notation/read/solution_text.h"
#include "notation/read/solution_tree.h"
#include "notation/write/reports.h"

namespace retroproof {
namespace {

Square en_passant_of(const Position& position, Square passed, Place place) {
    if (passed == no_square) return no_square;
    const Colour side = position.to_move;
    if (!Squares::rank(side, 5).contains(passed) || position.kind_at(behind(side, passed)) != pawn)
        throw InputError(place, "no pawn of {} can just have passed over {}",
                         name_of(opposite(side)), name_of(passed));
    // As in play, the square is kept only while a unit stands ready beside the pawn.
    return Squares::of(behind(side, passed)).beside().meets(position.units(side)) ? passed
                                                                                  : no_square;
}

void check_first_turn(const Rules& rules, Colour first, Place place) {
    const TurnOrder* order = TurnOrder::among(rules.parts());
    if (order != nullptr && (order->first_turn(first) % 2 == 1) != (first == white))
        throw InputError(place, "{} is to begin, but turn {} is {}'s", name_of(first),
                         order->first_turn(first), name_of(opposite(first)));
}

ForwardPlay forward_play_of(const StatedProblem& problem) {
    const Place place = problem.stipulation->place;
    using forward::Demand;
    const Demand& demand = problem.stipulation->demand;
    const Position board = target_of(problem).board;
    if (!problem.rules.has_check() && (demand.end == Demand::mate || demand.end == Demand::check ||
                                       demand.parries || demand.anti_parries))
        throw InputError("the stipulation needs check, which these conditions do not have", place);
    if (demand.end == Demand::win && problem.rules.has_check())
        throw InputError("win needs Condition LosingChess", place);
    // Which unit has reached the square would then be a matter of reading.
    if (demand.end == Demand::target_square && !problem.rules.conditions().empty() &&
        problem.rules.liberties().allow(Liberties::any_displacement | units_vanish | units_swap))
        throw InputError("a target square is not supported under these conditions", place);
    const auto playing = [&](Colour usual) {
        return problem.half_duplex ? opposite(usual) : usual;
    };
    const Colour loser = playing(opposite(demand.finisher()));
    for (const Colour side : {loser, demand.form == Demand::reciprocal ? opposite(loser) : loser})
        if (demand.end == Demand::mate && board.royals(side).empty())
            throw InputError(problem.diagram->place, "{} has no king to be mated", name_of(side));
    return {problem.rules, position_of(problem, playing(demand.starter())), demand,
            problem.stipulation->exact, problem.intent.count};
}

// Throws the fault of a line, if it has one.
void refuse_line(std::string_view lead, const StatedProblem& stated, const Problem& problem,
                 const PrintedLine& printed, const std::optional<Replay>& played) {
    if (!played) return;
    const bool names_move = played->ply > 0 && played->ply <= printed.moves.size();
    throw InputError(names_move ? printed.moves[played->ply - 1].place : printed.place, "{}: {}",
                     lead, write_fault(problem, printed, *played, stated.language));
}

void add_solution(const StatedProblem& stated, Problem& problem, const SolutionText& text,
                  const Limits& limits) {
    const PrintedLine printed = read_printed(stated, text);
    refuse_line("the solution cannot be played", stated, problem, printed,
                add_solution(problem, printed, limits));
}

void add_cook(const StatedProblem& stated, Problem& problem, const SolutionText& text,
              const Limits& limits) {
    if (stated.is_retractor() && stated.retractor.type != retractors::Type::help)
        throw InputError(
            "\"Remark cook:\" is not supported in a defensive retractor, where one line proves "
            "nothing; as a \"Remark solution:\" it is tested against every defence",
            text.place);
    const PrintedLine printed = read_printed(stated, text);
    refuse_line("the cook does not work", stated, problem, printed,
                add_cook(problem, printed, limits));
}

// A part is cut from the intended game, so that game must solve the problem.
void narrow(const StatedProblem& stated, const Amendments& amendments, ProofGame& game) {
    for (const std::string& text : amendments.constraints)
        game.constraints.push_back(in_option("--constraint", [&] {
            return read_constraint(text, game.start.value_or(game.rules.start()));
        }));
    game.first_plies = amendments.first_plies;
    game.last_plies = amendments.last_plies;
    game.shard = amendments.shard;
    const int part = game.first_plies.value_or(game.last_plies.value_or(0));
    if ((part > 0 || game.shard) && game.has_open_form())
        throw InputError(
            "a series, or a game with unknown units or several diagrams, is only tested whole",
            stated.label.place);
    if (part == 0) return;
    if (game.intended.empty())
        throw InputError("--first and --last need --solution or \"Remark solution:\"",
                         stated.label.place);
    if (part > game.plies)
        throw InputError({}, "the part is longer than the game, which has {} moves",
                         write_moves(game.plies));
    const Game& intended = game.intended.front();
    if (int(intended.moves.size()) != game.plies || !counts_for(game, intended))
        throw InputError(
            "--first and --last need a solution that meets the stipulation; \"retroproof replay\" "
            "says where this one fails");
}

void check_amendments(const StatedProblem& stated, const Amendments& amendments) {
    const auto require = [&](bool holds, const char* cause) {
        if (!holds) throw InputError(cause, stated.label.place);
    };
    if (stated.derived.fault) throw InputError(*stated.derived.fault);
    require(stated.stipulation.has_value(),
            "the problem has no stipulation; give one such as \"Stipulation dia4.5\", or a count "
            "of plies below a board");
    require(stated.is_game() || !amendments.shard,
            "only a proof game can be divided; \"corpus --shard\" deals whole problems");
    require(stated.is_game() || (!amendments.first_plies && !amendments.last_plies &&
                                 amendments.constraints.empty()),
            "--first, --last and --constraint are only for proof games");
    require(stated.is_retractor() || !amendments.mate_defends,
            "--mate-defends is only for retractors");
    const Position board = target_of(stated).board;
    require(!amendments.by_history || TurnOrder::among(stated.rules.parts()) == nullptr,
            "--retro is not supported with several moves a turn");
    require(stated.is_forward() || !amendments.by_history,
            "--retro is only for forward play, such as #2");
    require(
        !amendments.by_history || (!stated.rules.walks().has_fairies() && board.neutrals().empty()),
        "--retro needs a diagram without fairy or neutral units");
    require(!amendments.by_history || (stated.rights.place.line == 0 && !stated.diagram->castling),
            "with --retro the past decides on castling and en passant, so the problem cannot state "
            "them");
}

}  // namespace

void check_castling(const Array& array, const Fen& fen) {
    if (fen.misfit) throw InputError(*fen.misfit);
    const Squares astray = fen.castling.value_or(Squares()) - array.castlers_at_home(fen.board);
    if (astray.any())
        throw InputError(fen.place,
                         "the FEN gives a castling right to {}, which is not a home square",
                         name_of(astray.first()));
}

Position starting_position(const Rules& rules, const Fen& fen, const Rights& rights, Colour first) {
    if (fen.to_move.value_or(first) != first)
        throw InputError(fen.place, "the FEN has {} to move, but {} is to begin",
                         name_of(opposite(first)), name_of(first));
    check_first_turn(rules, first, fen.place);
    check_castling(rules.array(), fen);
    Position position = rules.begun(fen.board);
    position.to_move = first;
    position.castling =
        fen.castling.value_or(rules.array().castlers_at_home(position)) - rights.no_castling;
    position.en_passant =
        rights.en_passant ? en_passant_of(position, *rights.en_passant, rights.place)
                          : en_passant_of(position, fen.en_passant.value_or(no_square), fen.place);
    rules.tidy(position);

    const bool may_wait = std::ranges::count(rules.walks().promotions(), pawn) > 0;
    for (const Colour side : {white, black})
        for (const Square square : (position.units(side, pawn) - position.neutrals()) &
                                       (may_wait ? Squares() : rules.promotion_squares(side)))
            throw InputError(fen.place, "the pawn on {} has not promoted", name_of(square));
    const auto allows_check = [](const auto& rule) { return rule->traits().starts_in_check; };
    if (rules.in_check(position, opposite(first)) &&
        std::ranges::none_of(rules.parts(), allows_check))
        throw InputError(fen.place, "{} is in check, but it is {}'s move", name_of(opposite(first)),
                         name_of(first));
    return position;
}

Position position_of(const StatedProblem& stated, std::optional<Colour> first) {
    if (stated.any_array)
        throw InputError("to play from a position under Chess960, give one array: Array RQSBBKRS",
                         stated.label.place);
    if (stated.unknown.any())
        throw InputError("play cannot start from a diagram with unknown units", stated.label.place);
    const Fen fen = stated.diagram.value_or(Fen{.board = stated.rules.start()});
    return starting_position(stated.rules, fen, stated.start ? Rights() : stated.rights,
                             first.value_or(fen.to_move.value_or(white)));
}

Diagram target_of(const StatedProblem& stated) {
    if (stated.derived.fault) throw InputError(*stated.derived.fault);
    if (!stated.diagram)
        throw InputError("the problem has no diagram; give Forsyth or Pieces", stated.label.place);
    Diagram diagram{.board = stated.diagram->board,
                    .unknown = stated.unknown,
                    .then = stated.stipulation ? stated.stipulation->then : std::nullopt};
    if (!stated.binds_rights) return diagram;
    diagram.castling = stated.diagram->castling;
    diagram.en_passant = stated.diagram->en_passant;
    return diagram;
}

Problem terms_of(const StatedProblem& stated) {
    if (stated.is_forward()) return {forward_play_of(stated)};
    if (stated.is_retractor()) return {retractor_of(stated)};
    const Stipulation stipulation = stated.stipulation.value_or(Stipulation());
    check_first_turn(stated.rules, stated.start ? stated.start->to_move : white,
                     stated.label.place);
    const Diagram any_diagram{.unknown = {.most_added = 64}, .then = stipulation.then};
    return {.terms = ProofGame{.rules = stated.rules,
                               .any_array = stated.any_array,
                               .start = stated.start,
                               .diagram = stated.diagram ? target_of(stated) : any_diagram,
                               .plies = stipulation.plies,
                               .exact = stipulation.exact,
                               .intended_count = stated.intent.count,
                               .series = stipulation.series,
                               .earlier = stated.earlier},
            .has_diagram = stated.diagram.has_value(),
            .has_length = stated.stipulation.has_value()};
}

Problem problem_of(const StatedProblem& stated, const Limits& limits,
                   const Amendments& amendments) {
    check_amendments(stated, amendments);
    Problem problem = terms_of(stated);
    // One line of play cannot be the solution of every part.
    problem.by_history = amendments.by_history;
    if (problem.by_history) return problem;
    if (amendments.mate_defends && stated.retractor.forward_defence)
        std::get<Retractor>(problem.terms).defence = retractors::ForwardDefence::mate;
    if (amendments.solution)
        in_option("--solution", [&] {
            for (const SolutionText& text :
                 read_line_or_tree(stated, {decode(*amendments.solution)}).solutions)
                add_solution(stated, problem, text, limits);
        });
    else
        for (const SolutionText& text : stated.intent.solutions)
            add_solution(stated, problem, text, limits);
    for (const SolutionText& text : stated.intent.cooks) add_cook(stated, problem, text, limits);
    if (stated.is_game()) narrow(stated, amendments, std::get<ProofGame>(problem.terms));
    return problem;
}

ProofGame proof_game_of(const StatedProblem& stated) {
    if (!stated.is_game()) throw InputError("a proof game is needed here", stated.label.place);
    return *problem_of(stated).proof_game();
}

PrintedLine read_printed(const StatedProblem& stated, const SolutionText& solution) {
    PrintedLine printed = read_in_any_letters(stated, solution);
    if (!stated.diagram && stated.is_game() && !stated.is_series_game() &&
        TurnOrder::among(stated.rules.parts()) == nullptr)
        check_move_numbers(stated, solution, printed);
    if (printed.game_plies && !(stated.stipulation && stated.stipulation->then))
        throw InputError("the solution goes on after \"&\", and the stipulation does not",
                         solution.place);
    if (stated.is_retractor() && printed.retractions == 0)
        throw InputError("the solution has no retraction", solution.place);
    if (printed.retractions > 2 * retractors::most_retractions)
        throw InputError(solution.place, "the limit is {} retractions a side",
                         retractors::most_retractions);
    // Where moves have no side effects, (Qd8) can only be a comment.
    for (PrintedMove& move : printed.moves)
        if (stated.rules.parts().empty())
            std::erase_if(move.claims, [](const Claim& claim) { return claim.in_parentheses; });
    return printed;
}

Game read_game(const StatedProblem& stated, const SolutionText& solution) {
    Problem problem = terms_of(stated);
    add_solution(stated, problem, solution, {});
    return problem.proof_game()->intended.front();
}

Game read_solution(const StatedProblem& stated, const SolutionText& solution) {
    const Problem problem = terms_of(stated);
    const PrintedLine printed = read_printed(stated, solution);
    const Replay played = replay(problem, printed);
    if (played.valid != true)
        refuse_line("the solution does not solve the problem", stated, problem, printed, played);
    return std::get<Game>(played.line);
}

Game read_cook(const StatedProblem& stated, const SolutionText& cook) {
    Problem problem = terms_of(stated);
    add_cook(stated, problem, cook, {});
    return problem.proof_game()->cooks.front();
}

Game read_game(const Rules& rules, std::string_view solution) {
    return read_game(StatedProblem{.rules = rules}, SolutionText{decode(solution)});
}

}  // namespace retroproof
