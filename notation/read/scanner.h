// Splits decoded text into words that know their place.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "notation/error.h"

namespace retroproof {

struct Word {
    std::string_view text;  // empty at the end of the input
    Place place;
    bool starts_line = false;

    bool empty() const { return text.empty(); }
    // The place of the byte at `offset`.
    Place place_at(std::size_t offset) const;
};

// The length of the comment with which the text starts, or 0.
std::size_t comment_length(std::string_view text);

// A value: copy it to look ahead. The text must outlive it and its words.
class Scanner {
public:
    // Between the words of statements, commas, semicolons and comments count as spaces.
    enum Mode : std::uint8_t { plain, statements };

    explicit Scanner(std::string_view text, Place start = {1, 1}, Mode mode = plain)
        : text_(text), rest_(text), place_(start), mode_(mode) {
        advance();
    }

    const Word& peek() const { return next_; }
    bool done() const { return next_.empty(); }
    bool more_on_line() const { return !done() && !next_.starts_line; }
    // Does a comma or a semicolon stand before the next word?
    bool follows_comma() const;

    // From the end of the word last taken.
    Scanner in_mode(Mode mode) const;

    Word take();
    // Only so many bytes of it.
    void take_part(std::size_t bytes);
    // Throws InputError, which says that `what` is missing, at the end of the input.
    Word expect(std::string_view what);
    // What is left of the line of the word last taken, as it is written.
    Word rest_of_line();
    // The next word, with the rest of its line.
    Word take_line();
    // Takes the longest of some folded phrases, such as "in|in exactly", that comes next.
    bool take_phrase(std::string_view phrases);
    // The text from `first` to the end of the word last taken.
    std::string_view text_since(const Word& first) const;

private:
    void advance();
    void rewind();
    void pass(std::size_t bytes);
    bool separates(std::size_t offset) const;

    std::string_view text_;
    std::string_view rest_;  // what follows `next_`
    Place place_;            // of `rest_`
    Mode mode_;
    Word next_;
    Word last_;
};

}  // namespace retroproof
