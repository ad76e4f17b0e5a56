// Files in Popeye's language.
#include <algorithm>
#include <utility>

#include "notation/read/popeye_file.h"
#include "notation/read/raw_problem.h"
#include "notation/read/solution_text.h"
#include "notation/text.h"

namespace retroproof {
namespace {

enum class Command : std::uint8_t {
    begin,
    end,
    next,
    twin,
    zero,
    heading,
    author,
    origin,
    remark,
    protocol,
    latex,
    latex_pieces,
    stipulation,
    condition,
    option,
    pieces,
    fairy_piece,
    forsyth,
    game_array,
    array,
    retractor,
    unsupported
};

struct CommandWord {
    std::string_view keyword;
    Command command;
};

constexpr auto command_words = std::to_array<CommandWord>({
    {"BeginProblem/DebutProbleme/AnfangProblem", Command::begin},
    {"EndProblem/FinProbleme/EndeProblem", Command::end},
    {"NextProblem/ASuivre/WeiteresProblem", Command::next},
    {"Twin/Jumeau/Zwilling", Command::twin},
    {"Zeroposition//NullStellung", Command::zero},
    {"Title/Titre/Titel", Command::heading},
    {"Author/Auteur/Autor", Command::author},
    {"Origin/Source/Quelle", Command::origin},
    {"Award/Prix/Auszeichnung", Command::heading},
    {"Remark/Remarque/Bemerkung", Command::remark},
    {"Protocol//Protokoll", Command::protocol},
    {"LaTeX", Command::latex},
    {"LaTeXPieces/PiecesLaTeX/LaTeXSteine", Command::latex_pieces},
    {"Stipulation/Enonce/Forderung", Command::stipulation},
    {"Condition//Bedingung", Command::condition},
    {"Option", Command::option},
    {"Pieces//Steine", Command::pieces},
    {"Forsyth", Command::forsyth},
    {"FairyPiece", Command::fairy_piece},
    {"InitialGameArray/PositionInitialePartie/PartieAnfangsStellung", Command::game_array},
    {"Array", Command::array},
    {"SStipulation/SEnonce/SForderung", Command::unsupported},
    {"Retractor", Command::retractor},
});

const Vocabulary& commands() {
    static const Vocabulary vocabulary(command_words);
    return vocabulary;
}

std::optional<Command> command_of(const Word& word, Language language) {
    const Matches found = commands().match(word.text, language);
    if (!found.unique()) return {};
    return command_words[found.rows.front()].command;
}

// In the first language that spells it out, or that it abbreviates by at least so many letters.
std::optional<std::pair<Command, Language>> plain_command(const Word& word, std::size_t letters) {
    for (const Language language : languages)
        if (const std::optional<Command> command = command_of(word, language);
            command && (word.text.size() >= letters || commands().match(word.text, language).whole))
            return {{*command, language}};
    return {};
}

bool takes_line(std::optional<Command> command) {
    return command == Command::heading || command == Command::author ||
           command == Command::origin || command == Command::remark || command == Command::latex;
}
bool ends_problem(std::optional<Command> command) {
    return command == Command::end || command == Command::next || command == Command::begin;
}
bool ends_twin(std::optional<Command> command) {
    return ends_problem(command) || command == Command::twin || command == Command::zero;
}

std::string twin_name(std::size_t index) {
    const char last = char('a' + index % 26);
    return index < 26 ? std::string{last} : std::string{char('a' + index / 26 - 1), last};
}

// One attempt to read a problem, up to its first twin, in one language.
struct Opening {
    Scanner scanner;
    RawProblem raw;
    std::optional<InputError> error;  // with unread terms in `raw`, the rest has been read
    std::vector<Statement> statements;
};

Statement::Topic topic_of(std::optional<Command> command) {
    if (command == Command::forsyth) return Statement::forsyth;
    if (command == Command::pieces || command == Command::game_array) return Statement::pieces;
    if (command == Command::condition) return Statement::conditions;
    if (command == Command::array) return Statement::array;
    return command == Command::stipulation ? Statement::stipulation : Statement::other;
}

void set_stipulation(Scanner& scanner, RawProblem& raw) {
    if (raw.stipulation) return read_further_stipulation(scanner, raw);
    raw.stipulation = read_stipulation(scanner);
    if (raw.stipulation->goal == Stipulation::a_to_b) raw.start.swap(raw.diagram);
}

// Each has a line: its code, the code to print, and its name.
void skip_latex_pieces(Scanner& scanner) {
    while (!scanner.done() && scanner.peek().text.size() < 3) scanner.take_line();
}

// Those that the scanner leaves, since only their words tell them from a part of the problem.
bool take_comment_line(Scanner& scanner) {
    const Word first = scanner.peek();
    if (!first.starts_line || (first.text[0] != '#' && first.text[0] != ';')) return false;
    const Word line = scanner.take_line();
    if (first.text[0] == ';' && is_keyword(Scanner(line.text.substr(1)).peek()))
        throw InputError("Popeye reads on after a semicolon; start a comment with # or Remark",
                         first.place);
    return true;
}

// The moves of a solution may go on in the lines below.
Word take_remark(Scanner& scanner) {
    const Word line = scanner.rest_of_line();
    Scanner words(line.text.substr(0, line.text.find(':')));
    if (!words.take_phrase(words_for_solution) && !words.take_phrase(words_for_cook)) return line;
    return take_further_moves(scanner, line);
}

void read_command(Scanner& scanner, RawProblem& raw) {
    if (starts_solution(scanner)) return read_solution_lines(take_solution(scanner), raw.intent);
    const auto keywords = [&](const Word& next) {
        return commands().match(next.text, raw.language);
    };
    if (keywords(scanner.peek()).empty() && starts_condition(scanner))
        return read_conditions(scanner, raw, keywords);
    if (take_comment_line(scanner)) return;
    const Word word = scanner.take();
    const CommandWord& row = command_words[commands().find(word, raw.language, "keyword")];
    const Statement::Topic topic = topic_of(row.command);
    const bool is_credit = row.command == Command::author || row.command == Command::origin;
    if ((raw.is_closed && (topic == Statement::pieces || topic == Statement::forsyth)) ||
        (is_credit && raw.stage_has_credit) ||
        (topic == Statement::conditions && raw.stage_has_conditions))
        throw InputError(
            word.place,
            "{} stands both before and after a second stipulation; is NextProblem missing?",
            quoted_word(word.text));
    raw.has_late_credit |= is_credit && raw.stipulation && raw.diagram;
    switch (row.command) {
        case Command::heading: raw.label.headings.emplace_back(scanner.rest_of_line().text); break;
        case Command::author: raw.label.add_author(scanner.rest_of_line().text); break;
        case Command::origin: raw.label.add_source(scanner.rest_of_line().text); break;
        case Command::remark: read_remark(take_remark(scanner), raw); break;
        case Command::protocol: scanner.expect("a file name"); break;
        case Command::latex: scanner.rest_of_line(); [[fallthrough]];
        case Command::latex_pieces: skip_latex_pieces(scanner); break;
        case Command::stipulation:
            if (raw.stipulation) return set_stipulation(scanner, raw);
            return read_or_keep(scanner, raw, UnreadTerm::stipulation, keywords,
                                [&] { set_stipulation(scanner, raw); });
        case Command::condition:
            return read_or_keep(scanner, raw, UnreadTerm::conditions, keywords,
                                [&] { read_conditions(scanner, raw, keywords); });
        case Command::option:
            return read_or_keep(scanner, raw, UnreadTerm::options, keywords,
                                [&] { read_options(scanner, raw, keywords); });
        case Command::pieces: read_pieces(scanner, raw, false); break;
        case Command::fairy_piece: read_fairy_piece(scanner, raw); break;
        case Command::forsyth: raw.set_diagram(scanner, true); break;
        case Command::game_array:
            raw.board(word.place) = raw.array.value_or(Array()).position();
            break;
        case Command::array: raw.set_array(scanner.expect("an array")); break;
        case Command::retractor:
            raw.retractor.type = read_retractor_type(scanner.expect("a type of retractor"));
            raw.retractor.place = word.place;
            break;
        default:
            throw InputError(word.place, "{} is not supported",
                             spelling_of(row.keyword, raw.language));
    }
}

Opening try_opening(const Scanner& from, Language language) {
    Opening opening{from, {.label = {.place = from.peek().place}, .language = language}};
    Scanner& scanner = opening.scanner;
    try {
        if (command_of(scanner.peek(), language) == Command::begin)
            opening.statements.push_back({Statement::other, scanner.take().text});
        while (!scanner.done()) {
            const Word first = scanner.peek();
            const std::optional<Command> command = command_of(first, language);
            if (ends_twin(command)) break;
            read_command(scanner, opening.raw);
            opening.statements.push_back({topic_of(command), scanner.text_since(first)});
        }
    } catch (const InputError& error) {
        opening.error = opening.raw.first_fault(error);
        opening.raw.unread.clear();
    }
    if (!opening.raw.unread.empty()) opening.error = opening.raw.unread.front().cause;
    return opening;
}

// The language is the first in which the problem reads, or else the one that gets furthest.
Opening read_opening(const Scanner& from, Language usual) {
    Opening best = try_opening(from, usual);
    for (const Language language : languages) {
        if (!best.error) break;
        if (language == usual) continue;
        Opening other = try_opening(from, language);
        // A word that merely abbreviates another language's end of a problem proves nothing.
        if (other.error
                ? best.error->place().precedes(other.error->place())
                : best.error->place().precedes(other.scanner.peek().place) || other.scanner.done())
            best = std::move(other);
    }
    return best;
}

// Is the line that comes next free text? A keyword that is misspelt is not.
bool is_title(const Scanner& scanner, Language usual) {
    const Word first = scanner.peek();
    const auto command = plain_command(first, 3);
    if (!first.starts_line || starts_solution(scanner) || first.text[0] == ';' ||
        (command && command->first != Command::game_array))
        return false;
    if (plain_command(first, 1)) {
        Scanner line = scanner;
        const Opening opening =
            read_opening(Scanner(line.take_line().text, first.place, Scanner::statements), usual);
        if (!opening.error && !opening.statements.empty()) return false;
    }
    return first.text.size() < 5 ||
           suggestion(first.text, {"Stipulation", "Forderung", "Forsyth", "Condition", "Bedingung",
                                   "Option", "Remark", "Bemerkung"})
               .empty();
}

// If nothing else follows, they are left to be refused.
std::vector<Word> take_titles(Scanner& scanner, Language usual) {
    constexpr std::size_t most_titles = 10000;
    std::vector<Word> titles;
    Scanner ahead = scanner;
    while (titles.size() < most_titles && !ahead.done() && is_title(ahead, usual))
        titles.push_back(ahead.take_line());
    if (ahead.done()) return {};
    scanner = ahead;
    return titles;
}

// A mail may close with some lines of prose after an empty one.
std::string_view without_closing_lines(std::string_view text) {
    constexpr std::size_t longest_closing = 2000;
    std::string_view kept = text;
    for (std::size_t gap = trimmed(text).empty() ? 0 : text.find_last_not_of(" \t\n");
         gap > 0 && (gap = text.rfind('\n', gap - 1)) != std::string_view::npos &&
         text.size() - gap < longest_closing;) {
        Scanner words(text.substr(gap));
        const Scanner at_line = words;
        const Word line = words.take_line();
        if (!is_title(at_line, Language::english) || names_option(at_line.peek().text) ||
            std::ranges::any_of(line.text, is_digit))
            break;
        try {
            check_free_text(line, {});
        } catch (const InputError&) {
            break;
        }
        if (line.place.line > 2 && line.text.find_first_of(" ,-") != std::string_view::npos)
            kept = text.substr(0, gap);
    }
    return trimmed(kept).empty() ? text : kept;
}

class FileReader {
public:
    explicit FileReader(std::string_view text)
        : scanner_(text, {1, 1}, Scanner::statements), passed_{text, {1, 1}} {}

    void read(EntryVisitor visit) {
        while (!scanner_.done()) {
            read_problem();
            const std::optional<Command> closing = next_command();
            if (closing != Command::begin) scanner_.take();
            if (closing == Command::next && next_command() == Command::end) scanner_.take();
            if (closing == Command::end) pass_trailing_text();
            hand_over(entries_, visit);
        }
    }

private:
    std::optional<Command> next_command() const { return command_of(scanner_.peek(), language_); }

    // Since the last call, with the comments that the scanner has passed over.
    Word take_passed_text() {
        const Word next = scanner_.peek();
        const char* start = passed_.text.data();
        return {{start, std::size_t(next.text.data() - start)}, std::exchange(passed_, next).place};
    }

    // After a fault, only a keyword of some length is trusted to start the next part.
    void skip_until(bool (*stops)(std::optional<Command>)) {
        // In German, "wei" before a unit is White and not the next problem.
        const auto is_trusted = [&] {
            Scanner ahead = scanner_;
            const std::size_t letters = ahead.take().text.size();
            return letters > 3 || (letters == 3 && !starts_with_move(ahead));
        };
        while (!scanner_.done() && !(stops(next_command()) && is_trusted())) {
            const bool is_text = scanner_.peek().starts_line && takes_line(next_command());
            scanner_.take();
            if (is_text) scanner_.rest_of_line();
        }
        take_passed_text();
    }

    void read_problem() {
        const std::vector<Word> titles = take_titles(scanner_, language_);
        Opening opening = read_opening(scanner_, language_);
        RawProblem& base = opening.raw;
        scanner_ = opening.scanner;
        language_ = base.language;
        const auto headings =
            mapped(titles, [](const Word& line) { return std::string(line.text); });
        base.label.headings.insert(base.label.headings.begin(), headings.begin(), headings.end());
        try {
            for (const Word& title : titles) check_free_text(title, base);
            check_comments(take_passed_text(), base);
        } catch (const InputError& error) {
            if (!opening.error) opening.error = error;
        }
        if (opening.error && base.unread.empty()) {
            entries_.emplace_back(BadProblem{base.label, *opening.error});
            return skip_until(ends_problem);
        }
        const bool zero = next_command() == Command::zero;
        if (next_command() == Command::twin) base.label.twin = twin_name(0);
        if (!zero) add_entries(entries_, base);
        read_twins(base, zero ? 0 : 1);
    }

    void read_twins(RawProblem& base, std::size_t index) {
        std::optional<RawProblem> previous = base;
        for (; !scanner_.done() && !ends_problem(next_command()); ++index) {
            Label label = base.label;
            label.place = scanner_.peek().place;
            if (const auto cause = refusal_of_twins(label, index + 1)) {
                entries_.emplace_back(BadProblem{label, InputError(*cause, label.place)});
                return skip_until(ends_problem);
            }
            label.twin = twin_name(index);
            // The intended play, the cooks and the verdict are those of one position.
            if (index > 0) base.intent = {.count = base.intent.count};
            try {
                previous = read_twin(base, previous, label, index == 0);
                add_entries(entries_, *previous);
            } catch (const InputError& error) {
                previous.reset();
                entries_.emplace_back(BadProblem{label, error});
                skip_until(ends_twin);
            }
        }
    }

    RawProblem read_twin(const RawProblem& base, const std::optional<RawProblem>& previous,
                         const Label& label, bool is_first) {
        const bool misplaced = next_command() == Command::zero && !is_first;
        scanner_.take();
        if (misplaced) throw InputError("Zeroposition must come before every Twin", label.place);
        const Word first = scanner_.peek();
        const bool continued = read_continued(scanner_, language_);
        if (continued && !previous)
            throw InputError("this twin continues one that could not be read", first.place);
        RawProblem raw = continued ? *previous : base;
        raw.label = label;
        raw.intent = base.intent;
        raw.stage_has_credit = raw.stage_has_conditions = false;

        const auto keywords = [&](const Word& next) {
            const Matches changes = match_change(next, language_);
            return changes.empty() ? commands().match(next.text, language_) : changes;
        };
        read_change(scanner_, raw, keywords);
        std::string_view change = scanner_.text_since(first);
        while (!scanner_.done()) {
            if (change_comes_next()) {
                read_change(scanner_, raw, keywords);
                change = scanner_.text_since(first);
            } else if (ends_twin(next_command())) {
                break;
            } else {
                read_command(scanner_, raw);
            }
        }
        raw.label.change = change;
        check_comments(take_passed_text(), raw);
        return raw;
    }

    // "rem" is Remove before a square, and Remark otherwise.
    bool change_comes_next() const {
        Scanner ahead = scanner_;
        const Word word = ahead.take();
        if (match_change(word, language_).empty())
            return !next_command() && !starts_solution(scanner_) && word.text[0] != '#';
        return next_command() != Command::remark || is_square_list(ahead.peek().text) ||
               ahead.peek().text.size() == 1;
    }

    // Prose may follow the end, and is the heading of a problem that begins after it.
    void pass_trailing_text() {
        Scanner ahead = scanner_;
        while (!ahead.done() && is_title(ahead, language_) && !starts_condition(ahead))
            ahead.take_line();
        const auto command = plain_command(ahead.peek(), 1);
        if (command && command->first == Command::begin) return;
        scanner_ = ahead;
        if (scanner_.done()) return;
        const Word word = scanner_.take();
        entries_.emplace_back(
            BadProblem{{.place = word.place},
                       InputError(word.place,
                                  "{} follows the end of the problem; use NextProblem between "
                                  "problems, and Remark before a note",
                                  quoted_word(word.text))});
        skip_until([](std::optional<Command> next) { return next == Command::begin; });
    }

    Scanner scanner_;
    Word passed_;  // where the text begins whose comments have not been looked at
    Language language_ = Language::english;
    std::vector<Entry> entries_;
};

}  // namespace

void read_popeye_file(std::string_view text, EntryVisitor visit) {
    FileReader(without_closing_lines(text)).read(visit);
}

PopeyeProblem read_popeye_problem(std::string_view text, Place start) {
    Scanner scanner(text, {1, 1}, Scanner::statements);
    while (!scanner.done() && scanner.peek().place.precedes(start)) scanner.take();
    take_titles(scanner, Language::english);
    Opening opening = read_opening(scanner, Language::english);
    if (opening.error) throw InputError(*opening.error);
    return {std::move(opening.raw), std::move(opening.statements)};
}

bool is_keyword(const Word& word) {
    const auto short_one = plain_command(word, 4);
    if (short_one &&
        (short_one->first == Command::stipulation || short_one->first == Command::condition))
        return true;
    return plain_command(word, SIZE_MAX) && folded(word.text) != "prix";
}

bool starts_diagram_statement(Scanner scanner) {
    const Word word = scanner.take();
    return std::ranges::any_of(languages, [&](Language language) {
        const std::optional<Command> command = command_of(word, language);
        const std::string next = command ? folded(scanner.peek().text) : "";
        if (command == Command::forsyth) return next.find('/') != std::string::npos;
        if (command != Command::pieces)
            return command == Command::game_array && word.text.size() > 8;
        return std::ranges::any_of(
            std::array{"White/Blanc/Weiss", "Black/Noir/Schwarz", "Neutral/Neutre"},
            [&](const char* side) {
                return fit_of(next.substr(0, next.find(':')), spelling_of(side, language)) !=
                       Fit::none;
            });
    });
}

void read_statements(const Word& line, RawProblem& raw) {
    Scanner scanner(line.text, line.place, Scanner::statements);
    const auto [command, language] = plain_command(scanner.peek(), 4).value();
    if (ends_twin(command) || topic_of(command) == Statement::pieces || command == Command::forsyth)
        throw InputError(line.place,
                         "{} needs a problem in Popeye's language, with Forsyth or Pieces before "
                         "its diagram",
                         quoted_word(scanner.peek().text));
    const Language letters = std::exchange(raw.language, language);
    while (!scanner.done()) read_command(scanner, raw);
    raw.language = letters;
}

}  // namespace retroproof
