// Problems as magazines, mail, the PDB, Natch and Euclide have them: a diagram as a board or as
// lists of units, and around it lines of headings, terms and moves. A FEN alone is one too.
#include <algorithm>
#include <utility>

#include "notation/read/popeye_file.h"
#include "notation/read/printed_terms.h"
#include "notation/read/solution_text.h"

namespace retroproof {
namespace {

constexpr std::size_t most_text_lines = 10000;  // between two diagrams

struct TextLine {
    enum Role : std::uint8_t {
        prose,
        excess,     // beyond the limit
        rule,       // of dashes
        field,      // of a PDB record
        statement,  // in Popeye's language
        terms,
        stipulation,  // terms that have one
        length,       // a number under a board
        solution,
        board,
        lists
    };

    Word word;  // with the lines in which it goes on
    Role role = prose;
    bool opens_paragraph = false;

    bool is_diagram() const { return role >= board; }
};
using TextLines = std::vector<TextLine>;

// Dates and web addresses have slashes too, but not between ranks of eight.
bool is_board(std::string_view word) {
    const auto slashes = std::ranges::count(word, '/');
    if (slashes < 2 || word.find_first_of(":_!%") != std::string_view::npos ||
        word.starts_with("www") || std::ranges::none_of(word, is_letter))
        return false;
    const auto is_rank = [](std::string_view part) {
        int squares = 0;
        for (const char sign : part) squares += is_digit(sign) ? sign - '0' : 1;
        return squares == 8 || part == "16" || part == "24" || part == "32" || part == "40" ||
               part == "48";
    };
    return slashes >= 7 || 2 * std::ranges::count_if(split(word, '/'), is_rank) > slashes;
}

// With the further fields of a FEN. Of a bad one, only the line is taken.
void take_board(Scanner& scanner) {
    try {
        Scanner ahead = scanner;
        read_fen(ahead, [](const Word&) { return pawn; });
        scanner = ahead;
    } catch (const InputError&) {
        scanner.take_line();
    }
}

// Terms that cannot be read are prose, unless they have come as far as a stipulation.
TextLine::Role role_of_terms(const Word& line) {
    constexpr std::size_t longest_terms = 400;
    if (line.text.size() > longest_terms || comment_length(line.text) > 0) return TextLine::prose;
    RawProblem raw;
    PrintedCensus census;
    bool is_whole = false;
    try {
        is_whole = read_terms(line, raw, census).empty();
    } catch (const InputError&) {
        if (starts_stipulation(Scanner(line.text))) return TextLine::stipulation;
    }
    return raw.stipulation ? TextLine::stipulation : is_whole ? TextLine::terms : TextLine::prose;
}

// Straight under the stipulation, a few words are likely to be a condition, and so are more that
// speak of a side or a square. A credit has a year.
bool may_be_terms(std::string_view line) {
    if (comment_length(line) > 0) return false;
    bool tells = std::ranges::count(line, ' ') < 3 && std::ranges::none_of(line, is_digit);
    for (Scanner words(line, {1, 1}, Scanner::statements); !words.done(); words.take()) {
        std::string_view word = words.peek().text;
        word = word.substr(0, word.find_first_of(".)"));
        if (read_number(word).value_or(0) > 1800) return false;
        tells |= (word.size() >= 2 && word.size() <= 5 &&
                  is_square_list(word.substr(word.size() - 2))) ||
                 Scanner(words).take_phrase(
                     "white|black|neutral|royal|weiss|schwarz|blancs|noirs|castling|rochade|kings|"
                     "queens|"
                     "rooks|bishops|knights|pawns|capture|captures|promote|promotion");
    }
    return tells;
}

class LineSplitter {
public:
    explicit LineSplitter(std::string_view text) : scanner_(text) {}

    bool done() const { return scanner_.done(); }
    const Scanner& scanner() const { return scanner_; }

    void skip_to_board() {
        while (!done() && !is_board(scanner_.peek().text)) scanner_.take_line();
    }

    TextLine next() {
        const bool opens = scanner_.peek().place.line > last_line_ + 1;
        if (Scanner ahead = scanner_;
            ahead.take_phrase("fen|position|diagram|stellung") && is_board(ahead.peek().text))
            scanner_ = ahead;
        const Word first = scanner_.peek();
        last_role_ = take_line(opens);
        const Word word{scanner_.text_since(first), first.place, first.starts_line};
        last_line_ = first.place.line + int(std::ranges::count(word.text, '\n'));
        return {word, last_role_, opens};
    }

private:
    TextLine::Role take_line(bool opens) {
        const Word first = scanner_.peek();
        if (is_board(first.text)) return take_board(scanner_), TextLine::board;
        if (take_lists()) return TextLine::lists;
        if (starts_solution(scanner_)) return take_solution(scanner_), TextLine::solution;
        Scanner words = scanner_;
        const Word line = scanner_.take_line();
        // A line of a paragraph may happen to start with a word such as "option".
        const bool goes_on = last_role_ == TextLine::prose && !opens && is_lower(first.text[0]) &&
                             line.text.ends_with('.');
        if (is_keyword(first) && !goes_on) {
            words.take();
            if (words.take_phrase(words_for_solution)) take_further_moves(scanner_, line);
            return starts_stipulation(words) ? TextLine::stipulation : TextLine::statement;
        }
        if (folded(line.text).find_first_not_of("-=_*#~ \t") == std::string::npos)
            return TextLine::rule;
        if (line.text.find(':') < 16 &&
            words.take_phrase("keywords|genre|computer test|reprints|input|last update"))
            return TextLine::field;
        if (starts_stipulation(words) && !starts_stipulation(Scanner(line.text)) &&
            line.text.find(' ') != std::string_view::npos && !starts_solution(scanner_) &&
            scanner_.peek().place.line == first.place.line + 1 && !is_board(scanner_.peek().text))
            return scanner_.take_line(), TextLine::stipulation;  // it is wrapped
        const TextLine::Role role = role_of_terms(line);
        if (role != TextLine::prose) return role;
        words.take();
        if (is_digit(first.text[0]) && (last_role_ == TextLine::board ||
                                        (last_role_ >= TextLine::terms &&
                                         take_word_for_moves(words) && !words.more_on_line())))
            return TextLine::length;
        return first.starts_line ? TextLine::prose : TextLine::terms;
    }

    // Their commas separate words, which here they otherwise do not.
    bool take_lists() {
        const char first = scanner_.peek().text[0];
        if (first > 0 && !is_letter(first)) return false;
        Scanner lists = scanner_.in_mode(Scanner::statements);
        if (!take_unit_lists(lists)) return false;
        scanner_ = lists.in_mode(Scanner::plain);
        if (scanner_.more_on_line() &&
            scanner_.peek().text.find_first_not_of(",;.") == std::string::npos)
            scanner_.take();
        return true;
    }

    Scanner scanner_;
    int last_line_ = 0;
    TextLine::Role last_role_ = TextLine::rule;
};

bool has_role(const TextLines& lines, TextLine::Role role) {
    return std::ranges::count(lines, role, &TextLine::role) > 0;
}

// How many of the lines between two diagrams belong to the first. `gap` ends with the second.
std::size_t lines_of_first(const TextLines& gap, bool has_stipulation) {
    std::size_t last_paragraph = gap.size() - 1;
    while (last_paragraph > 0 && !gap[last_paragraph].opens_paragraph) --last_paragraph;
    std::size_t count = 0;
    for (std::size_t at = 0; at + 1 < gap.size() && gap[at].role != TextLine::rule; ++at) {
        const TextLine& line = gap[at];
        const bool is_next = at == count && (at < last_paragraph || !line.word.starts_line);
        const bool adjoins = is_next && !line.opens_paragraph;
        if (line.role == TextLine::stipulation && has_stipulation && !adjoins) break;
        const bool states = line.role == TextLine::stipulation || line.role == TextLine::length;
        has_stipulation |= states;
        // Headings, a rule or a stipulation start the next problem, so terms before them end this.
        const bool are_last_terms = line.role == TextLine::terms && at == count &&
                                    !(at == last_paragraph && line.opens_paragraph) &&
                                    !gap[at + 1].is_diagram();
        if (states || adjoins || are_last_terms || line.role == TextLine::solution ||
            (line.role == TextLine::field && at == count) ||
            (is_next && line.word.text.starts_with('(')))
            count = at + 1;
    }
    return count;
}

// The lines of one problem.
class TextProblem {
public:
    explicit TextProblem(const TextLines& lines)
        : lines_(lines),
          diagram_(std::ranges::find_if(lines, &TextLine::is_diagram)),
          is_two_line_(has_role(lines, TextLine::length)) {
        raw_.label.place = (diagram_ == lines.end() ? lines.front() : *diagram_).word.place;
    }

    void add_to(std::vector<Entry>& entries, const std::optional<InputError>& doubt) {
        try {
            for (auto line = lines_.begin(); line != lines_.end(); ++line)
                if (line->role == TextLine::statement && line < diagram_) read(line);
            if (diagram_ != lines_.end()) read(diagram_);
            for (auto line = lines_.begin(); line != lines_.end(); ++line)
                if (line != diagram_ && !(line->role == TextLine::statement && line < diagram_))
                    read(line);
            if (!raw_.stipulation) seek_stipulation();
            for (const Word& line : free_text_) check_free_text(line, raw_);
            if (is_fairy_ && raw_.conditions.empty())
                throw InputError("the record is of a fairy problem, but names no known condition",
                                 raw_.label.place);
            if (doubt) throw InputError(*doubt);
            if (const auto diagram = raw_.diagram ? raw_.diagram : finish(raw_).diagram)
                census_.check(diagram->board);
            add_entries(entries, raw_);
        } catch (const InputError& error) {
            entries.emplace_back(BadProblem{raw_.label, error});
        }
    }

private:
    using Line = TextLines::const_iterator;

    void read(Line line) {
        const Word& word = line->word;
        Scanner scanner(word.text, word.place);
        switch (line->role) {
            case TextLine::rule: return;
            case TextLine::excess:
                throw InputError(word.place, "the limit is {} title lines", most_text_lines);
            case TextLine::prose: return read_prose(line);
            case TextLine::field: return read_field_of_record(word);
            case TextLine::statement: return read_statements(word, raw_);
            case TextLine::length: return read_length(word);
            case TextLine::solution: return read_solution_lines(word, raw_.intent);
            case TextLine::lists: return read_unit_lists(word, raw_, census_);
            case TextLine::board:
                raw_.language =
                    language_of_board({word.text.substr(0, word.text.find(' ')), word.place});
                return raw_.set_diagram(scanner);
            default:
                if (is_keyword(scanner.peek())) return read_statements(word, raw_);
                if (line < diagram_ && is_heading(word)) return read_prose(line);
                read_all_terms(word);
        }
    }

    // Above a board, a town may be the source, and #2 the problem's number.
    bool is_heading(const Word& line) const {
        Scanner words(line.text);
        if (words.take_phrase(towns) && words.done()) return true;
        RawProblem raw;
        PrintedCensus census;
        try {
            return is_two_line_ &&
                   (!read_terms(line, raw, census).empty() ||
                    (raw.stipulation && raw.stipulation->goal != Stipulation::proof_game));
        } catch (const InputError&) {
            return is_two_line_;
        }
    }

    void read_all_terms(const Word& line) {
        const Word stop = read_terms(line, raw_, census_);
        if (stop.empty()) return;
        check_free_text(stop, raw_);
        throw InputError(stop.place, "{} is not understood as a unit, a stipulation or a condition",
                         quoted_word(stop.text));
    }

    // A whole number counts plies, unless a word says otherwise.
    void read_length(const Word& line) {
        Scanner scanner(line.text, line.place, Scanner::statements);
        const Word number = scanner.take();
        const bool is_moves = !take_word_for_plies(scanner) &&
                              (take_word_for_moves(scanner) || !read_number(number.text));
        const int plies = is_moves ? read_moves(number) : read_plies(number);
        if (raw_.stipulation && raw_.stipulation->plies != plies)
            throw InputError(number.place, "this does not agree with the stipulation in line {}",
                             raw_.stipulation->place.line);
        raw_.stipulation = {.plies = plies, .exact = true, .place = number.place};
        if (!scanner.done()) read_all_terms(scanner.take_line());
    }

    void read_field_of_record(const Word& line) {
        if (line.text.starts_with("Keywords")) free_text_.push_back(line);
        is_fairy_ |=
            line.text.starts_with("Genre") && line.text.find("Fairies") != std::string::npos;
    }

    void read_prose(Line line) {
        const Word& word = line->word;
        free_text_.push_back(word);
        const bool is_below = line > diagram_ && raw_.stipulation;
        if (word.text.size() > 2 && word.text[1] == ')' && word.text[0] == 'b' &&
            (is_below || !is_two_line_))
            throw InputError("a twin must be stated in Popeye's language, with Twin", word.place);
        if (!is_below && raw_.intent.solutions.empty()) return add_heading(word);
        if (!line->opens_paragraph && raw_.intent.solutions.empty() &&
            std::prev(line)->role >= TextLine::terms && may_be_terms(word.text)) {
            check_free_text(word, raw_);
            throw InputError(word.place,
                             "{} is not understood as a condition; a heading stands above the "
                             "diagram, and a note after an empty line",
                             quoted_word(word.text));
        }
    }

    void add_heading(const Word& line) {
        raw_.label.headings.emplace_back(line.text);
        const std::string_view last = line.text.substr(line.text.rfind(' ') + 1);
        if (!is_two_line_ && last.size() == 8 && last[0] == 'P' && read_number(last.substr(1)))
            raw_.label.id = last;
    }

    // As in "Tibor Orban 1976, PG 4.0".
    void seek_stipulation() {
        for (const Word& line : free_text_)
            for (Scanner words(line.text, line.place); !words.done(); words.take()) {
                const Word rest = Scanner(words).take_line();
                if (rest.text.size() < 100 && role_of_terms(rest) == TextLine::stipulation)
                    return read_all_terms(rest);
                if (rest.text.size() > 400) break;
            }
    }

    const TextLines& lines_;
    Line diagram_;
    bool is_two_line_;
    bool is_fairy_ = false;
    RawProblem raw_{.is_plain_fen = true};
    PrintedCensus census_;
    std::vector<Word> free_text_;
};

// Up to and with the next diagram.
TextLines take_lines(LineSplitter& splitter) {
    TextLines lines;
    while (!splitter.done() && (lines.empty() || !lines.back().is_diagram())) {
        lines.push_back(splitter.next());
        if (lines.size() <= most_text_lines || lines.back().is_diagram()) continue;
        lines.back().role = TextLine::excess;
        splitter.skip_to_board();
        if (!splitter.done()) lines.push_back(splitter.next());
    }
    return lines;
}

}  // namespace

// The first diagram tells. Without one, it takes a stipulation or a solution, and no keyword.
bool is_free_text(std::string_view text) {
    bool has_play = false;
    bool has_keyword = false;
    LineSplitter splitter(text);
    for (std::size_t lines = 0; lines <= most_text_lines && !splitter.done(); ++lines) {
        Scanner words = splitter.scanner();
        const bool is_text = comment_length(words.peek().text) > 0 ||
                             Scanner(words).take_phrase("remark|rem|bemerkung|remarque|title");
        has_keyword |= is_keyword(words.peek());
        for (bool more = !is_text; more; more = words.more_on_line()) {
            if (starts_diagram_statement(words)) return false;
            words.take();
        }
        const TextLine line = splitter.next();
        if (line.is_diagram()) return true;
        has_play |= line.role == TextLine::solution || line.role == TextLine::stipulation;
    }
    return (has_play || !splitter.done()) && !has_keyword;
}

void read_free_text(std::string_view text, EntryVisitor visit) {
    std::vector<Entry> entries;
    LineSplitter splitter(text);
    std::optional<InputError> doubt;
    for (TextLines lines = take_lines(splitter); !lines.empty(); hand_over(entries, visit)) {
        TextLines gap = take_lines(splitter);
        const bool has_next = !gap.empty() && gap.back().is_diagram();
        const auto end =
            gap.begin() +
            std::ptrdiff_t(has_next ? lines_of_first(gap, has_role(lines, TextLine::stipulation))
                                    : gap.size());
        const std::optional<InputError> earlier = std::exchange(doubt, {});
        if (has_next && end->role == TextLine::terms && end[1].is_diagram() &&
            end->opens_paragraph == end[1].opens_paragraph)
            doubt = InputError(end->word.place,
                               "{} may belong to the problem above or to the one below; let one "
                               "empty line part the problems",
                               quoted_word(end->word.text));
        lines.insert(lines.end(), gap.begin(), end);
        TextProblem(lines).add_to(entries, earlier ? earlier : doubt);
        lines.assign(end, gap.end());
    }
}

}  // namespace retroproof
