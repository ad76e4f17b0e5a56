// Splits a printed solution into moves, without playing them.

#include <algorithm>
#include <utility>

#include "notation/read/annotation.h"
#include "notation/read/stated_problem.h"
#include "notation/text.h"

namespace retroproof {
namespace {

// The text with one byte for each character, so that an offset gives the column.
std::string plain_text(std::string_view text, Language language) {
    constexpr std::array<Kind, 6> figurines{king, queen, rook, bishop, knight, pawn};
    constexpr std::u32string_view signs = U"‐‑‒–—−×✕…†‡≠→\t";
    constexpr std::string_view plain_signs = "------xx.+##> ";
    std::string plain;
    while (!text.empty()) {
        const char32_t code = take_character(text);
        if (code >= U'♔' && code <= U'♟')
            plain += letter_of(figurines[(code - U'♔') % figurines.size()], language);
        else if (signs.find(code) != std::u32string_view::npos)
            plain += plain_signs[signs.find(code)];
        else if (code == U'é')
            plain += 'e';
        else
            plain += code < 0x80 ? char(code) : '\x80';
    }
    return plain;
}

bool is_file(char letter) { return letter >= 'a' && letter <= 'h'; }
bool is_rank(char letter) { return letter >= '1' && letter <= '8'; }

class PrintedReader {
public:
    PrintedReader(const SolutionText& solution, Letters letters, Dialect dialect)
        : text_(plain_text(solution.text, letters.language())),
          rest_(text_),
          original_(solution.text),
          place_(solution.place),
          letters_(letters),
          language_(letters.language()),
          dialect_(dialect) {}

    PrintedLine read() {
        printed_.place = place_;
        while (!rest_.empty()) {
            catch_up();
            if ((dialect_.is_retractor && take_retro_sign()) || take_drop() || take_filler() ||
                take_number())
                continue;
            if (take("&"))
                printed_.game_plies = printed_.game_plies.value_or(printed_.moves.size());
            else if (opens_move())
                read_early_bracket();
            else if (next_is("([{"))
                read_bracket();
            else if (!take_mark())
                read_move();
            if (!printed_.moves.empty() && printed_.moves.back().claims.size() > most_claims)
                throw InputError(place_, "the limit is {} annotations a move", most_claims);
        }
        if (dialect_.is_retractor) printed_.retractions = turn_.value_or(printed_.moves.size());
        return std::move(printed_);
    }

private:
    static constexpr std::size_t most_claims = 100;
    static constexpr std::size_t most_printed_plies = 2000;  // longer than any proof game

    char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }
    bool next_is(std::string_view signs) const {
        return !rest_.empty() && signs.find(rest_[0]) != std::string_view::npos;
    }
    bool take(std::string_view prefix) {
        if (!rest_.starts_with(prefix)) return false;
        rest_.remove_prefix(prefix.size());
        return true;
    }
    bool take_any(std::initializer_list<std::string_view> prefixes) {
        return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return take(prefix); });
    }

    // Brings `original_` and `place_` to where `rest_` starts, and returns the text passed.
    std::string_view catch_up() {
        const std::string_view before = original_;
        for (; passed_ < text_.size() - rest_.size(); ++passed_)
            place_ = take_character(original_) == '\n' ? Place{place_.line + 1, 1}
                                                       : Place{place_.line, place_.column + 1};
        return before.substr(0, before.size() - original_.size());
    }

    // What only a retractor has: its heading, negative numbers, the turn to forward play, "any
    // move", and a rebirth square after an arrow.
    bool take_retro_sign() {
        if (printed_.moves.empty() && take_any({"R:", "R :", "R."})) return true;
        if (peek() == '-' && is_digit(peek(1))) return take("-");
        if (take_any({"&", "fw.", "v:", "vor", "dann"})) {
            take(":");
            turn_ = turn_.value_or(printed_.moves.size());
            return true;
        }
        if (take_any({"~", "any"})) {
            add({.text = "~", .place = place_, .to = Squares::all(), .is_any = true});
            return true;
        }
        if (printed_.moves.empty() || !take_any({"->", ">"})) return false;
        const Squares home = take_squares();
        if (home.size() != 1) throw InputError("a square must follow the arrow", place_);
        printed_.moves.back().claims.push_back(
            {.text = name_of(home.first()), .square = home.first()});
        return true;
    }

    void add(PrintedMove move) {
        if (printed_.moves.size() == most_printed_plies)
            throw InputError(move.place, "the limit is {} plies", most_printed_plies);
        printed_.moves.push_back(std::move(move));
    }

    // N*c7, *d3, (B-N)N*c7 or N@c7, which JSON prints after the square twice.
    bool take_drop() {
        if (!dialect_.has_drops) return false;
        const std::string_view start = rest_;
        PrintedMove move{.place = place_, .drops = true};
        if (rest_.size() > 4 && is_square_list(rest_.substr(0, 2)) &&
            rest_.substr(2).starts_with(start.substr(0, 2)))
            rest_.remove_prefix(4);
        UnitPattern bought;
        if (take("(")) {
            move.victim = take_unit(rest_, letters_);
            if (take("-")) bought = take_unit(rest_, letters_);
            take(")");
        }
        move.unit = take_unit(rest_, letters_);
        if (move.unit.empty()) move.unit.kind = pawn;
        if (take_any({"*", "@"}) && move.victim.empty() == bought.empty() &&
            bought.fits(move.unit.kind))
            move.to = take_squares();
        if (move.to.size() != 1) {
            rest_ = start;
            return false;
        }
        take_choices(move);
        move.text = catch_up();
        add(std::move(move));
        return true;
    }

    // Separators, praise, results, and what Popeye prints after the last move.
    bool take_filler() {
        if (next_is(" \n.,;!?*\"'")) {
            rest_.remove_prefix(1);
            return true;
        }
        // Popeye's signs for a capture, a target square and a gain as the aim.
        if (next_is("xz%") && (peek(1) == '\0' || is_space(peek(1))))
            return take(rest_.substr(0, 1));
        // A glyph of PGN, or the sign of a knight's spirit.
        if (peek() == '$') {
            for (rest_.remove_prefix(1); is_digit(peek());) rest_.remove_prefix(1);
            return true;
        }
        if (printed_.moves.empty() && take_any({"Solution:", "Solution :"})) return true;
        return take_any({"1-0", "0-1", "1/2-1/2", "dia", "a=>b", "zugzwang", "Zugzwang", "blocus"});
    }

    bool take_number() {
        std::string_view after_code = rest_;
        if (!is_digit(peek()) || peek() == '0' ||
            (letters_.take(after_code) != 0 && !after_code.empty() && is_lower(after_code[0])))
            return false;
        while (is_digit(peek())) rest_.remove_prefix(1);
        take(")");
        return true;
    }

    // What may follow a move, with or without a space.
    bool take_mark() {
        if (printed_.moves.empty()) return false;
        PrintedMove& move = printed_.moves.back();
        if (take_any({"e.p", "e. p", "ep"})) {
            move.en_passant = true;
            if (take(".")) take_stops(move);
            take_board(move);
        } else if (take("+"))
            move.checks = true;
        else if (take_any({"#", "mate", "matt", "mat"}))
            move.mates = true;
        else if (take("<>"))
            move.swaps = true;
        else if (take(":"))
            move.captures = true;
        else if (take("="))
            read_change(move);
        else if (peek() == '/' && (is_digit(peek(1)) || peek(1) == '_'))
            take_choices(move);
        else
            return false;
        return true;
    }

    // A promotion, a change of colour or of kind, or else the sign of stalemate.
    void read_change(PrintedMove& move) {
        UnitPattern& promotion = move.stops.empty() ? move.promotion : move.stops.back().promotion;
        const std::string_view start = rest_;
        if (const auto claim = take_recolouring(rest_, letters_)) {
            move.claims.push_back(*claim);
        } else if (const UnitPattern unit = take_unit(rest_, letters_); unit.empty()) {
            // A pawn that becomes an imitator leaves the board.
            if (take("I"))
                move.claims.push_back({.type = Claim::removed, .text = "=I"});
            else if (!promotion.empty())
                take_qualities(rest_);
            else
                take_promotion(move);
        } else if (promotion.empty()) {
            promotion = {.kind = unit.kind, .namesakes = unit.namesakes};
        } else {
            move.claims.push_back(
                {.text = fmt::format("={}", start.substr(0, start.size() - rest_.size())),
                 .becomes = unit});
        }
        take_stops(move);
        take_board(move);
    }

    // The board of Alice chess on which the move ends: a4B, a4/B, a4(B). On a last rank, a pawn's
    // first B is its promotion.
    bool names_board(const PrintedMove& move, std::string_view text) const {
        const bool promotes = move.promotion.empty() && move.castling == PrintedMove::none &&
                              (move.unit.empty() || move.unit.kind == pawn) &&
                              (Squares::rank(0) | Squares::rank(7)).contains(move.to);
        return dialect_.has_two_boards && (text == "A" || (text == "B" && !promotes));
    }
    static void add_board(PrintedMove& move, std::string_view board) {
        move.claims.push_back({.type = board == "A" ? Claim::first_board : Claim::second_board,
                               .text = std::string(board)});
    }
    void take_board(PrintedMove& move) {
        const std::size_t at = peek() == '/' ? 1 : 0;
        if (!names_board(move, rest_.substr(at, 1)) || is_lower(peek(at + 1))) return;
        add_board(move, rest_.substr(at, 1));
        rest_.remove_prefix(at + 1);
    }

    // A sign and a square at once after a move continue it.
    void take_stops(PrintedMove& move) {
        while (next_is("-xX:*") && is_file(peek(1)) && is_rank(peek(2)) &&
               move.stops.size() < most_claims) {
            move.stops.push_back({square_named(rest_.substr(1, 2)), peek() != '-'});
            rest_.remove_prefix(3);
        }
    }

    // A fairy kind's English code in lower case, which ends the word.
    Kind take_json_fairy() {
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \n/"));
        if (word.empty() || word.size() > 2 || !is_lower(word[0])) return no_kind;
        std::string code;
        std::ranges::transform(word, std::back_inserter(code), upper);
        std::string_view left = code;
        const unsigned kinds = letters_.in(Language::english).take(left) >> first_fairy_kind;
        if (kinds == 0 || !left.empty() || word == "n") return no_kind;
        rest_.remove_prefix(word.size());
        return Kind(first_fairy_kind + std::countr_zero(kinds));
    }

    void take_promotion(PrintedMove& move) {
        UnitPattern& promotion = move.stops.empty() ? move.promotion : move.stops.back().promotion;
        if (const Kind kind = take_json_fairy(); kind != no_kind) {
            promotion = {.kind = kind};
            return;
        }
        // The letter of the next move would be followed by a square or a capture sign.
        if (is_rank(peek(1)) || (is_file(peek(1)) && !rest_.substr(1).starts_with("ep"))) return;
        if (std::string_view after = rest_;
            const unsigned kinds = letters_.take(after) >> first_fairy_kind) {
            promotion = {.kind = Kind(first_fairy_kind + std::countr_zero(kinds)),
                         .namesakes = kinds << first_fairy_kind};
            rest_ = after;
            return;
        }
        Kind kind = kind_of(peek(), language_);
        if (is_lower(peek()))
            kind = std::string_view("qrbnskp").find(peek()) != std::string_view::npos
                       ? kind_of(peek(), Language::english)
                       : no_kind;
        if (kind == no_kind || (kind == pawn && !is_lower(peek()))) return;
        promotion = {.kind = kind};
        rest_.remove_prefix(1);
    }

    std::string_view take_bracketed() {
        const char opening = peek();
        const char closing = opening == '(' ? ')' : char(opening + 2);
        int depth = 0;
        for (std::size_t i = 0; i < rest_.size(); ++i) {
            depth += int(rest_[i] == opening) - int(rest_[i] == closing);
            if (depth > 0) continue;
            const std::string_view inside = rest_.substr(1, i - 1);
            rest_.remove_prefix(i + 1);
            return inside;
        }
        throw InputError("this bracket is never closed", place_);
    }

    std::vector<Claim> claims_in(std::string_view inside, char opening) const {
        Bracket bracket = retroproof::read_bracket(inside, letters_);
        if (!bracket.unreadable.empty() &&
            (opening == '[' || !bracket.claims.empty() || inside.find_first_of("+=") == 0))
            throw InputError(place_, "cannot read the annotation {}; a comment goes in braces",
                             quoted_word(bracket.unreadable));
        for (Claim& claim : bracket.claims) claim.in_parentheses = opening == '(';
        return bracket.claims;
    }

    // Popeye prints what happens before a move in front of it: [+wPe4]Ke1-e2.
    bool opens_move() const {
        const std::size_t at = text_.size() - rest_.size();
        if (peek() != '[' ||
            (at > 0 && early_claims_.empty() && !is_space(text_[at - 1]) && text_[at - 1] != '.'))
            return false;
        const std::string_view word = rest_.substr(0, rest_.substr(0, 200).find_first_of(" \n"));
        const std::string_view after = word.substr(word.find(']') + 1);
        return after.size() < word.size() && after.size() > 2 &&
               (is_letter(after[0]) || after[0] == '0');
    }

    void read_early_bracket() {
        if (early_claims_.size() > most_claims)
            throw InputError(place_, "the limit is {} annotations a move", most_claims);
        std::ranges::move(claims_in(take_bracketed(), '['), std::back_inserter(early_claims_));
    }

    void read_bracket() {
        const char opening = peek();
        const std::string_view inside = trimmed(take_bracketed());
        if (printed_.moves.empty()) return read_heading(inside);
        PrintedMove& move = printed_.moves.back();
        if (opening == '{') return;
        if (names_board(move, inside)) return add_board(move, inside);
        if (inside.size() == 1) {
            // Otherwise it is a letter for a theme, as in 2.Qf4#[A].
            const bool is_label =
                !move.promotion.empty() || (!move.unit.empty() && (opening == '[' || move.mates)) ||
                (opening == '[' && !(Squares::rank(0) | Squares::rank(7)).contains(move.to));
            if (!is_label) move.promotion = {.kind = kind_of(inside[0], language_)};
            return;
        }
        std::ranges::move(claims_in(inside, opening), std::back_inserter(move.claims));
        if (opening == '[') take_stops(move);
    }

    // A Chess960 array, alone or in the FEN tag of PGN.
    void read_heading(std::string_view inside) {
        for (const Language language : {language_, Language::english})
            if (!printed_.array) printed_.array = read_array(inside, language);
        if (inside.starts_with("FEN \""))
            printed_.array = read_array(inside.substr(5, 8), Language::english);
    }

    bool take_castling(PrintedMove& move) {
        if (take_any({"0-0-0", "O-O-O", "o-o-o", "000", "OOO"}))
            move.castling = PrintedMove::queen_side;
        else if (take_any({"0-0", "O-O", "o-o", "00", "OO"}))
            move.castling = PrintedMove::king_side;
        return move.castling != PrintedMove::none;
    }

    // A file, a rank, both or neither.
    Squares take_squares() {
        Squares squares = Squares::all();
        if (is_file(peek()) && !rest_.starts_with("ep") && !rest_.starts_with("e.p")) {
            squares &= Squares::file(peek() - 'a');
            rest_.remove_prefix(1);
        }
        if (is_rank(peek())) {
            squares &= Squares::rank(peek() - '1');
            rest_.remove_prefix(1);
        }
        return squares;
    }

    bool take_path(PrintedMove& move) {
        move.unit = take_unit(rest_, letters_);
        const Squares first = take_squares();
        const std::string_view after_first = rest_;
        move.swaps = take("<->");
        move.captures = take_any({"x", "X", ":", "*"});
        if (move.captures || move.swaps)
            move.victim = take_unit(rest_, letters_);
        else
            move.has_dash = peek(1) != '>' && take("-");
        if (move.has_dash && peek() == ' ' && is_square_list(rest_.substr(1))) take(" ");
        // Only a whole square is a second one after a whole square, since b may be a promotion.
        if (first.size() > 1 || is_square_list(rest_)) {
            move.from = first;
            move.to = take_squares();
        } else {
            move.to = first;
            move.captures = false;
            rest_ = after_first;
        }
        const bool by_files = move.unit.empty() && move.from.size() == 8 && move.captures;
        return move.to.size() == 1 || (by_files && move.to.size() == 8);
    }

    // As in Popeye's Ke1-e3/Pe4-e2.
    bool take_partner(PrintedMove& move) {
        const std::string_view start = rest_;
        PrintedMove partner;
        if (take_path(partner) && partner.from.size() == 1) {
            move.claims.push_back(
                {.type = Claim::moved,
                 .text = std::string(start.substr(0, start.size() - rest_.size())),
                 .unit = partner.unit,
                 .square = partner.to.first(),
                 .origin = partner.from.first()});
            return true;
        }
        rest_ = start;
        return false;
    }

    void take_choices(PrintedMove& move) {
        if (peek() == '/' && is_file(peek(1)) && is_rank(peek(2)) && peek(3) != '-') {
            move.via = square_named(rest_.substr(1, 2));
            rest_.remove_prefix(3);
        }
        if (!take("/") || take_partner(move)) return;
        if (!is_digit(peek()) && peek() != '_') return take_promotion(move);
        take("_");
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        move.choices = std::uint32_t(read_number(digits).value_or(Move::most_choices));
        rest_.remove_prefix(digits.size());
    }

    void read_move() {
        PrintedMove move{.place = place_, .claims = std::exchange(early_claims_, {})};
        move.exchanges_roles = take_any({"RoleExchange", "EchangeRole", "Rollentausch"});
        const bool readable = move.exchanges_roles || take_castling(move) || take_path(move);
        take_stops(move);
        // Under Make&Take, the king of 0-0*e7 captures after castling.
        if (move.castling != PrintedMove::none && move.stops.size() == 1) {
            move.castling = PrintedMove::none;
            move.unit = {.kind = king};
            move.to = Squares::of(move.stops[0].square);
            move.captures = std::exchange(move.stops, {})[0].captures;
        }
        take_board(move);
        // Popeye names the boards of both castling units.
        if (readable && !rest_.starts_with("mat") &&
            !(move.castling != PrintedMove::none && dialect_.has_two_boards))
            take_promotion(move);
        take_board(move);
        if (rest_.starts_with("ep/")) move.en_passant = take("ep");
        take_choices(move);
        const bool runs_on = (is_letter(peek()) || is_digit(peek())) && !next_is("em");
        if (!readable || runs_on)
            throw InputError(move.place, "cannot read {} as a move; a comment goes in brackets",
                             quoted_word(original_.substr(0, original_.find_first_of(" \n\t"))));
        move.text = catch_up();
        add(std::move(move));
    }

    std::string text_;
    std::string_view rest_;
    std::string_view original_;  // the solution from `passed_` characters on
    std::size_t passed_ = 0;
    Place place_;
    Letters letters_;
    Language language_;
    Dialect dialect_;
    std::vector<Claim> early_claims_;  // of the next move
    PrintedLine printed_;
    std::optional<std::size_t> turn_;  // to forward play
};

}  // namespace

PrintedLine read_printed(const SolutionText& solution, Letters usual, Dialect dialect) {
    std::optional<InputError> furthest;
    for (const Language language : {usual.language(), Language::english, Language::german,
                                    Language::french, Language::italian}) {
        try {
            return PrintedReader(solution, usual.in(language), dialect).read();
        } catch (const InputError& error) {
            if (!furthest || furthest->place().precedes(error.place())) furthest = error;
        }
    }
    throw InputError(*furthest);
}

}  // namespace retroproof
