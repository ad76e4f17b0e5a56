#include "notation/stipulation.h"

#include <algorithm>
#include <utility>

#include "notation/language.h"
#include "notation/text.h"
#include "proofgames/problem.h"
#include "retro/retractors/problem.h"

namespace retroproof {
namespace {

using forward::Demand;

struct SeriesKind {
    std::string_view prefix;
    bool parries = false;
    bool anti_parries = false;
    bool answers_help = false;
};
constexpr auto series_kinds = std::to_array<SeriesKind>({
    {"ser-"},
    {"pser-", true},
    {"phser-", true, false, true},
    {"aser-", false, true},
    {"ahser-", false, true, true},
    {"paser-", true, true},
    {"pahser-", true, true, true},
});

// In the order of `Demand::End`. A square follows the z.
constexpr std::array<std::string_view, 8> end_names{"#", "=", "==", "+", "x", "z", "00", "ep"};

// In the order of `Demand::Form`.
constexpr std::array<std::string_view, 7> form_names{"", "s", "r", "semi-r", "h", "hs", "reci-h"};

struct GoalWords {
    std::string_view goal;
    std::string_view phrases;
};
constexpr auto goal_words = std::to_array<GoalWords>({
    {"dia",
     "pg|spg|proof game|proofgame|proof-game|shortest proof game|unique proof game|bp|kbp|"
     "beweispartie|kuerzeste beweispartie|pj|pcpj|partie justificative|"
     "plus courte partie justificative|bewijspartij|kortste bewijspartij|partita giustificativa|"
     "partita dimostrativa|partida justificativa|дп|кдп|доказательная партия|"
     "кратчайшая доказательная партия"},
    {"h#", "helpmate|hilfsmatt|mat aide|aide|helpmat|aiutomatto|кооперативный мат"},
    {"s#", "selfmate|selbstmatt|mat inverse|zelfmat|automatto|обратный мат"},
    {"#", "mate|matt|mat|matto|мат|white to play and mate|white mates"},
});
constexpr std::string_view exact_words =
    "exact|exactly|genau|exakt|exactement|precies|esattamente|exactamente|ровно|точно";

// As in Popeye's signs, without the length. That may follow in the same word, and is left in
// `number`.
std::string take_goal(Scanner& scanner, Word& number) {
    const std::string prefix = scanner.take_phrase(exact_words) ? "exact-" : "";
    for (const auto& [goal, phrases] : goal_words)
        if (scanner.take_phrase(phrases)) return prefix + std::string(goal);
    const Word word = scanner.expect("a stipulation");
    auto digit = std::size_t(std::ranges::find_if(word.text, is_digit) - word.text.begin());
    // Some aims end in digits, as in ze43 and h003.
    for (const std::size_t end : {digit + 1, digit + 2}) {
        const std::string start = folded(word.text.substr(0, end));
        if (end <= word.text.size() && read_goal(start.substr(start.starts_with("exact-") ? 6 : 0)))
            digit = end;
    }
    number = {word.text.substr(digit), word.place_at(digit)};
    std::string goal = prefix + folded(word.text.substr(0, digit));
    for (const std::string_view name : {"spg", "pg", "kbp", "bp", "pj"})
        if (goal == name || goal == "exact-" + std::string(name))
            goal.replace(goal.size() - name.size(), name.size(), "dia");
    return goal;
}

// True if the words before a length make it exact.
bool take_length_words(Scanner& scanner) {
    const bool exact = scanner.take_phrase(exact_words);
    scanner.take_phrase("in|en|за|в");
    return scanner.take_phrase(exact_words) || exact;
}

int read_length(Word number, Scanner& scanner) {
    if (number.text.size() > 1 && number.text.ends_with('.')) number.text.remove_suffix(1);
    if (take_word_for_plies(scanner)) return read_plies(number);
    const int plies = read_moves(number);
    const bool half = read_number(number.text) && scanner.take_phrase("½|1/2");
    take_word_for_moves(scanner);
    return plies + int(half);
}

int within_limit(std::uint64_t plies, const Word& word) {
    if (plies > most_plies)
        throw InputError(word.place, "the length {} is beyond the limit of {} moves ({} plies)",
                         quoted_word(word.text), write_moves(most_plies), most_plies);
    return int(plies);
}

[[noreturn]] void refuse(const Word& word, std::string_view goal) {
    if (word.text.find("->") != std::string_view::npos)
        throw InputError(word.place, "the introductory moves of {} are not supported",
                         quoted_word(word.text));
    const std::string hint = suggestion(goal, {"dia", "exact-dia", "SPG", "a=>b"});
    throw InputError(
        word.place,
        "the stipulation {} is not supported (only dia, exact-dia, ser-dia, a=>b, retractors such "
        "as -2 & #1, and forward play such as #2, s#3, r#2, h=2.5, ser-x4 and pser-h#6 are){}",
        quoted_word(word.text), hint);
}

void set_length(Demand& demand, int plies, Place place) {
    if (plies % 2 == 1 && demand.step() == 1)
        throw InputError("only help play that is no series has half moves", place);
    demand.length = demand.step() == 2 ? plies : plies / 2;
    if (demand.length < (demand.form == Demand::reciprocal ? 2 : 1))
        throw InputError("the play needs at least one move", place);
}

Demand read_aim(const std::string& text, Place place) {
    const std::size_t digit = std::min(text.find_first_of("0123456789"), text.size());
    std::optional<Demand> aim = read_goal(text.substr(0, digit));
    if (!aim || aim->series || aim->is_reflex() || aim->form == Demand::reciprocal ||
        aim->end > Demand::stalemate)
        throw InputError(place,
                         "the forward stipulation {} is not supported (only #, s#, h# and hs# are, "
                         "and the same with =)",
                         quoted_word(text));
    set_length(*aim, read_moves({std::string_view(text).substr(digit), place}), place);
    if (aim->length < aim->step()) throw InputError("the play needs at least one move", place);
    return *aim;
}

// As in "-12 & s#1", with or without the spaces.
Stipulation read_retractor(const Word& first, Scanner& scanner) {
    std::string text = folded(first.text);
    Place last = first.place;
    const auto is_whole = [&] {
        return text.find('&') != std::string::npos && is_digit(text.back());
    };
    for (; text.size() < 32 && !is_whole() && scanner.more_on_line();
         text += folded(scanner.take().text))
        last = scanner.peek().place;
    const std::size_t turn = std::min(text.find('&'), text.size());
    const auto count = read_number(text.substr(1, turn - 1));
    if (!count || !is_whole())
        throw InputError("a retractor is stipulated as in -2 & #1", first.place);
    if (*count < 1 || *count > retractors::most_retractions)
        throw InputError(first.place, "a retractor has 1 to {} retractions",
                         retractors::most_retractions);
    return {.goal = Stipulation::retractor,
            .place = first.place,
            .retractions = int(*count),
            .demand = read_aim(text.substr(turn + 1), last)};
}

// What follows the "&" of "dia6.0 & #1". `word` begins with that sign.
Demand read_then(const Word& word, Scanner& scanner) {
    std::string text = folded(word.text.substr(1));
    Place place = word.place_at(1);
    for (int words = 0; words < 2 && (text.empty() || !is_digit(text.back())); ++words) {
        const Word next = scanner.expect("a stipulation such as #1");
        if (text.empty()) place = next.place;
        text += folded(next.text);
    }
    if (text == "#0" || text == "=0")
        return {.end = text == "#0" ? Demand::mate : Demand::stalemate, .length = 0};
    const Demand then = read_aim(text, place);
    if (then.plies() > most_plies_after_game)
        throw InputError(place, "the play after a game may have at most {} plies, as #3 has",
                         most_plies_after_game);
    return then;
}

int read_series_length(Word number, Scanner& scanner) {
    if (number.text.ends_with(".0")) number.text.remove_suffix(2);
    const std::uint64_t moves = read_number(number.text).value_or(0);
    if (moves < 1 || moves > most_series_moves)
        throw InputError(number.place, "a series has 1 to {} whole moves, not {}",
                         most_series_moves, quoted_word(number.text));
    take_word_for_moves(scanner);
    return int(moves);
}

// Where play could go on after the aim, the richer forms would need rules that print does not give.
bool takes_aim(const Demand& demand) {
    if (demand.end <= Demand::stalemate) return true;
    return !demand.anti_parries &&
           (demand.end == Demand::double_stalemate ||
            (!demand.parries && (demand.form <= Demand::self || demand.form == Demand::help)));
}

// "Position after Black's 4th move" or "Stellung nach dem 4. Zug von Schwarz", as plies.
std::optional<int> take_position_after(Scanner& scanner) {
    Scanner words = scanner;
    if (!words.take_phrase("position after|stellung nach|position apres|stelling na")) return {};
    std::optional<Colour> side;
    std::optional<std::uint64_t> move;
    for (bool more = true; more && !words.done();) {
        const Word word = words.peek();
        if (!side && words.take_phrase("white's|white’s|white|weiss|weissen|blanc|blancs|wit"))
            side = white;
        else if (!side &&
                 words.take_phrase("black's|black’s|black|schwarz|schwarzen|noir|noirs|zwart"))
            side = black;
        else if (!move && is_digit(word.text[0]))
            move =
                read_number(words.take().text.substr(0, word.text.find_first_not_of("0123456789")));
        else
            more = (!side || !move || !word.starts_line) &&
                   words.take_phrase("the|dem|le|de|move|zug|zuge|coup|zet|of|by|von|des|van");
    }
    if (!side || move.value_or(0) == 0) return {};
    const int plies = within_limit(2 * *move - (side == white ? 1 : 0), scanner.peek());
    scanner = words;
    return plies;
}

// Takes the prefix off the goal of a game.
Series take_series(std::string& goal) {
    for (const SeriesKind& kind : series_kinds) {
        if (kind.anti_parries || !goal.starts_with(kind.prefix)) continue;
        goal.erase(0, kind.prefix.size());
        if (kind.parries && goal == "hdia") {
            goal = "dia";
            return Series::closed_by_help;
        }
        return !kind.parries       ? Series::plain
               : kind.answers_help ? Series::parries_help
                                   : Series::parries_resist;
    }
    return Series::none;
}

}  // namespace

std::optional<Demand> read_goal(std::string_view goal) {
    if (goal == "win") return Demand{.form = Demand::self, .end = Demand::win};
    Demand demand;
    for (const SeriesKind& kind : series_kinds) {
        if (demand.series || !goal.starts_with(kind.prefix)) continue;
        goal.remove_prefix(kind.prefix.size());
        demand = {.series = true,
                  .parries = kind.parries,
                  .anti_parries = kind.anti_parries,
                  .answers_help = kind.answers_help};
    }
    if (goal.size() > 2 && goal[goal.size() - 3] == 'z') {
        demand.target = square_named(goal.substr(goal.size() - 2));
        if (demand.target != no_square) goal.remove_suffix(2);
    }
    for (std::size_t end = 0; end < end_names.size(); ++end) {
        if (!goal.ends_with(end_names[end])) continue;
        const auto* form =
            std::ranges::find(form_names, goal.substr(0, goal.size() - end_names[end].size()));
        demand.form = Demand::Form(form - form_names.begin());
        demand.end = Demand::End(end);
        if (form != form_names.end() && (!demand.series || demand.form <= Demand::help) &&
            (demand.end == Demand::target_square) == (demand.target != no_square) &&
            takes_aim(demand))
            return demand;
    }
    return {};
}

int read_moves(const Word& word) {
    std::string text(word.text);
    if (text.ends_with("½")) text.replace(text.rfind("½"), 2, text == "½" ? "0.5" : ".5");
    const std::size_t point = std::min(text.find_first_of(".,"), text.size());
    const auto moves = read_number(text.substr(0, point));
    const std::string half = point < text.size() ? text.substr(point + 1) : "0";
    if (!moves || (half != "0" && half != "5"))
        throw InputError(word.place, "{} is not a number of moves such as 4, 4.0 or 4.5",
                         quoted_word(word.text));
    return within_limit(2 * *moves + (half == "5" ? 1 : 0), word);
}

int read_plies(const Word& word) {
    const auto plies = read_number(word.text);
    if (!plies)
        throw InputError(word.place, "{} is not a count of plies (4.5 moves are 9 plies)",
                         quoted_word(word.text));
    return within_limit(*plies, word);
}

bool take_word_for_plies(Scanner& scanner) {
    return scanner.take_phrase(
        "ply|plies|half-moves|halfmoves|half moves|single moves|single move|halbzuege|halbzuegen|"
        "einzelzuege|einzelzuegen|demi-coups|halve zetten|semimosse|полуходов");
}

bool take_word_for_moves(Scanner& scanner) {
    return scanner.take_phrase(
        "moves|zuegen|zuege|zug|coups|coup|zetten|mosse|jugadas|movimientos|ход|хода|ходов");
}

Demand read_play_after_game(Scanner& scanner) {
    return read_then({"&", scanner.peek().place}, scanner);
}

bool starts_stipulation(Scanner scanner) {
    Scanner ahead = scanner;
    if (take_position_after(ahead)) return true;
    ahead.take_phrase(exact_words);
    if (ahead.done() || ahead.peek().text.starts_with("Pg")) return false;  // that is a pawn
    Word number;
    const std::string goal = take_goal(scanner, number);
    if (goal == "-") return number.text.find('&') != std::string::npos || scanner.take_phrase("&");
    if (number.empty()) take_length_words(scanner);
    return (!number.empty() || (!scanner.done() && is_digit(scanner.peek().text[0]))) &&
           (goal == "dia" || goal.ends_with("-dia") || goal == "pser-hdia" ||
            goal.ends_with("a=>b") || goal.starts_with("ser-") || goal.ends_with('#') ||
            (goal.ends_with('=') && goal.size() < 16));
}

Stipulation read_stipulation(Scanner& scanner) {
    const Word word = scanner.peek();
    if (const std::optional<int> plies = take_position_after(scanner))
        return {.plies = *plies, .exact = true, .place = word.place};
    if (folded(word.text).starts_with('-')) return read_retractor(scanner.take(), scanner);
    Word number;
    const std::string goal = take_goal(scanner, number);
    Stipulation stipulation{.exact = goal.starts_with("exact-"), .place = word.place};
    std::string rest = goal.substr(stipulation.exact ? goal.find('-') + 1 : 0);
    const auto demand = read_goal(rest);
    if (!demand) stipulation.series = take_series(rest);
    if (demand)
        stipulation.goal = Stipulation::forward_play;
    else if (rest == "a=>b")
        stipulation.goal = Stipulation::a_to_b;
    else if (rest != "dia")
        refuse(word, goal);
    if (number.empty()) {
        stipulation.exact |= take_length_words(scanner);
        number = scanner.expect("the number of moves");
    }
    const std::size_t sign = std::min(number.text.find('&'), number.text.size());
    Word then{number.text.substr(sign), number.place_at(sign)};
    number.text = number.text.substr(0, sign);
    const int plies = stipulation.series == Series::none ? read_length(number, scanner)
                                                         : read_series_length(number, scanner);
    if (scanner.more_on_line()) stipulation.exact |= scanner.take_phrase(exact_words);
    if (then.empty() && scanner.peek().text.starts_with('&')) then = scanner.take();
    if (!then.empty() && demand)
        throw InputError(
            "a second stipulation after & is supported only after a game or retractions",
            then.place);
    if (!then.empty()) stipulation.then = read_then(then, scanner);
    if (demand && demand->is_battle() && std::exchange(stipulation.exact, false) && plies > 2)
        throw InputError("in direct, self and reflex play, exact- is not supported", word.place);
    if (demand)
        set_length(stipulation.demand = *demand, plies, number.place);
    else
        stipulation.plies = plies;
    return stipulation;
}

std::string write_moves(int plies) { return fmt::format("{}.{}", plies / 2, plies % 2 * 5); }

std::string write_demand(const Demand& demand) {
    if (demand.end == Demand::win) return fmt::format("win{}", demand.length);
    const std::string end = fmt::format(
        "{}{}{}", end_names.at(demand.end),
        demand.target == no_square ? "" : name_of(demand.target),
        demand.end == Demand::target_square || demand.end == Demand::castling ? " " : "");
    const auto* series = std::ranges::find_if(series_kinds, [&](const SeriesKind& kind) {
        return kind.parries == demand.parries && kind.anti_parries == demand.anti_parries &&
               kind.answers_help == demand.answers_help;
    });
    return fmt::format("{}{}{}{}{}", demand.series ? series->prefix : "", form_names[demand.form],
                       end, demand.length / demand.step(),
                       demand.length % demand.step() == 1 ? ".5" : "");
}

}  // namespace retroproof
