#include "notation/read/scanner.h"

#include <algorithm>

#include "notation/language.h"
#include "notation/text.h"

namespace retroproof {

Place Word::place_at(std::size_t offset) const {
    return {place.line, place.column + character_count(text.substr(0, offset))};
}

// In "# 2" and "# Remove", the sign belongs to the problem.
std::size_t comment_length(std::string_view text) {
    constexpr std::size_t longest_in_brackets = 1000;
    if (text.starts_with('{') || text.starts_with("/*")) {
        const std::string_view closing = text[0] == '{' ? "}" : "*/";
        const std::size_t end = text.substr(0, longest_in_brackets).find(closing, 1);
        return end == std::string_view::npos ? 0 : end + closing.size();
    }
    const std::size_t signs = std::min(text.substr(0, 80).find_first_not_of("#%"), text.size());
    if (!text.starts_with("//")) {
        if (signs == 0 || (signs < text.size() && !is_space(text[signs]))) return 0;
        Scanner words(text.substr(0, 80));
        const std::string first = folded(words.take().text);
        const std::string second = words.more_on_line() ? folded(words.take().text) : "";
        const bool is_name = second == "remove" || second == "color" || second == "colour";
        if (first == "#" &&
            ((is_name && !words.more_on_line()) || (second.size() < 3 && read_number(second))))
            return 0;
    }
    return std::min(text.find('\n'), text.size());
}

void Scanner::pass(std::size_t bytes) {
    for (const char byte : rest_.substr(0, bytes))
        place_ = byte == '\n' ? Place{place_.line + 1, 1}
                              : Place{place_.line, place_.column + int((byte & 0xC0) != 0x80)};
    rest_.remove_prefix(bytes);
}

// The commas of 4,5 and of Ra1,h1 lie within a word. A semicolon that starts a line is kept.
bool Scanner::separates(std::size_t offset) const {
    const char sign = rest_[offset];
    if (is_space(sign)) return true;
    if (mode_ == plain || (sign != ',' && sign != ';')) return false;
    if (sign == ';' && offset == 0 && place_.line != last_.place.line) return false;
    const std::string_view after = rest_.substr(offset + 1, 2);
    return sign == ';' || offset == 0 || after.empty() || !is_digit(rest_[offset - 1]) ||
           !(is_digit(after[0]) || (is_lower(after[0]) && is_square_list(after)));
}

void Scanner::advance() {
    for (std::size_t gap = 1; gap > 0 && !rest_.empty(); pass(gap))
        gap = separates(0) ? 1 : mode_ == plain ? 0 : comment_length(rest_);
    std::size_t length = 0;
    while (length < rest_.size() && !separates(length)) ++length;
    next_ = {rest_.substr(0, length), place_, place_.line != last_.place.line};
    pass(length);
}

bool Scanner::follows_comma() const {
    if (last_.empty()) return false;
    const char* end = &last_.text.back();
    return std::string_view(end, std::size_t(next_.text.data() - end)).find_first_of(",;") !=
           std::string_view::npos;
}

Word Scanner::take() {
    if (done()) return next_;
    last_ = next_;
    advance();
    return last_;
}

void Scanner::take_part(std::size_t bytes) {
    last_ = {next_.text.substr(0, bytes), next_.place, next_.starts_line};
    rewind();
    advance();
}

Word Scanner::expect(std::string_view what) {
    if (done())
        throw InputError(last_.place_at(last_.text.size()), "{} is missing after {}", what,
                         quoted_word(last_.text));
    return take();
}

// To the end of the word last taken, or else to the start of the first.
void Scanner::rewind() {
    const Word& word = last_.empty() ? next_ : last_;
    rest_ = text_.substr(std::size_t(word.text.data() - text_.data()) + last_.text.size());
    place_ = word.place_at(last_.text.size());
}

Scanner Scanner::in_mode(Mode mode) const {
    Scanner other = *this;
    other.mode_ = mode;
    other.rewind();
    other.advance();
    return other;
}

Word Scanner::rest_of_line() {
    rewind();
    const std::string_view text = trimmed(rest_.substr(0, rest_.find('\n')));
    if (!text.empty()) pass(std::size_t(text.data() - rest_.data()));
    const Word line{text, place_};
    if (!text.empty()) last_ = line;
    pass(text.size());
    advance();
    return line;
}

Word Scanner::take_line() {
    const Word first = take();
    rest_of_line();
    return {text_since(first), first.place, first.starts_line};
}

bool Scanner::take_phrase(std::string_view phrases) {
    const auto bare = [](const Word& word) {
        std::string text = folded(word.text.substr(0, 48));
        if (text.ends_with('.') || text.ends_with(':')) text.pop_back();
        return text;
    };
    const std::string first = bare(next_);
    std::optional<Scanner> furthest;
    for (const std::string_view phrase : split(phrases, '|')) {
        if (!phrase.starts_with(first)) continue;
        Scanner ahead = *this;
        const auto comes = [&](std::string_view word) { return bare(ahead.take()) == word; };
        if (std::ranges::all_of(split(phrase, ' '), comes) &&
            (!furthest || furthest->last_.place.precedes(ahead.last_.place)))
            furthest = ahead;
    }
    if (furthest) *this = *furthest;
    return furthest.has_value();
}

std::string_view Scanner::text_since(const Word& first) const {
    return {first.text.data(),
            std::size_t(last_.text.data() - first.text.data()) + last_.text.size()};
}

}  // namespace retroproof
