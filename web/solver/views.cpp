// Boards and lines of play, as the page draws them.
#include <algorithm>

#include "web/solver/request.h"

namespace retroproof::web {

Json error_view(const InputError& error) {
    return {
        {"cause", error.what()}, {"line", error.place().line}, {"column", error.place().column}};
}

std::string board_view(const Position& position, const WalkTable& walks) {
    const auto word = [&](Square square) {
        const Unit unit = position.at(square);
        return fmt::format("{}{}{}{}{}", name_of(square), "wbn"[unit.colours - 1],
                           unit.kind < walks.kind_end() ? fen_code_of(unit.kind, walks) : "X",
                           unit.royal && unit.kind != king ? "*" : "",
                           position.mirrored().contains(square) ? "'" : "");
    };
    return joined(mapped(position.occupied(), word), " ");
}

Json ply_view(const Rules& rules, const WrittenPly& ply) {
    constexpr std::array types{"recoloured", "reborn", "returned", "transformed", "removed"};
    const auto& [move, uncaptured, before] = ply.made;
    const Played played = play_out(rules, before, move);
    Json marks = Json::array();
    for (const Effect& effect : played.journal)
        marks.push_back({{"square", name_of(effect.square)}, {"type", types[effect.type]}});
    if (ply.is_retraction && uncaptured.exists())
        marks.push_back({{"square", name_of(move.victim_square())}, {"type", "uncaptured"}});
    const Square to = rules.shuffles_array() && !ply.is_retraction ? move.to : move.arrival();
    return {{"number", ply.number},
            {"text", ply.text},
            {"from", name_of(ply.is_retraction ? to : move.from)},
            {"to", name_of(ply.is_retraction ? move.from : to)},
            {"move",
             ply.is_retraction ? unmove_string(rules, ply.made) : move_string(rules, before, move)},
            {"marks", marks},
            {"board", board_view(ply.is_retraction ? before : played.after, rules.walks())}};
}

Json line_view(const Problem& problem, const PlayedLine& line, Language language) {
    const Game* game = std::get_if<Game>(&line);
    const Rules rules =
        problem.rules().with_array(game != nullptr ? game->array : problem.rules().array());
    const Position start = std::visit(Cases{[&](const ProofGame&) { return game->start; },
                                            [](const auto& terms) { return terms.diagram; }},
                                      problem.terms);
    Json view{{"start", board_view(start, rules.walks())},
              {"plies", mapped(written_plies(problem, line, language),
                               [&](const WrittenPly& ply) { return ply_view(rules, ply); })}};
    if (game != nullptr && rules.shuffles_array()) view["array"] = write_array(game->array);
    return view;
}

Game game_of(const StatedProblem& problem, const Json& record) {
    const std::string letters = problem.any_array ? field_or_empty(record, "array") : "";
    const std::optional<Array> array =
        letters.empty() ? problem.rules.array() : read_array(letters, Language::english);
    if (!array)
        throw InputError({}, "{} is not a Chess960 array, such as RQSBBKRS", quoted_word(letters));
    const Rules rules = problem.rules.with_array(*array);
    Game game{rules.array(), problem.start.value_or(rules.start())};
    Position position = game.start;
    for (const std::string& wanted : field_or_empty<std::vector<std::string>>(record, "moves")) {
        const std::vector<Successor> all = rules.successors(position);
        const auto next = std::ranges::find(
            all, wanted, [&](const auto& one) { return move_string(rules, position, one.move); });
        if (next == all.end()) break;
        game.moves.push_back(next->move);
        position = next->position;
    }
    return game;
}

}  // namespace retroproof::web
