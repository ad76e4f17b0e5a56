// Problems of any form, written in Popeye's language or as Olive's. What is written is read back,
// and refused unless it is the same problem with the same intended play.
#include <algorithm>

#include "notation/read/problem_editor.h"
#include "notation/read/solution_text.h"
#include "notation/write/exports/exports.h"
#include "web/solver/request.h"
#include "web/solver/restated.h"

namespace retroproof::web {
namespace {

using Twins = std::vector<StatedProblem>;
using Lines = std::vector<std::string>;

std::string on_one_line(std::string_view text) {
    Lines words;
    std::string plain(text);
    std::ranges::replace_if(plain, is_space, ' ');
    for (const std::string_view word : split(plain, ' '))
        if (!word.empty()) words.emplace_back(word);
    return joined(words, " ");
}

struct PrintedPlay {
    Lines solutions, cooks;

    bool operator==(const PrintedPlay&) const = default;
};

// Games are written anew, with English letters. Other play, and a game with a fault, is copied.
PrintedPlay play_of(const StatedProblem& stated) {
    const auto copied = [](const SolutionText& line) { return on_one_line(line.text); };
    try {
        const Problem problem{proof_game_of(stated)};
        const auto written = [&](const Game& game) {
            return on_one_line(write_line(problem, game, Language::english));
        };
        const ProofGame& game = *problem.proof_game();
        return {mapped(game.intended, written), mapped(game.cooks, written)};
    } catch (const InputError&) {
        return {mapped(stated.intent.solutions, copied), mapped(stated.intent.cooks, copied)};
    }
}

Lines options_of(const StatedProblem& problem) {
    Lines options;
    const auto add = [&](bool holds, const std::string& option) {
        if (holds) options.push_back(option);
    };
    std::optional<Position> start = problem.start;
    if (problem.is_forward()) start = std::get<ForwardPlay>(terms_of(problem).terms).diagram;
    if (start) {
        Position usual = *start;
        usual.castling = problem.rules.array().castlers_at_home(usual);
        problem.rules.tidy(usual);
        const Squares lost = usual.castling - start->castling;
        add(lost.any(), "NoCastling " + names_of(lost, ""));
        if (const Square passed = start->en_passant; passed != no_square)
            options.push_back("EnPassant " + name_of(ahead(start->to_move, passed)) +
                              name_of(passed) + name_of(behind(start->to_move, passed)));
        add(problem.rules.needs_kings() && start->royals(white).empty(), "NoWk");
        add(problem.rules.needs_kings() && start->royals(black).empty(), "NoBk");
    }
    // Unless an option says otherwise, Black begins a=>b, and White a series.
    const bool is_series = problem.is_series_game();
    add(problem.start && !is_series && start->to_move == white, "WhiteToPlay");
    add(problem.half_duplex || (problem.start && is_series && start->to_move == black),
        "HalfDuplex");
    add(problem.binds_rights, "BindRights");
    add(!problem.retractor.forward_defence, "NoForwardDefence");
    add(problem.retractor.black_retracts, "BlackRetracts");
    const Unknowns& unknown = problem.unknown;
    add(unknown.colours, "ColorThePieces");
    add(unknown.most_added > 0,
        unknown.least_added > 0 ? fmt::format("AddPieces {}", unknown.least_added) : "AddPieces");
    return options;
}

// Those that Olive lists among the options.
Lines statements_of(const StatedProblem& problem) {
    Lines lines;
    if (problem.rules.shuffles_array())
        lines.push_back("Array " +
                        (problem.any_array ? "any" : write_array(problem.rules.array())));
    if (problem.is_retractor())
        lines.push_back(
            fmt::format("Retractor {}", std::array{"Proca", "Hoeg", "Klan", "Pacific", "Help"}.at(
                                            std::size_t(problem.retractor.type.value()))));
    return lines;
}

Lines titles_of(const Label& label) {
    Lines titles = exports::credits_of(label);
    std::erase_if(titles, [&](const std::string& title) {
        return ("; " + label.source + "; ").find("; " + title + "; ") != std::string::npos;
    });
    return titles;
}

// Each as "White Royal Gd4".
Lines units_of(const Position& board, const WalkTable& walks) {
    const Lines words = unit_words(board, walks, Language::english);
    return mapped(board.occupied(), [&](Square square) { return words[square] + name_of(square); });
}

void add_lines(std::string& text, std::string_view keyword, const Lines& values) {
    for (const std::string& value : values)
        if (!value.empty()) text += fmt::format("{}{}\n", keyword, on_one_line(value));
}

std::string popeye_opening(const StatedProblem& problem) {
    const WalkTable& walks = problem.rules.walks();
    std::string text;
    add_lines(text, "Title ", titles_of(problem.label));
    add_lines(text, "Author ", problem.label.authors);
    add_lines(text, "Origin ", {problem.label.source});
    for (int kind = first_fairy_kind; kind < walks.kind_end(); ++kind)
        if (const Walk& walk = walks.walk(Kind(kind)); walk.name.empty())
            text += fmt::format("FairyPiece {} {}\n", walk.code, walk.definition);
    if (problem.start) add_lines(text, "Pieces ", {joined(units_of(*problem.start, walks), " ")});
    add_lines(text, "Stipulation ", {stipulation_words(problem)});
    add_lines(text, "Condition ", condition_names(problem.rules));
    add_lines(text, "", statements_of(problem));
    add_lines(text, "Option ", options_of(problem));
    Position board = whole_board(problem);
    if (problem.binds_rights && problem.diagram->castling && problem.stipulation) {
        board.castling = *problem.diagram->castling;
        board.en_passant = problem.diagram->en_passant.value_or(no_square);
        board.to_move = problem.start ? problem.start->to_move : white;
        if (problem.stipulation->plies % 2 == 1) board.to_move = opposite(board.to_move);
        return text + fmt::format("Forsyth {}\n", write_fen(board, problem.rules.array(), walks));
    }
    text += "Forsyth 8/8/8/8/8/8/8/8\n";
    add_lines(text, "Pieces ", {joined(units_of(board, walks), " ")});
    // It joins the two statements.
    const ProblemEditor editor(text, {1, 1});
    return editor.with_board(editor.board());
}

std::string in_popeyes_language(const Twins& twins, const Lines& /*remarks*/) {
    std::string text = popeye_opening(twins.front());
    add_lines(text, "Remark id: ", {twins.front().label.id});
    for (const StatedProblem& twin : twins) {
        if (&twin != &twins.front()) add_lines(text, "Twin ", {twin.label.change});
        if (twin.intent.count != (&twin == &twins.front() ? 1 : twins.front().intent.count))
            text += fmt::format("Remark solutions: {}\n", twin.intent.count);
        if (twin.intent.verdict != "sound")
            add_lines(text, "Remark verdict: ", {twin.intent.verdict});
        const PrintedPlay play = play_of(twin);
        add_lines(text, "Remark solution: ", play.solutions);
        add_lines(text, "Remark cook: ", play.cooks);
    }
    return text;
}

// A value in JSON is one in YAML too.
std::string as_olive(const Twins& twins, const Lines& remarks) {
    const StatedProblem& problem = twins.front();
    std::string text = "---\n";
    const auto add = [&](std::string_view name, const Json& value) {
        const bool is_blank = value.is_string() ? value.get<std::string>().empty() : value.empty();
        if (!is_blank) text += fmt::format("{}: {}\n", name, value.dump());
    };
    add("id", problem.label.id);
    add("authors", problem.label.authors);
    add("source", problem.label.source);
    text += "algebraic:\n";
    const Lines units = units_of(whole_board(problem), problem.rules.walks());
    for (const std::string_view colour : {"White ", "Black ", "Neutral "}) {
        Lines own;
        for (const std::string& unit : units)
            if (unit.starts_with(colour)) own.push_back(unit.substr(colour.size()));
        add("  " + folded(trimmed(colour)), own);
    }
    add("stipulation", stipulation_words(problem));
    Lines options = condition_names(problem.rules);
    for (const Lines& more : {statements_of(problem), options_of(problem)})
        options.insert(options.end(), more.begin(), more.end());
    add("options", options);
    if (problem.intent.count != 1) add("intended-solutions", std::to_string(problem.intent.count));
    if (twins.size() > 1) text += "twins:\n";
    std::string solution;
    for (const StatedProblem& twin : twins) {
        if (&twin != &problem) add("  " + twin.label.twin, on_one_line(twin.label.change));
        if (twins.size() > 1 && !twin.intent.solutions.empty()) solution += twin.label.twin + ")\n";
        add_lines(solution, "", play_of(twin).solutions);
    }
    add("solution", solution);
    Lines comments = titles_of(problem.label);
    comments.insert(comments.end(), remarks.begin(), remarks.end());
    if (problem.intent.verdict != "sound") comments.push_back("verdict: " + problem.intent.verdict);
    for (const std::string& cook : play_of(problem).cooks) comments.push_back("cook: " + cook);
    add("comments", comments);
    return text;
}

bool reads_back(const std::string& text, const Twins& twins) {
    const auto same = [](const StatedProblem& one, const StatedProblem& other) {
        const bool has_same_play =
            one.is_game() ? play_of(one) == play_of(other)
                          : one.intent.solutions.empty() == other.intent.solutions.empty();
        return has_same_play && identity_of(one) == identity_of(other) &&
               one.intent.count == other.intent.count && one.intent.verdict == other.intent.verdict;
    };
    try {
        const Twins read = read_problems(text);
        return std::equal(read.begin(), read.end(), twins.begin(), twins.end(), same);
    } catch (const InputError&) {
        return false;
    }
}

// Twins whose changes do not read back, as those in German, become problems of their own.
std::string converted(const Twins& twins, bool is_olive, const Lines& remarks) {
    const auto write = is_olive ? as_olive : in_popeyes_language;
    std::string text = write(twins, remarks);
    if (reads_back(text, twins)) return text;
    if (twins.size() == 1)
        throw InputError({}, "{} cannot hold this problem",
                         is_olive ? "Olive's form" : "Popeye's language");
    const auto alone = [&](StatedProblem twin) {
        twin.label.headings.push_back(fmt::format("{}) {}", twin.label.twin, twin.label.change));
        return converted({twin}, is_olive, remarks);
    };
    return joined(mapped(twins, alone), is_olive ? "" : "NextProblem\n");
}

// The remarks and comments of these lines that mean nothing to the reader, and printed play that
// has notes in it.
Lines remarks_in(std::string_view text, int first_line, int end_line) {
    Lines remarks;
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        if (++number < first_line || number >= end_line) continue;
        if (const std::string_view own = trimmed(line);
            own.starts_with("# ") || own.starts_with("//"))
            remarks.emplace_back(trimmed(own.substr(2)));
        Scanner words(line, {1, 1}, Scanner::statements);
        if (Scanner(words).take_phrase(
                "title|titre|titel|author|auteur|autor|origin|source|quelle"))
            continue;
        while (!words.done() && !words.take_phrase("remark|remarque|bemerkung")) words.take();
        const Word remark = words.rest_of_line();
        if (remark.empty()) continue;
        RawProblem raw{.intent = {.count = 0, .verdict = ""}};
        read_remark(remark, raw);
        const Intent& meant = raw.intent;
        if (!meant.solutions.empty() && remark.text.find_first_of("{(") != std::string_view::npos)
            remarks.push_back("As printed: " + std::string(remark.text));
        if (meant.count == 0 && meant.verdict.empty() && meant.solutions.empty() &&
            meant.cooks.empty() && raw.label.id.empty())
            remarks.emplace_back(remark.text);
    }
    return remarks;
}

// A second mark would make an empty document, on which Olive fails.
bool starts_with_document_mark(std::string_view text) {
    for (const std::string_view line : split(text, '\n'))
        if (!trimmed(line).empty() && !trimmed(line).starts_with('#') && !line.starts_with('%'))
            return line.starts_with("---");
    return false;
}

}  // namespace

Json convert(const Request& request) {
    const std::string text = decode(request.fields.at("text").get<std::string>());
    const std::vector<Entry> entries = read_entries(text);
    const std::string form = request.fields.at("form");
    const std::size_t entry = request.fields.at("entry");
    if (form == "bare") {
        StatedProblem problem = stated_in(entries.at(entry));
        problem.intent = {.count = problem.intent.count};
        return {{"text", converted({problem}, false, {})}, {"entry", 0}};
    }
    if (form == "popeye") {
        const std::span<const Entry> twins = twins_of(entries, entry);
        return {{"text", converted(mapped(twins, stated_in), false, {})},
                {"entry", &entries.at(entry) - twins.data()}};
    }
    if (is_olive_file(text) && !is_olive_json(text))
        return {
            {"text", fmt::format("{}{}\n", starts_with_document_mark(text) ? "" : "---\n", text)},
            {"entry", entry}};
    std::string all;
    for (std::size_t at = 0; at < entries.size();) {
        const Twins twins = mapped(twins_of(entries, at), stated_in);
        const int first = at == 0 ? 1 : twins.front().label.place.line;
        at += twins.size();
        const int end = at < entries.size() ? label_of(entries[at]).place.line : INT_MAX;
        Lines remarks = remarks_in(text, first, end);
        if (const std::string name = field_or_empty(request.fields, "name"); !name.empty())
            remarks.push_back("Name: " + name);
        all += converted(twins, true, remarks);
    }
    return {{"text", all}, {"entry", entry}};
}

}  // namespace retroproof::web
