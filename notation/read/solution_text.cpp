#include "notation/read/solution_text.h"

#include <utf8.h>

#include <algorithm>
#include "notation/write/form_text.h"

namespace retroproof {
namespace {

// It names a square, but not as a board or a list of units does.
bool looks_like_move(std::string_view word) {
    const std::string text = from_russian(word.substr(0, 40));
    if (folded(text).starts_with("0-0") || folded(text).starts_with("o-o")) return true;
    if (std::ranges::count(text, '/') > 1 || text.starts_with("dia")) return false;
    for (std::size_t at = 0; at < std::min<std::size_t>(text.size(), 8); ++at)
        if (is_lower(text[at]) && is_square_list(text.substr(at))) return true;
    return false;
}

// The digits before the first move, if a full stop or a bracket follows them.
std::string_view move_number_in(std::string_view word) {
    const std::size_t end = word.find_first_not_of("0123456789");
    const bool is_marked = end != std::string_view::npos && (word[end] == '.' || word[end] == ')' ||
                                                             word.substr(end).starts_with("…"));
    return is_marked ? word.substr(0, end) : "";
}

bool starts_at_move_one(Scanner scanner) {
    const std::string_view first = scanner.peek().text;
    if (first == "R:" || (first.size() == 10 && first[0] == '(' && first[9] == ')')) scanner.take();
    return move_number_in(scanner.peek().text) == "1" && starts_with_move(scanner);
}

// Such as "Solution:", which the first move may follow without a space.
bool take_label(Scanner& scanner) {
    const std::string_view word = scanner.peek().text;
    const std::size_t colon = std::min(word.find(':'), word.size());
    const auto is = [&](std::string_view words) {
        return Scanner(word.substr(0, colon)).take_phrase(words);
    };
    if (!is(words_for_solution) && !is(words_for_solutions) && !is(words_for_cook)) return false;
    scanner.take_part(std::min(colon + 1, word.size()));
    if (scanner.peek().text == ":") scanner.take();
    return true;
}

// Russian has letters of its own, and no Latin one for an officer.
bool is_russian(std::string_view text) {
    bool has_cyrillic = false;
    for (Scanner words(text); !words.done();) {
        const std::string_view word = words.take().text;
        if (!looks_like_move(word)) continue;
        if (word.find_first_of("QRBSNDTLF") != std::string_view::npos) return false;
        for (const std::string_view letter : {"К", "Ф", "Л", "С"})
            has_cyrillic |= word.find(letter) != std::string_view::npos;
    }
    return has_cyrillic;
}

}  // namespace

bool starts_with_move(Scanner scanner) {
    for (int words = 0; words < 3 && !scanner.done(); ++words) {
        std::string_view word = scanner.take().text;
        word.remove_prefix(move_number_in(word).size());
        while (word.starts_with('.') || word.starts_with(')')) word.remove_prefix(1);
        if (word.starts_with("…")) word.remove_prefix(3);
        if (!word.empty()) return looks_like_move(word);
    }
    return false;
}

bool starts_solution(Scanner scanner) {
    if (!scanner.peek().starts_line) return false;
    return (take_label(scanner) && starts_with_move(scanner)) || starts_at_move_one(scanner);
}

Word take_further_moves(Scanner& scanner, const Word& line) {
    // After a word such as "Solution:", they may start in the next line.
    bool has_moves = std::ranges::any_of(line.text, is_digit);
    std::ptrdiff_t depth = 0;
    const auto brackets = [](std::string_view text) {
        const auto count = [&](char sign) { return std::ranges::count(text, sign); };
        return count('(') + count('[') + count('{') - count(')') - count(']') - count('}');
    };
    Word last = line;
    for (; !scanner.done(); has_moves = true) {
        depth = std::max<std::ptrdiff_t>(depth + brackets(last.text), 0);
        const bool adjoins = scanner.peek().place.line == last.place.line + 1;
        const bool is_numbered = !move_number_in(scanner.peek().text).empty();
        const bool has_more = starts_with_move(scanner) && (adjoins || is_numbered) &&
                              !(has_moves && starts_at_move_one(scanner));
        if (!has_more && !(adjoins && (depth > 0 || scanner.peek().text.starts_with('[')))) break;
        last = scanner.take_line();
    }
    return {{line.text.data(), std::size_t(last.text.data() - line.text.data()) + last.text.size()},
            line.place};
}

Word take_solution(Scanner& scanner) {
    const Word line = scanner.take_line();
    return take_further_moves(scanner, line);
}

void read_solution_lines(const Word& lines, Intent& intent) {
    Scanner scanner(lines.text, lines.place);
    const bool is_cook =
        Scanner(lines.text.substr(0, lines.text.find(':'))).take_phrase(words_for_cook);
    take_label(scanner);
    const Word first = scanner.expect("a move");
    const std::string moves(first.text.data(), lines.text.data() + lines.text.size());
    (is_cook ? intent.cooks : intent.solutions).push_back({moves, first.place});
}

std::string from_russian(std::string_view text) {
    // K and C are often typed for the letters that look so.
    constexpr std::u32string_view russian = U"КKФЛСCпасех";
    constexpr std::string_view english = "SSQRBBPacex";
    std::string latin;
    while (!text.empty()) {
        const char32_t code = take_character(text);
        const std::size_t at = russian.find(code);
        if (at < 2 && (text.starts_with("р") || text.starts_with('p'))) {
            take_character(text);
            latin += " K";
        } else if (at != std::u32string_view::npos) {
            latin += english[at];
        } else {
            utf8::append(code, latin);
        }
    }
    return latin;
}

PrintedLine read_in_any_letters(const StatedProblem& stated, const SolutionText& solution) {
    const auto read = [&](const SolutionText& text, Language language) {
        return read_printed(
            text, {language, &stated.rules.walks()},
            {stated.is_retractor(), stated.rules.has_two_boards(),
             std::ranges::count(stated.rules.conditions(), "HostageChess", &Condition::name) > 0});
    };
    if (is_russian(solution.text))
        return read({from_russian(solution.text), solution.place}, Language::english);
    std::optional<PrintedLine> dutch;
    try {
        if (stated.language != Language::dutch && solution.text.find('P') != std::string::npos)
            dutch = read(solution, Language::dutch);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it fails again below
    }
    const auto is_lettered = [](const PrintedMove& move) { return move.text.starts_with('P'); };
    const auto is_knight = [&](const PrintedMove& move) {
        return is_lettered(move) && move.unit.kind == knight;
    };
    if (!dutch || std::ranges::none_of(dutch->moves, is_knight))
        return read(solution, stated.language);
    PrintedLine usual;
    try {
        usual = read(solution, stated.language);
    } catch (const InputError&) {
        return *dutch;
    }
    // Who gives one pawn its letter gives it to all.
    const bool has_bare_pawn = std::ranges::any_of(
        usual.moves, [](const PrintedMove& move) { return move.unit.empty() && !move.castling; });
    if (!stated.is_game()) return usual;
    const Problem terms = terms_of(stated);
    const Replay as_pawns = replay(terms, usual);
    const Replay as_knights = replay(terms, *dutch);
    if (as_pawns.valid != as_knights.valid) return as_pawns.valid == true ? usual : *dutch;
    if (as_pawns.valid == true && !has_bare_pawn && !stated.diagram)
        throw InputError("P may be a pawn or a Dutch knight here; leave it out, or write S",
                         std::ranges::find_if(usual.moves, is_lettered)->place);
    return has_bare_pawn && as_knights.ply >= as_pawns.ply ? *dutch : usual;
}

void check_move_numbers(const StatedProblem& stated, const SolutionText& solution,
                        const PrintedLine& printed) {
    // A number stands for two plies, perhaps after one of Black's, or else for one.
    std::array<std::optional<std::int64_t>, 3> firsts;
    if (!stated.start) firsts.fill(1);
    std::array<bool, 3> fits{true, stated.start.has_value(), true};
    Scanner words(solution.text, solution.place);
    std::string_view number;
    for (std::size_t ply = 0; ply < printed.game_plies.value_or(printed.moves.size()); ++ply) {
        const Place place = printed.moves[ply].place;
        for (number = {}; !words.done() && !place.precedes(words.peek().place);) {
            const Word word = words.take();
            if (!move_number_in(word.text).empty())
                number = move_number_in(word.text);
            else if (word.place != place && !word.text.starts_with('.'))
                number = {};
        }
        if (!read_number(number)) continue;
        const std::array<std::size_t, 3> passed{ply / 2, (ply + 1) / 2, ply};
        for (std::size_t way = 0; way < fits.size(); ++way) {
            const auto first = std::int64_t(read_number(number).value() - passed[way]);
            fits[way] &= firsts[way].value_or(first) == first;
            firsts[way] = first;
        }
        if (std::ranges::count(fits, true) == 0)
            throw InputError(place, "move {} comes after {} moves; is a move or a line missing?",
                             number, write_moves(int(ply)));
    }
}

void derive_diagram(StatedProblem& problem, bool lacks_length) {
    const SolutionText& solution = problem.intent.solutions.front();
    const Game game = read_game(problem, solution);
    const int plies = length_of(problem.rules, game);
    if (plies > most_plies && !game.is_series)
        throw InputError(solution.place, "the game is longer than the limit of {} plies",
                         most_plies);
    if (!lacks_length && plies != problem.stipulation->plies)
        throw InputError(solution.place, "the game has {}, and the stipulation asks for {}",
                         write_length(problem.stipulation->series, plies),
                         game.is_series ? std::to_string(problem.stipulation->plies)
                                        : write_moves(problem.stipulation->plies));
    const Position end = positions_of(problem.rules.with_array(game.array), game).value().back();
    if (!problem.stipulation) problem.stipulation = {.exact = true, .place = solution.place};
    problem.stipulation->plies = plies;
    Position& board = problem.diagram.emplace(Fen{.place = solution.place}).board;
    for (const Square square : end.occupied()) board.put(square, end.at(square));
    board.transfer(end.mirrored());
    problem.rules = problem.rules.ending_in(end);
}

}  // namespace retroproof
