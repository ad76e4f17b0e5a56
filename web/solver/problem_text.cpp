// Reading, changing and exporting the text of a problem.
#include "conditions/turns/turn_order.h"
#include "notation/fairy_pieces.h"
#include "notation/read/problem_editor.h"
#include "notation/write/exports/exports.h"
#include "web/solver/request.h"
#include "web/solver/restated.h"

namespace retroproof::web {
namespace {

// An empty text has one entry, which is bad.
std::vector<Entry> entries_of(const std::string& text) {
    try {
        return read_entries(text);
    } catch (const InputError& error) {
        return {BadProblem{{}, error}};
    }
}

ProblemEditor editor_of(std::string_view text, const Label& label) {
    if (!label.change.empty() || (!label.twin.empty() && label.twin != "a"))
        throw InputError("a twin follows from the first position");
    return {text, label.place};
}

std::string title_of(const Label& label, std::size_t index) {
    std::string name = label.id;
    if (name.empty() && !label.headings.empty()) name = label.headings.front();
    return fmt::format("{}. {}{}", index + 1, name.empty() ? "Problem" : name,
                       label.twin.empty() ? "" : fmt::format(" {})", label.twin));
}

// Throws what `solve` would, but for faults that only a search meets.
void add_problem(Json& answer, StatedProblem stated) {
    const Stipulation stipulation = stated.stipulation.value_or(Stipulation());
    answer["language"] = int(stated.language);
    answer["conditions"] = condition_names(stated.rules);
    answer["terms"] = {
        {"isGame", stated.is_game() && !stated.is_series_game() && !stated.unknown.any() &&
                       stated.earlier.empty() && TurnOrder::among(stated.rules.parts()) == nullptr},
        {"plies", stipulation.plies},
        {"exact", stipulation.exact},
        {"intendedCount", stated.intent.count},
        {"anyArray", stated.any_array}};
    if (stated.diagram) {
        exports::Figure figure = exports::figures_of(stated).back();
        if (const std::string note = note_on_rights(stated); !note.empty())
            figure.notes.push_back("Note: " + note);
        answer.update({{"board", board_view(whole_board(stated), stated.rules.walks())},
                       {"stipulation", figure.stipulation},
                       {"notes", figure.notes}});
        answer["identity"] = identity_of(stated);
    }
    // To check a line of forward play is to solve it.
    if (stated.is_forward()) stated.intent = {};
    const Problem problem =
        problem_of(stated, {.memory = std::size_t{32} << 20, .deadline = Deadline().within(2)});
    const auto view = [&](const PlayedLine& line) {
        return line_view(problem, line, stated.language);
    };
    answer["intended"] =
        std::visit(Cases{[&](const ForwardPlay& terms) { return mapped(terms.known, view); },
                         [&](const auto& terms) { return mapped(terms.intended, view); }},
                   problem.terms);
}

Square square_in(const Json& change, const char* name) {
    const Square square = square_named(field_or_empty(change, name));
    if (square == no_square) throw InputError("the change names no square");
    return square;
}

// The unit is a letter as in a FEN. Put on its like, or as no letter, it empties the square.
void put_unit(Position& board, Square square, const std::string& letter) {
    const Unit unit = letter.empty() ? Unit()
                                     : Unit::of(is_upper(letter[0]) ? white : black,
                                                kind_of(letter[0], Language::english));
    const bool empties = !unit.exists() || board.at(square) == unit;
    board.clear(square);
    if (!empties) board.put(square, unit);
}

}  // namespace

Json describe(const Request& request) {
    const std::string given = request.fields.at("text");
    const std::vector<Entry> entries = entries_of(given);
    const std::size_t index =
        std::min(request.fields.at("entry").get<std::size_t>(), entries.size() - 1);
    const Entry& entry = entries[index];
    Json answer{{"entry", index}, {"headings", label_of(entry).headings}};
    for (const Entry& one : entries) {
        Json& titles = answer["titles"];
        titles.push_back(title_of(label_of(one), titles.size()));
        if (const auto* bad = std::get_if<BadProblem>(&one))
            answer.emplace("firstError", error_view(bad->error));
    }
    for (const Entry& twin : twins_of(entries, index)) {
        const Label& label = label_of(twin);
        answer["twins"].push_back({{"entry", &twin - entries.data()},
                                   {"name", label.twin},
                                   {"change", label.change},
                                   {"line", label.place.line},
                                   {"column", label.place.column}});
    }
    try {
        const std::string text = decode(given);
        answer["isPopeye"] = trimmed(text).empty() ||
                             !(is_pgn_file(text) || is_olive_file(text) || is_free_text(text));
        const ProblemEditor editor = editor_of(text, label_of(entry));
        answer.update({{"board", board_view(editor.board(), editor.walks())},
                       {"conditions", editor.conditions()}});
    } catch (const InputError& error) {
        answer["fixed"] = error.place().line == 0 ? error.what() : "it has an error";
    }
    try {
        add_problem(answer, stated_in(entry));
    } catch (const InputError& error) {
        answer["error"] = error_view(error);
    }
    return answer;
}

Json edit(const Request& request) {
    const std::string text = decode(request.fields.at("text").get<std::string>());
    const std::vector<Entry> entries = entries_of(text);
    const ProblemEditor editor = editor_of(text, label_of(entries.at(request.fields.at("entry"))));
    const Json& change = request.fields.at("change");
    const std::string type = change.at("type");
    if (type == "conditions") return editor.with_conditions(change.at("names"));
    Position board = editor.board();
    if (type == "put") {
        put_unit(board, square_in(change, "square"), field_or_empty(change, "unit"));
    } else if (type == "move") {
        board.shift(square_in(change, "from"), square_in(change, "to"));
    } else if (type == "array") {
        board = editor.array().position();
    } else if (type == "clear") {
        board = {};
    }
    return editor.with_board(board);
}

// A piece that the problem defines has one code in all languages.
Json piece_code(const Request& request) {
    const std::string text = decode(request.fields.at("text").get<std::string>());
    const std::string code = request.fields.at("code");
    const Place place = label_of(entries_of(text).at(request.fields.at("entry"))).place;
    const RawProblem raw = read_popeye_problem(text, place).raw;
    WalkTable walks = raw.walks;
    const Kind kind = read_kind(code, Language::english, walks, {});
    return kind == no_kind ? code : write_code(kind, walks, raw.language);
}

Json export_problem(const Request& request) {
    const StatedProblem problem = request.problem();
    if (!request.fields.contains("game"))
        return exports::write_export(problem, request.fields.at("format").get<std::string>());
    const Game game = game_of(problem, request.fields["game"]);
    if (problem.is_game() && problem.stipulation && problem.diagram &&
        counts_for(proof_game_of(problem), game))
        return exports::write_pgn(problem, {game});
    // Any other game is a problem of its own.
    return exports::write_pgn(
        {.rules = problem.rules.with_array(game.array), .start = problem.start}, {game});
}

}  // namespace retroproof::web
