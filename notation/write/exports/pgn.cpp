// A proof game as PGN. docs/input.md has the tags.
#include <algorithm>
#include <set>

#include "conditions/turns/turn_order.h"
#include "notation/write/exports/exports.h"

namespace retroproof::exports {
namespace {

// Nothing for an empty value.
std::string pgn_tag(std::string_view name, std::string_view value) {
    std::string escaped;
    for (const char letter : printable(value)) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return value.empty() ? "" : fmt::format("[{} \"{}\"]\n", name, escaped);
}

// The seven tags that PGN demands come first.
std::string label_tags(const Label& label) {
    const auto roster_tag = [](std::string_view name, const std::vector<std::string>& values) {
        return pgn_tag(name, values.empty() ? "?" : joined(values, ", "));
    };
    std::vector<std::string> titles = credits_of(label);
    const std::string sources = "; " + label.source + "; ";
    std::erase_if(titles, [&](const std::string& title) {
        return sources.find("; " + title + "; ") != std::string::npos;
    });
    std::vector<std::string> authors = label.authors;
    std::erase(authors, "");
    std::string text = roster_tag("Event", titles) + pgn_tag("Site", "?") +
                       pgn_tag("Date", "????.??.??") + pgn_tag("Round", "?") +
                       roster_tag("White", authors) + pgn_tag("Black", "?") +
                       pgn_tag("Result", "*");
    for (std::size_t index = 0; index < authors.size(); ++index)
        text += pgn_tag(index == 0 ? "Author" : fmt::format("Author{}", index + 1), authors[index]);
    return text + pgn_tag("Source", label.source) + pgn_tag("Id", label.id) +
           pgn_tag("Twin", label.twin);
}

// The units that a FEN cannot show, as after the keyword `Pieces`.
std::string special_units(const Position& board, const WalkTable& walks) {
    std::string text;
    const Squares crowned = board.royals() - board.units(king);
    for (const Square square : crowned | board.mirrored())
        text += fmt::format(
            " {}{}{} {}{}",
            board.at(square).is_neutral() ? "Neutral" : name_of(board.at(square).colour()),
            crowned.contains(square) ? " Royal" : "",
            board.mirrored().contains(square) ? " AliceB" : "",
            fen_code_of(board.kind_at(square), walks), name_of(square));
    return text;
}

std::string diagram_tag(const StatedProblem& problem) {
    const Diagram diagram = target_of(problem);
    std::string text = write_board(diagram.board, problem.rules.walks());
    if (diagram.castling) {
        std::string rights;
        for (const Colour side : {black, white}) {
            for (const Square corner : *diagram.castling& diagram.board.units(
                     side, problem.rules.array().standing_for(rook))) {
                const char wing = corner > diagram.board.royals(side).first() ? 'k' : 'q';
                const char letter = problem.rules.shuffles_array() ? name_of(corner)[0] : wing;
                rights.insert(rights.begin(), side == white ? upper(letter) : letter);
            }
        }
        const Colour first = problem.start ? problem.start->to_move : white;
        const Colour next = problem.stipulation->plies % 2 == 0 ? first : opposite(first);
        text += fmt::format(" {} {}", "wb"[next], rights.empty() ? "-" : rights);
    }
    if (diagram.en_passant)
        text += *diagram.en_passant == no_square ? " -" : " " + name_of(*diagram.en_passant);
    return pgn_tag("Diagram", text + special_units(diagram.board, problem.rules.walks()));
}

// Nothing if the FEN tag says all. It cannot show special units, nor a king or a rook that keeps
// its right for a partner that may yet be reborn.
std::string start_tag(const Position& start, const Rules& rules,
                      std::vector<std::string>& options) {
    const Array& array = rules.array();
    const auto is_plain = [&](Colour side) {
        return start.castling.contains(array.king_home(side)) ==
               start.castling.meets(array.rook_homes(side));
    };
    const std::string units = special_units(start, rules.walks());
    if (units.empty() && is_plain(white) && is_plain(black)) return "";
    if (const Squares lost = array.castlers_at_home(start) - start.castling; lost.any())
        options.push_back("NoCastling " + names_of(lost, ""));
    if (const Square passed = start.en_passant; passed != no_square)
        options.push_back("EnPassant " + name_of(ahead(start.to_move, passed)) + name_of(passed) +
                          name_of(behind(start.to_move, passed)));
    return pgn_tag("StartPosition", fmt::format("{} {}{}", write_board(start, rules.walks()),
                                                "wb"[start.to_move], units));
}

bool states_diagram(const StatedProblem& problem) { return problem.stipulation && problem.diagram; }

std::string terms_tags(const StatedProblem& problem) {
    const Rules& rules = problem.rules;
    std::string text = pgn_tag("Variant", joined(condition_names(rules), ", "));
    if (rules.shuffles_array() && (!problem.any_array || states_diagram(problem)))
        text += pgn_tag("Array", problem.any_array ? "any" : write_array(rules.array()));
    if (const std::optional<Stipulation>& asked = problem.stipulation)
        text += pgn_tag("Stipulation",
                        fmt::format("{}{}{}{}", asked->exact ? "exact-" : "",
                                    problem.start ? "a=>b" : "dia", write_moves(asked->plies),
                                    asked->then ? " & " + write_demand(*asked->then) : ""));
    std::vector<std::string> options;
    if (problem.start) text += start_tag(*problem.start, rules, options);
    if (states_diagram(problem)) text += diagram_tag(problem);
    if (problem.binds_rights) options.emplace_back("BindRights");
    const Intent& intent = problem.intent;
    return text + pgn_tag("Option", joined(options, " ")) +
           pgn_tag("Solutions", intent.count == 1 ? "" : std::to_string(intent.count)) +
           pgn_tag("Verdict", intent.verdict == "sound" ? "" : intent.verdict);
}

std::string setup_tags(const StatedProblem& problem, const Game& game) {
    if (!problem.start && !problem.rules.shuffles_array()) return "";
    return pgn_tag("SetUp", "1") +
           pgn_tag("FEN", write_fen(game.start, game.array, problem.rules.walks()));
}

// Solving a different problem in silence would be the worst outcome, so the tags are read back.
void require_faithful(const StatedProblem& problem, const std::string& tags) {
    const Game empty{problem.rules.array(), problem.start.value_or(problem.rules.start())};
    Entry entry = read_entries(tags + setup_tags(problem, empty) + "*").front();
    if (auto* read = std::get_if<StatedProblem>(&entry)) {
        read->language = problem.language;
        if (write_terms(*read) == write_terms(problem) && read->start == problem.start &&
            read->diagram->board.same_board(problem.diagram->board))
            return;
    }
    throw InputError("PGN cannot hold this problem", problem.label.place);
}

using GameKey = std::pair<Array::Rank, std::vector<Move>>;
GameKey game_key(const Game& game) { return {game.array.rank(), game.moves}; }

}  // namespace

std::string write_pgn(const StatedProblem& problem, const std::vector<Game>& found) {
    if (!problem.is_game()) throw InputError("PGN is only for proof games", problem.label.place);
    if (problem.is_series_game() || problem.unknown.any() || !problem.earlier.empty() ||
        TurnOrder::among(problem.rules.parts()) != nullptr)
        throw InputError(
            "PGN cannot hold a series, several moves a turn, several diagrams or unknown units",
            problem.label.place);
    const std::string tags = label_tags(problem.label) + terms_tags(problem);
    if (states_diagram(problem)) require_faithful(problem, tags);

    std::vector<Game> games = found;
    std::set<GameKey> intended;
    std::set<GameKey> cooks;
    for (const SolutionText& solution : problem.intent.solutions)
        intended.insert(game_key(games.emplace_back(read_solution(problem, solution))));
    for (const SolutionText& cook : problem.intent.cooks)
        cooks.insert(game_key(games.emplace_back(read_cook(problem, cook))));
    const auto is_shorter = [&](const Game& game) {
        return states_diagram(problem) && int(game.moves.size()) < problem.stipulation->plies;
    };
    std::set<GameKey> solutions;
    for (const Game& game : games)
        if (!is_shorter(game)) solutions.insert(game_key(game));

    std::vector<std::string> texts;
    std::set<GameKey> written;
    for (const Game& game : games) {
        const GameKey key = game_key(game);
        if (!written.insert(key).second) continue;
        const bool is_cook = !intended.contains(key) && (cooks.contains(key) || is_shorter(game) ||
                                                         solutions.size() > problem.intent.count);
        texts.push_back(tags + pgn_tag("Role", is_cook ? "cook" : "") + setup_tags(problem, game) +
                        "\n" + write_movetext(problem.rules, game));
    }
    return joined(texts, "\n");
}

}  // namespace retroproof::exports
