// The list that follows `Condition`: names, each perhaps followed by words that vary it.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "conditions/catalogue.h"
#include "notation/fairy_pieces.h"
#include "notation/read/condition_names.h"
#include "notation/read/raw_problem.h"
#include "notation/text.h"

namespace retroproof {
namespace {

// The rows of the catalogue come first.
const Vocabulary& condition_vocabulary() {
    static const Vocabulary vocabulary = [] {
        Vocabulary all;
        for (const ConditionRow& row : condition_rows()) all.add(row.names);
        for (const std::string_view keyword : other_condition_names)
            if (find_condition(spelling_of(keyword, Language::english)) == nullptr)
                all.add(keyword);
        return all;
    }();
    return vocabulary;
}

// With its other spellings.
std::string_view keyword_of(std::string_view option) {
    const auto* found = std::ranges::find(variant_names, option, [](std::string_view keyword) {
        return spelling_of(keyword, Language::english);
    });
    return found == variant_names.end() ? option : *found;
}

const Vocabulary& variant_vocabulary() {
    static const Vocabulary vocabulary = [] {
        Vocabulary all;
        for (const std::string_view keyword : variant_names) all.add(keyword);
        return all;
    }();
    return vocabulary;
}

// Names travel between languages, so one that the problem's language lacks is sought in the others.
Language language_of(const Vocabulary& vocabulary, std::string_view word, Language own) {
    if (!vocabulary.match(word, own).empty()) return own;
    for (const Language other : languages)
        if (!vocabulary.match(word, other).empty() && word.size() > 4) return other;
    return own;
}

Matches match(const Vocabulary& vocabulary, std::string_view word, Language own) {
    return vocabulary.match(word, language_of(vocabulary, word, own));
}

// Names in use that are not Popeye's, each with the start of Popeye's.
constexpr auto usual_names = std::to_array<std::array<std::string_view, 2>>({
    {"#color|#colour|#couleur|matecolor|matecolour", "#C"},
    {"singlecombat|duelist|duellist", "DuellistChess"},
    {"monochrome|monochromatic", "MonochromChess"},
    {"bichrome|bichromatic", "BichromChess"},
    {"cylinder", "VerticalCylinder"},
    {"antichess|giveaway|schlagschach", "LosingChess"},
    {"fischerrandom|fischerandom|schach960|echecs960", "Chess960"},
    {"transmutingkings", "TransmutedKings"},
    {"kobul", "KobulKings"},
    {"platzwechsel|platzwechselcirce", "PWC"},
    {"andernach", "AndernachChess"},
    {"annan", "AnnanChess"},
});

struct FullName {
    std::size_t row = 0;
    bool is_telling = false;  // in prose too, it can hardly mean anything else
};

// Folded, in every language, and also without the word for chess.
const std::map<std::string, FullName>& full_names() {
    static const std::map<std::string, FullName> names = [] {
        std::map<std::string, FullName> all;
        std::map<std::string, FullName> stems;
        for (const Language language : languages) {
            const auto spellings = condition_vocabulary().spellings(language);
            for (std::size_t row = 0; row < spellings.size(); ++row) {
                std::string name = folded(spellings[row]);
                all.insert({name, {row, language != Language::french && name.size() > 4}});
                for (const std::string_view chess : {"chess", "schach", "echecs"})
                    if (name.ends_with(chess) || (chess == "echecs" && name.starts_with(chess)))
                        name.erase(name.rfind(chess), chess.size());
                stems.insert({name, {row, name.starts_with("anti")}});
            }
        }
        for (const auto& [others, name] : usual_names)
            for (const std::string_view other : split(others, '|'))
                all[std::string(other)] = {
                    condition_vocabulary().find({name}, Language::english, "condition"), true};
        all.merge(stems);
        return all;
    }();
    return names;
}

std::string without_signs(std::string_view word) {
    std::string text = folded(word.substr(0, 64));
    std::erase_if(text, [](char sign) { return sign == '-' || sign == '.' || sign == ','; });
    return text == "and" ? "&" : text;
}

// A name may be typed with hyphens or as several words: Anti-Andernach, Face to Face.
std::optional<FullName> take_full_name(Scanner& scanner) {
    std::optional<FullName> found;
    Scanner ahead = scanner;
    std::string text;
    do {
        const std::string word = without_signs(ahead.take().text);
        const bool adds_chess = found && (word == "chess" || word == "schach");
        text += word;
        const auto name = full_names().lower_bound(text);
        const bool goes_on = name != full_names().end() && name->first.starts_with(text);
        if (word.empty() || (!goes_on && !adds_chess)) break;
        if (goes_on && name->first != text) continue;
        found = goes_on ? name->second : FullName{found->row, true};
        scanner = ahead;
    } while (ahead.more_on_line() && !ahead.follows_comma());
    return found;
}

// Do signs, or the ends of the line, set off this stretch of it?
bool stands_apart(std::string_view line, std::size_t start, std::size_t end) {
    const std::string_view before = trimmed(line.substr(0, start));
    const std::string_view after = trimmed(line.substr(end));
    const auto parts = [](char sign) {
        return std::string_view(",;:()[]{}").find(sign) != std::string_view::npos;
    };
    return (before.empty() || parts(before.back()) || before.ends_with(" -")) &&
           (after.empty() || parts(after.front()));
}

// Such as Circe, for any of its kinds.
std::string_view family_of(const ConditionRow& row) {
    return row.means.empty() ? row.name() : row.means.substr(0, row.means.find(' '));
}

[[noreturn]] void refuse(std::string_view name, Place place) {
    throw InputError(fmt::format("the condition {} is not supported; \"retroproof conditions\" "
                                 "lists those that are",
                                 name),
                     place);
}

class ConditionReader {
public:
    ConditionReader(Scanner& scanner, const WalkTable& walks, Language language, Keywords keywords)
        : scanner_(scanner), walks_(walks), language_(language), keywords_(keywords) {}

    Condition read() {
        const Word word = scanner_.peek();
        const std::size_t row = read_name();
        if (row >= condition_rows().size())
            refuse(spelling_of(condition_vocabulary().keyword(row), language_), word.place);
        const ConditionRow& named = condition_rows()[row];
        const std::string_view meant = named.means.empty() ? named.name() : named.means;
        const std::vector<ConditionOption> options = options_of(*find_condition(family_of(named)));
        const auto last =
            std::ranges::find(options, meant.substr(meant.rfind(' ') + 1), &ConditionOption::word);

        std::string words(named.name());
        words +=
            read_values(last == options.end() || last->values.empty() ? options.front() : *last);
        while (const ConditionOption* option = read_option(words, options))
            words += fmt::format(" {}{}", option->word, read_values(*option));
        names_no_side_ |= (named.name() == "Maximummer" || named.name() == "UltraSchachZwang") &&
                          words.find(" Black") == std::string::npos;
        try {
            return {words};
        } catch (const BadCondition& error) {
            throw InputError(error.what(), word.place);
        }
    }

    bool names_no_side() const { return names_no_side_; }

    // An unknown word at the start of a line is left to be reported as a keyword, unless it is
    // close to a condition.
    bool has_more() const {
        const Word next = without_comma(scanner_.peek());
        const Matches items = condition_vocabulary().match(next.text, language_);
        if (ends_list(next, items, keywords_)) return false;
        return !next.starts_line || starts_condition(scanner_) ||
               !match(condition_vocabulary(), next.text, language_).empty() ||
               !suggestion(next.text, condition_vocabulary().spellings(language_)).empty();
    }

private:
    static Word without_comma(Word word) {
        if (word.text.size() > 1 && word.text.ends_with(',')) word.text.remove_suffix(1);
        return word;
    }

    std::size_t read_name() {
        const Vocabulary& names = condition_vocabulary();
        Scanner ahead = scanner_;
        const std::optional<FullName> full = take_full_name(ahead);
        const Word first = without_comma(scanner_.expect("a condition"));
        std::string text(first.text);
        std::erase(text, '-');
        const bool is_longer =
            scanner_.peek().place.precedes(ahead.peek().place) || scanner_.done() != ahead.done();
        if (full && (is_longer || !names.match(text, language_).unique())) {
            scanner_ = ahead;
            return full->row;
        }
        const std::size_t row =
            names.find({text, first.place}, language_of(names, text, language_), "condition");
        // Otherwise a stray "Chess" would be a condition.
        if (names.keyword(row).starts_with("Chess960") && std::ranges::none_of(text, is_digit))
            throw InputError(
                fmt::format("{} is not a condition; if Chess960 is meant, write it in full",
                            quoted_word(first.text)),
                first.place);
        return row;
    }

    // As in Popeye, a variant has the first claim to the word after a condition, unless a comma
    // parts them.
    const ConditionOption* read_option(std::string_view so_far,
                                       const std::vector<ConditionOption>& options) {
        if (scanner_.follows_comma() && starts_condition(scanner_)) return nullptr;
        Vocabulary own;
        for (const ConditionOption& option : options) own.add(keyword_of(option.word));
        // As in print: Rex incl., Type B, type Calvet.
        Scanner ahead = scanner_;
        const Word first = without_comma(ahead.take());
        std::string text = without_signs(first.text);
        if ((text == "rex" || text == "type" || text == "typ") && ahead.more_on_line()) {
            const std::string second = without_signs(ahead.peek().text);
            const bool joins = !match(own, text + second, language_).empty();
            if (joins || (text != "rex" && match(own, second, language_).whole)) {
                text = joins ? text + second : second;
                ahead.take();
            }
        }
        const Word word{text, first.place};
        const Matches variants = match(own, word.text, language_);
        const Matches names = condition_vocabulary().match(word.text, language_);
        if (variants.empty() && names.empty() && keywords_(word).empty() &&
            !match(variant_vocabulary(), word.text, language_).empty())
            refuse(fmt::format("{} {}", so_far, printable(first.text)), word.place);
        if (variants.empty() || so_far.size() > 1000) return nullptr;
        if (!variants.whole && (!keywords_(word).empty() || names.whole)) return nullptr;
        const ConditionOption& option =
            options[own.find(word, language_of(own, word.text, language_), "variant")];
        if (option.word == "White" || option.word == "Black") {
            // As in "Black Maximummer", which is a name, and "Black Circe", which is none.
            const bool is_in_name = starts_condition(scanner_);
            if (is_in_name && !scanner_.more_on_line()) return nullptr;
            if (is_in_name || (scanner_.follows_comma() && ahead.more_on_line() &&
                               !ahead.follows_comma() && starts_condition(ahead)))
                throw InputError(word.place,
                                 "{} may go with the condition before it or with the one after it; "
                                 "put it behind its condition, and then a comma",
                                 quoted_word(first.text));
        }
        scanner_ = ahead;
        return &option;
    }

    // In English, each after a space.
    std::string read_values(const ConditionOption& option) {
        std::string values;
        while (!option.values.empty() && values.size() < 1000) {
            const std::string value = value_of(option.values, without_comma(scanner_.peek()));
            if (value.empty()) break;
            scanner_.take();
            values.append(" ").append(value);
        }
        return values;
    }

    bool is_name(const Word& word) const {
        return word.text.size() > 3 &&
               !(keywords_(word).empty() &&
                 condition_vocabulary().match(word.text, language_).empty() &&
                 variant_vocabulary().match(word.text, language_).empty());
    }

    // Empty if the word is no value of that type.
    std::string value_of(std::string_view type, const Word& word) const {
        const std::string_view text = word.text;
        std::string value;
        if (type == "<squares>" && is_square_list(text)) {
            for (const Square square : read_squares(word)) value += name_of(square);
        } else if (type == "<pieces>" && text.size() <= 5 && text.find('/') < text.size()) {
            throw InputError(unknown_code(text, language_, true), word.place);
        } else if (type == "<pieces>" && text.size() <= 2 && !word.starts_line) {
            WalkTable walks = walks_;
            if (const Kind kind = read_kind(text, language_, walks, word.place); kind != no_kind)
                value = Letters(Language::english, &walks).of(kind);
        } else if ((type == "<numbers>" &&
                    text.find_first_not_of("-+.0123456789") == std::string_view::npos) ||
                   (type == "<words>" && !word.starts_line && !is_name(word))) {
            value = text;
        }
        return value;
    }

    Scanner& scanner_;
    const WalkTable& walks_;  // with the pieces that the problem has defined
    Language language_;
    Keywords keywords_;
    bool names_no_side_ = false;
};

}  // namespace

void read_conditions(Scanner& scanner, RawProblem& raw, Keywords keywords) {
    constexpr std::size_t most_conditions = 100;
    raw.conditions_place = scanner.peek().place;
    ConditionReader reader(scanner, raw.walks, raw.language, keywords);
    do {
        if (raw.conditions.size() == most_conditions)
            throw InputError(fmt::format("the limit is {} conditions", most_conditions),
                             scanner.peek().place);
        raw.conditions.push_back(reader.read());
        if (scanner.more_on_line()) scanner.take_phrase("+|&|and");
    } while (reader.has_more());
    raw.maximummer_defends |= reader.names_no_side();
}

void read_condition(Scanner& scanner, RawProblem& raw) {
    const auto no_keywords = [](const Word&) { return Matches(); };
    raw.conditions_place = scanner.peek().place;
    ConditionReader reader(scanner, raw.walks, Language::english, no_keywords);
    const Condition condition = reader.read();
    if (std::ranges::count(raw.conditions, condition) == 0) raw.conditions.push_back(condition);
    raw.maximummer_defends |= reader.names_no_side();
}

bool starts_condition(Scanner scanner) { return take_full_name(scanner).has_value(); }

void check_lone_name(const Word& text, const RawProblem& raw) {
    Scanner words(text.text);
    const std::optional<FullName> name = words.done() ? std::nullopt : take_full_name(words);
    // That one is a theme too.
    if (name && folded(text.text) != "platzwechsel" &&
        (words.done() || words.take_phrase("rex|rexinclusive|type|calvet|cheylan")))
        check_free_text(text, raw);
}

void check_comments(const Word& text, const RawProblem& raw) {
    constexpr std::size_t longest_names = 80;
    for (Scanner lines(text.text, text.place); !lines.done();) {
        const bool is_prose = Scanner(lines).take_phrase(
            "remark|rem|bemerkung|remarque|title|titel|titre|author|autor|auteur|origin|quelle|"
            "source|award|#|%|//|;");
        const Word line = lines.take_line();
        if (is_prose || line.text.starts_with('[')) continue;
        Word rest = line;
        for (std::size_t open = 0; (open = rest.text.find('{')) != std::string_view::npos;) {
            rest = {rest.text.substr(open + 1), rest.place_at(open + 1)};
            const std::size_t length = rest.text.substr(0, longest_names).find('}');
            if (length == std::string_view::npos) continue;
            std::string names(rest.text.substr(0, length));
            std::ranges::replace(names, ':', ',');
            for (const std::string_view name : split(names, ','))
                check_lone_name({trimmed(name), rest.place}, raw);
        }
    }
}

void check_free_text(const Word& line, const RawProblem& raw) {
    std::string text(line.text);
    std::ranges::replace_if(
        text,
        [](char sign) {
            return std::string_view("()[]{}-/:!?\"*,;").find(sign) != std::string_view::npos;
        },
        ' ');
    bool has_year = false;
    for (Scanner words(text); !words.done();)
        has_year |= read_number(without_signs(words.take().text)).value_or(0) > 1800;
    const auto check = [&](std::size_t row, Place place) {
        const auto is_named = [&](const Condition& condition) {
            return row < condition_rows().size() &&
                   condition.row().name() == family_of(condition_rows()[row]);
        };
        if (std::ranges::none_of(raw.conditions, is_named))
            throw InputError(place,
                             "this text names the condition {0}, which the problem lacks; if it "
                             "holds, add the line \"Condition {0}\", and else put Remark before "
                             "the text",
                             spelling_of(condition_vocabulary().keyword(row), Language::english));
    };
    for (Scanner words(text, line.place); !words.done();) {
        const Word first = words.peek();
        const std::optional<FullName> name = take_full_name(words);
        if (!name) words.take();
        const std::string_view typed = words.text_since(first);
        const bool is_alone = first.starts_line && words.done();
        if (name) {
            // Problemists meet in these towns, and "back home" is plain English.
            const bool is_town =
                has_year && Scanner(typed).take_phrase(towns) && typed == first.text;
            const bool is_phrase = typed != first.text && is_lower(typed[typed.rfind(' ') + 1]) &&
                                   !typed.ends_with("chess");
            const auto start = std::size_t(typed.data() - text.data());
            if (stands_apart(line.text, start, start + typed.size())
                    ? !is_town
                    : name->is_telling && !is_town && !is_phrase)
                check(name->row, first.place);
        } else if (is_alone && typed.size() > 4) {
            const Vocabulary& names = condition_vocabulary();
            const Matches found = names.match(typed, Language::english);
            if (found.unique()) check(found.rows.front(), first.place);
            const std::string hint = suggestion(typed, names.spellings(Language::english));
            if (found.empty() && !hint.empty() && trimmed(line.text) == typed)
                throw InputError(first.place, "unknown condition {}{} A heading may follow Title",
                                 quoted_word(typed), hint);
        }
    }
}

}  // namespace retroproof
