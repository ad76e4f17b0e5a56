// PGN. Each game is a proof game: its last position is the diagram, and its moves the intended
// play. Games that follow each other and state the same problem in their tags are one problem.
#include <algorithm>
#include <map>

#include "conditions/catalogue.h"
#include "notation/read/popeye_file.h"
#include "notation/read/solution_text.h"
#include "notation/text.h"

namespace retroproof {
namespace {

struct PgnTag {
    std::string text;
    Place place;

    Word word() const { return {text, place}; }
    // PGN fills a tag that has no value with question marks.
    bool says_something() const { return text.find_first_not_of("?. ") != std::string::npos; }
};

// A game, split into its parts but not yet understood.
struct PgnGame {
    Place place;
    std::vector<Word> titles;                 // the lines above its tags
    std::multimap<std::string, PgnTag> tags;  // by folded name
    SolutionText moves;                       // with spaces in place of comments and variations
    Word text;                                // all of it, with the comments around it
    bool has_result = false;
    std::optional<InputError> error;  // the first

    const PgnTag* tag(const std::string& name) const {
        const auto found = tags.find(name);
        return found != tags.end() && found->second.says_something() ? &found->second : nullptr;
    }
    std::vector<Word> all(const std::string& name) const {
        const auto [first, end] = tags.equal_range(name);
        std::vector<Word> words;
        for (auto found = first; found != end; ++found)
            if (found->second.says_something()) words.push_back(found->second.word());
        return words;
    }
    void fail(const std::string& cause, Place where) {
        if (!error) error = InputError(cause, where);
    }
};

// A word processor makes the quotation marks curly.
bool starts_with_quote(std::string_view text) {
    return !text.empty() &&
           std::u32string_view(U"\"“”„").find(take_character(text)) != std::u32string_view::npos;
}

bool starts_tag(std::string_view text) {
    if (!text.starts_with('[')) return false;
    text = trimmed(text.substr(1, 80));
    const auto name = std::size_t(
        std::ranges::find_if_not(
            text, [](char sign) { return is_letter(sign) || is_digit(sign) || sign == '_'; }) -
        text.begin());
    return name > 0 && starts_with_quote(trimmed(text.substr(name)));
}

// The lines of free text, if tags follow them.
std::vector<Word> titles_above_tags(Scanner& scanner) {
    constexpr std::size_t most_titles = 100;
    std::vector<Word> titles;
    for (Scanner ahead = scanner; !ahead.done() && titles.size() <= most_titles;) {
        const Scanner at_line = ahead;
        const Word line = ahead.take_line();
        if (starts_tag(line.text)) {
            scanner = at_line;
            return titles;
        }
        if (line.text.starts_with('[') || starts_with_move(at_line) || is_keyword(at_line.peek()))
            break;
        titles.push_back(line);
    }
    return {};
}

// Nothing, unless the text starts with a result.
std::string_view result_at(std::string_view text) {
    const std::string_view start = text.substr(0, 16);
    const std::string_view word = start.substr(0, start.find_first_of(" \t\n"));
    return Scanner(word).take_phrase("*|1-0|0-1|1/2-1/2|½-½|1:0|0:1") ? word : "";
}

// The same for a sign of evaluation.
std::string_view evaluation_at(std::string_view text) {
    const std::string_view start = text.substr(0, 16);
    const std::string_view word = start.substr(0, start.find_first_of(" \t\n"));
    return Scanner(word).take_phrase("±|∓|⩲|⩱|∞|+-|-+|+/-|-/+|+=|=+|+/=|=/+|=/∞") ? word : "";
}

class PgnSplitter {
public:
    explicit PgnSplitter(std::string_view text) : rest_(text), unclaimed_{text, {1, 1}} {
        skip_gap();
    }

    bool done() const { return rest_.empty(); }

    PgnGame next() {
        PgnGame game{.place = place_, .text = unclaimed_};
        Scanner lines(rest_, place_);
        if (!starts_tag(rest_)) game.titles = titles_above_tags(lines);
        while (!game.titles.empty() && place_.precedes(lines.peek().place)) take();
        // Only the start of a line is trusted to begin a tag, so that a fault spoils one game.
        while (starts_tag(rest_) || (rest_.starts_with('[') && place_.column == 1)) {
            read_tag(game);
            skip_gap();
        }
        read_moves(game);
        skip_spaces();
        if (rest_.starts_with('{')) skip_comment();
        unclaimed_ = {rest_, place_};
        skip_gap();
        if (!done()) game.text.text.remove_suffix(unclaimed_.text.size());
        return game;
    }

private:
    static constexpr std::size_t most_tags = 200;

    std::string_view take() {
        const std::string_view before = rest_;
        place_ = take_character(rest_) == '\n' ? Place{place_.line + 1, 1}
                                               : Place{place_.line, place_.column + 1};
        return before.substr(0, before.size() - rest_.size());
    }
    bool at_line_end() const { return done() || rest_.front() == '\n'; }
    bool at_next_game() const { return place_.column == 1 && starts_tag(rest_); }
    bool at_line_comment() const {
        return rest_.starts_with(';') || (place_.column == 1 && rest_.starts_with('%'));
    }
    void skip_line() {
        while (!at_line_end()) take();
    }
    void skip_spaces() {
        while (!at_line_end() && is_space(rest_.front())) take();
    }

    void skip(std::string_view text) {
        for (int left = character_count(text); left > 0; --left) take();
    }

    // False, and nothing is taken, if the comment is never closed. It may quote a tag, but a brace
    // that opens after one belongs to the next game.
    bool skip_comment() {
        PgnSplitter ahead = *this;
        for (bool has_tag = false; !ahead.done() && !(has_tag && ahead.rest_.starts_with('{'));) {
            has_tag |= ahead.at_next_game();
            if (ahead.take() != "}") continue;
            *this = ahead;
            return true;
        }
        return false;
    }

    void skip_gap() {
        while (!done()) {
            if (at_line_comment())
                skip_line();
            else if (is_space(rest_.front()))
                take();
            else if (!rest_.starts_with('{') || !skip_comment())
                return;
        }
    }

    void read_tag(PgnGame& game) {
        const Place start = place_;
        std::string name;
        for (take(); !at_line_end() && !starts_with_quote(rest_);) name += take();
        const bool is_curly = !at_line_end() && take() != "\"";
        PgnTag tag{.place = place_};
        while (!at_line_end() && rest_.front() != '"' &&
               !(is_curly && starts_with_quote(rest_) && rest_.substr(3).starts_with(']'))) {
            if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\")) take();
            tag.text += take();
        }
        if (!at_line_end()) take();
        skip_spaces();
        if (!rest_.starts_with(']')) {
            game.fail(R"(a tag is written as [Name "value"], with \" for a quotation mark)", start);
            return skip_line();
        }
        take();
        // These two may be repeated, also as Author2 and Cook2.
        const std::string key = folded(trimmed(name));
        const std::string stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
        const bool repeats = stem == "author" || stem == "cook";
        if (game.tags.size() == most_tags)
            game.fail(fmt::format("the limit is {} tags", most_tags), start);
        else if (!repeats && game.tags.contains(key))
            game.fail(fmt::format("the game has the tag {} twice", quoted_word(trimmed(name))),
                      start);
        else
            game.tags.emplace(repeats ? stem : key, std::move(tag));
    }

    void read_moves(PgnGame& game) {
        game.moves.place = place_;
        Place written = place_;
        std::vector<Place> variations;
        while (!done() && !at_next_game()) {
            const Place here = place_;
            if (at_line_comment()) {
                skip_line();
            } else if (rest_.starts_with('{')) {
                if (skip_comment()) continue;
                game.fail("this comment is never closed", here);
                while (!done() && !at_next_game()) take();
            } else if (variations.empty() && !result_at(rest_).empty()) {
                game.has_result = true;
                return skip(result_at(rest_));
            } else if (!evaluation_at(rest_).empty()) {
                skip(evaluation_at(rest_));
            } else if (const std::string_view sign = take(); sign == "(") {
                variations.push_back(here);
            } else if (sign == ")" && !variations.empty()) {
                variations.pop_back();
            } else if (variations.empty() && !is_space(sign.front())) {
                // The padding keeps every move at its place in the file.
                game.moves.text.append(std::size_t(here.line - written.line), '\n');
                game.moves.text.append(
                    std::size_t(here.column - (here.line == written.line ? written.column : 1)),
                    ' ');
                game.moves.text += sign;
                written = place_;
            }
        }
        if (!variations.empty()) game.fail("this variation is never closed", variations.front());
    }

    std::string_view rest_;
    Place place_{1, 1};
    Word unclaimed_;  // all that follows the last game
};

Label label_in(const PgnGame& game) {
    Label label{.place = game.place};
    for (const Word& title : game.titles) label.headings.emplace_back(title.text);
    for (const char* name : {"title", "event"})
        if (const PgnTag* tag = game.tag(name)) label.headings.push_back(tag->text);
    for (const char* name : {"author", "composer"})
        for (const Word& author : game.all(name)) label.add_author(author.text);
    const bool names_author = !label.authors.empty();
    for (const char* name : {"white", "black"})
        if (const PgnTag* tag = game.tag(name); tag != nullptr && !names_author)
            label.add_author(tag->text);
    std::vector<std::string> origin;
    for (const char* name : {game.tag("source") != nullptr ? "source" : "site", "date"})
        if (const PgnTag* tag = game.tag(name))
            origin.push_back(tag->text.substr(0, tag->text.find(".?")));
    if (!origin.empty()) label.add_source(joined(origin, ", "));
    if (const PgnTag* tag = game.tag("id")) label.id = tag->text;
    if (const PgnTag* tag = game.tag("twin")) label.twin = printable(tag->text);
    return label;
}

// Unknown tags are common in PGN, but one that was meant to change the problem must not be lost.
void refuse_tag_slips(const PgnGame& game) {
    const std::vector<std::string_view> binding{"stipulation", "condition", "conditions",
                                                "variant",     "solutions", "verdict",
                                                "option",      "options",   "diagram"};
    for (const auto& [name, tag] : game.tags) {
        if (name == "variation" || name == "solution" || std::ranges::count(binding, name) > 0)
            continue;
        if (const std::string hint = suggestion(name, binding); !hint.empty())
            throw InputError(tag.place, "unknown tag {}{}", quoted_word(name), hint);
    }
}

void read_rule_tags(const PgnGame& game, RawProblem& raw) {
    const auto no_keywords = [](const Word&) { return Matches(); };
    refuse_tag_slips(game);
    for (const char* name : {"variant", "condition", "conditions"}) {
        const PgnTag* tag = game.tag(name);
        if (tag == nullptr) continue;
        const Word value = tag->word();
        const std::string plain = folded(trimmed(value.text));
        if (plain == "standard" || plain == "chess" || plain == "normal" ||
            plain == "from position")
            continue;
        read_field(value, [&](Scanner& scanner) { read_conditions(scanner, raw, no_keywords); });
    }
    for (const char* name : {"option", "options"})
        if (const PgnTag* tag = game.tag(name))
            read_field(tag->word(),
                       [&](Scanner& scanner) { read_options(scanner, raw, no_keywords); });
    if (const PgnTag* tag = game.tag("array"))
        read_field(tag->word(), [&](Scanner& scanner) { raw.set_array(scanner.take()); });
    for (const Word& cook : game.all("cook"))
        raw.intent.cooks.push_back({std::string(cook.text), cook.place});
    if (const PgnTag* tag = game.tag("stipulation"))
        read_field(tag->word(),
                   [&](Scanner& scanner) { raw.stipulation = read_stipulation(scanner); });
    for (const std::string name : {"verdict", "solutions"})
        if (const PgnTag* tag = game.tag(name))
            read_remark({name + ":" + tag->text,
                         {tag->place.line, std::max(1, tag->place.column - int(name.size()) - 1)}},
                        raw);
}

// A FEN, and after it the units that it cannot show.
void read_position_tag(const PgnTag& tag, RawProblem& raw) {
    read_field(tag.word(), [&](Scanner& scanner) {
        raw.set_diagram(scanner);
        if (!scanner.done() && is_letter(scanner.peek().text.front()))
            read_pieces(scanner, raw, true);
    });
}

// The FEN tag is where the moves start. Only beside a stipulation that starts elsewhere is it the
// diagram.
void read_fen_tag(const PgnTag& tag, bool has_moves, RawProblem& raw) {
    read_position_tag(tag, raw);
    if (raw.unknown_place) throw InputError("PGN cannot hold unknown units", *raw.unknown_place);
    const Fen fen = *raw.diagram;
    const bool starts_anywhere = !raw.stipulation || raw.stipulation->goal == Stipulation::a_to_b;
    Position knightly = fen.board;  // whether N is the nightrider is not settled yet
    for (const Square square : knightly.occupied())
        if (const Unit unit = knightly.at(square);
            unit.kind >= first_fairy_kind && is_nightrider(raw.walks.walk(unit.kind)))
            knightly.replace(square, unit.as(knight));
    const std::string board = write_board(knightly);
    const auto array = read_array(board.substr(board.rfind('/') + 1), Language::english);
    const bool is_array =
        array && !fen.misfit && knightly.same_board(array->position()) &&
        fen.to_move.value_or(white) == white &&
        fen.castling.value_or(array->position().castling) == array->position().castling;
    const bool is_retractor = !starts_anywhere && raw.stipulation->goal == Stipulation::retractor;
    if (!starts_anywhere && (is_retractor || !is_array || !has_moves)) return;
    raw.diagram.reset();
    const bool shuffles = std::ranges::any_of(
        raw.conditions, [](const Condition& condition) { return condition.name() == "Chess960"; });
    if (is_array && !raw.array_place && (shuffles || *array != Array())) {
        if (!shuffles) raw.conditions.emplace_back("Chess960");
        raw.array = array;
        raw.array_place = tag.place;
    }
    if (is_array && !(raw.stipulation && starts_anywhere)) return;
    raw.start = fen;
    raw.start->to_move = fen.to_move.value_or(white);
}

// Beside an Array tag, the FEN tag gives the array of this one game. It goes on a line above the
// moves, which so keep their places.
SolutionText moves_of(const PgnGame& game, const RawProblem& raw) {
    const PgnTag* fen = game.tag("fen");
    if (fen == nullptr || game.tag("array") == nullptr || raw.start) return game.moves;
    const Place place = game.moves.place;
    return {fmt::format("({})\n{}{}", trimmed(fen->text).substr(0, 8),
                        std::string(std::size_t(place.column - 1), ' '), game.moves.text),
            {place.line - 1, 1}};
}

StatedProblem stated_problem(const std::vector<PgnGame>& games, const PgnTag& diagram,
                             RawProblem& raw) {
    const bool is_proof_game =
        raw.stipulation && (raw.stipulation->goal == Stipulation::proof_game ||
                            raw.stipulation->goal == Stipulation::a_to_b);
    if (!is_proof_game || raw.diagram)
        throw InputError(
            "the Diagram tag needs the Stipulation of a proof game, and a FEN tag only for its "
            "start",
            diagram.place);
    read_position_tag(diagram, raw);
    for (const PgnGame& game : games) {
        const PgnTag* role = game.tag("role");
        if (role != nullptr && folded(role->text) != "cook")
            throw InputError(R"(the only role is "cook")", role->place);
        if (!game.moves.text.empty() || game.tag("role") != nullptr)
            (role != nullptr ? raw.intent.cooks : raw.intent.solutions)
                .push_back(moves_of(game, raw));
    }
    StatedProblem problem = finish(raw);
    for (const SolutionText& solution : problem.intent.solutions) read_solution(problem, solution);
    return problem;
}

bool state_one_problem(const PgnGame& one, const PgnGame& other) {
    if (one.error || other.error || one.tag("diagram") == nullptr) return false;
    const auto agree = [&](const char* name) {
        return std::ranges::equal(one.all(name), other.all(name), {}, &Word::text, &Word::text);
    };
    const bool any_array = one.tag("array") != nullptr && one.tag("array")->text == "any";
    return (any_array || agree("fen")) &&
           std::ranges::all_of(
               std::array{"diagram", "stipulation", "variant", "condition", "conditions", "array",
                          "option", "options", "startposition", "solutions", "verdict", "cook",
                          "id", "twin", "event", "title", "author", "source"},
               agree);
}

StatedProblem read_games(const std::vector<PgnGame>& games) {
    const PgnGame& game = games.front();
    if (game.error) throw InputError(*game.error);
    RawProblem raw{.label = label_in(game), .is_plain_fen = true};
    read_rule_tags(game, raw);
    const bool has_moves = !game.moves.text.empty();
    const PgnTag* stated = game.tag("diagram");
    if (const PgnTag* tag =
            game.tag(game.tag("startposition") != nullptr ? "startposition" : "fen"))
        read_fen_tag(*tag, has_moves || stated != nullptr, raw);
    for (const Word& title : game.titles) check_free_text(title, raw);
    check_comments(game.text, raw);
    if (stated != nullptr) return stated_problem(games, *stated, raw);
    for (const char* name : {"title", "event"})
        if (const PgnTag* tag = game.tag(name); tag != nullptr && !raw.stipulation)
            check_free_text(tag->word(), raw);
    if (has_moves && raw.diagram) raw.intent.solutions.push_back(moves_of(game, raw));
    if (raw.diagram) return finish(raw);

    if (!has_moves) throw InputError("the game has no moves", game.place);
    const bool is_stipulated = raw.stipulation.has_value();
    // A file that was cut short would otherwise be another problem.
    if (!is_stipulated && !game.has_result)
        throw InputError("the game does not end with a result such as *; is it whole?",
                         game.moves.place);
    if (!is_stipulated)
        raw.stipulation = {.goal = raw.start ? Stipulation::a_to_b : Stipulation::proof_game,
                           .exact = true,
                           .place = game.place};
    StatedProblem open = finish(raw);
    if (open.is_retractor()) throw InputError("a retractor needs a FEN tag", game.place);
    if (open.any_array) throw InputError("Chess960 needs the array in a FEN tag", game.place);
    if (open.is_forward()) throw InputError("forward play needs a FEN tag", game.place);
    open.intent.solutions.push_back(moves_of(game, raw));
    derive_diagram(open, !is_stipulated);
    return open;
}

}  // namespace

bool is_pgn_file(std::string_view text) {
    for (text = trimmed(text);
         text.starts_with(';') || text.starts_with('%') || text.starts_with('{');) {
        const std::size_t end = text.find(text.front() == '{' ? '}' : '\n');
        text = end == std::string_view::npos ? "" : trimmed(text.substr(end + 1));
    }
    Scanner scanner(text);
    if (starts_tag(text) || !titles_above_tags(scanner).empty()) return true;
    // Moves alone are PGN if they end in a result.
    return starts_solution(scanner) &&
           !result_at(text.substr(text.find_last_of(" \t\n") + 1)).empty();
}

void read_pgn_file(std::string_view text, EntryVisitor visit) {
    std::vector<Entry> entries;
    std::vector<PgnGame> games;  // of one problem
    const auto close = [&] {
        try {
            entries.emplace_back(read_games(games));
        } catch (const InputError& error) {
            entries.emplace_back(BadProblem{label_in(games.front()), error});
        }
        games.clear();
        hand_over(entries, visit);
    };
    for (PgnSplitter splitter(text); !splitter.done();) {
        PgnGame game = splitter.next();
        if (!games.empty() && !state_one_problem(games.front(), game)) close();
        games.push_back(std::move(game));
    }
    if (!games.empty()) close();
}

}  // namespace retroproof
