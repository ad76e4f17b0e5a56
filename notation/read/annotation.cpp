#include "notation/read/annotation.h"

#include <algorithm>

#include "notation/text.h"

namespace retroproof {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

// Only b differs between the languages: it is French for white.
std::optional<Colour> colour_of(char letter, Letters letters) {
    if (letter == letter_of(white, letters.language()) || letter == 'w') return white;
    if (letter == letter_of(black, letters.language()) || letter == 'b' || letter == 's')
        return black;
    return {};
}

Square take_square(std::string_view& text) {
    if (text.empty() || !is_lower(text[0]) || !is_square_list(text)) return no_square;
    const Square square = square_named(text.substr(0, 2));
    text.remove_prefix(2);
    return square;
}

// After "=" a colour may stand alone.
UnitPattern take_outcome(std::string_view& text, Letters letters) {
    UnitPattern outcome = take_unit(text, letters);
    if (!outcome.empty() || text.empty()) return outcome;
    outcome.colour = colour_of(text[0], letters);
    outcome.neutral = !outcome.colour && text[0] == 'n';
    if (!outcome.empty() && !text.substr(1).starts_with("ep") && !text.substr(1).starts_with("mat"))
        take_qualities(text);
    else if (!outcome.empty())
        text.remove_prefix(1);
    return outcome;
}

std::optional<Claim> read_claim(std::string_view item, Letters letters) {
    std::string packed(item);
    std::erase_if(packed, is_space);
    std::string_view text = packed;
    Claim claim{.text = std::string(item)};
    const bool is_hidden = text.ends_with("->v");
    text.remove_suffix(is_hidden ? 3 : 0);
    const bool is_mark = take(text, "$");
    if (take(text, "+")) claim.type = Claim::reborn;
    if (!text.starts_with("->") && take(text, "-")) claim.type = Claim::removed;
    claim.unit = take_unit(text, letters);
    if (claim.unit.empty() && take(text, "p")) claim.unit.kind = pawn;
    claim.square = take_square(text);
    const bool swaps = take(text, "<->");
    if (swaps || take(text, "->") || take(text, ">")) {
        claim.type = Claim::moved;
        claim.origin = claim.square;
        const UnitPattern arriving = take_unit(text, letters);
        if (!swaps) claim.becomes = arriving;
        claim.square = take_square(text);
        if (claim.square == no_square) return {};
    }
    // Of several changes, as in +bPd1=Q=w, each leaves what it does not name.
    while (take(text, "=")) {
        UnitPattern outcome = take_outcome(text, letters);
        if (outcome.empty() && take_qualities(text).empty()) return {};
        if (outcome.kind == no_kind) {
            outcome.kind = claim.becomes.kind;
            outcome.namesakes = claim.becomes.namesakes;
        }
        claim.becomes = outcome;
    }
    if (!text.empty() || (claim.square == no_square && claim.becomes.empty())) return {};
    if (claim.square == no_square && (claim.unit.royal || claim.unit.kind == king))
        claim.type = Claim::reformed;
    if (is_hidden) claim.type = Claim::hidden;
    if (is_mark) claim.type = Claim::marked;
    return claim;
}

bool is_prose(std::string_view item) {
    int run = 0;
    for (const char letter : item) {
        run = is_letter(letter) || (letter & 0x80) != 0 ? run + 1 : 0;
        if (run == 4) return true;
    }
    return false;
}

bool take_removal_word(std::string_view& text) {
    const std::size_t space = text.find_last_of(" \n");
    if (space == std::string_view::npos) return false;
    const std::string word = folded(text.substr(space + 1));
    for (const std::string_view stem : {"removed", "vanish", "entfernt", "retire", "enleve"}) {
        if (!word.starts_with(stem)) continue;
        text = text.substr(0, space);
        return true;
    }
    return false;
}

// A list of claims may be separated by spaces alone, as in (wPc7 bPg2).
bool read_claims(std::string_view item, Letters letters, std::vector<Claim>& claims) {
    std::vector<Claim> found;
    if (const auto claim = read_claim(item, letters)) {
        found.push_back(*claim);
    } else {
        for (const std::string_view word : split(item, ' ')) {
            const auto part = read_claim(word, letters);
            if (!part && !word.empty() && word != "&") return false;
            if (part) found.push_back(*part);
        }
    }
    claims.insert(claims.end(), found.begin(), found.end());
    return true;
}

// As magazines print it: wK for a king, and rS for its other forms.
std::string royal_form(Unit unit, Letters letters) {
    return unit.kind == king ? write_coloured(unit, letters)
                             : fmt::format("r{}", letters.of(unit.kind));
}

std::string write_effect(const Effect& effect, Letters letters) {
    std::string placed = write_coloured(effect.unit, letters) + name_of(effect.square);
    switch (effect.type) {
        case Effect::recoloured: return placed;
        case Effect::reborn: return "+" + placed;
        case Effect::hidden: return "+" + placed + "->v";
        case Effect::marked:
            return (effect.origin == no_square ? "$" : "$" + name_of(effect.origin) + "->") +
                   name_of(effect.square);
        case Effect::removed: return "-" + placed;
        case Effect::returned:
            return fmt::format("{}{}->{}", write_coloured(effect.unit, letters),
                               name_of(effect.origin), name_of(effect.square));
        case Effect::transformed: break;
    }
    if (effect.unit.royal)
        return royal_form(effect.former, letters) + "=" + royal_form(effect.unit, letters);
    return fmt::format("{}{}={}", write_coloured(effect.former, letters), name_of(effect.square),
                       letters.of(effect.unit.kind));
}

}  // namespace

std::string_view take_qualities(std::string_view& text) {
    constexpr std::size_t most_initials = 6;
    std::size_t size = 0;
    while (size < std::min(text.size(), most_initials) && is_lower(text[size]) && text[size] != 'x')
        ++size;
    const std::string_view initials = text.substr(0, size);
    text.remove_prefix(size);
    return initials;
}

UnitPattern take_unit(std::string_view& text, Letters letters) {
    std::string_view rest = text;
    UnitPattern unit;
    const std::string_view initials = take_qualities(rest);
    if (!initials.empty()) unit.colour = colour_of(initials[0], letters);
    unit.royal =
        initials.find('r') != std::string_view::npos ||
        (letters.language() == Language::german && initials.find('k') != std::string_view::npos);
    unit.namesakes = letters.take(rest);
    if (unit.namesakes == 0) return {};
    unit.kind = Kind(std::countr_zero(unit.namesakes));
    // Popeye's bG is a Bul grasshopper of either colour.
    if (initials == "b" && unit.kind >= first_fairy_kind) unit.colour.reset();
    text = rest;
    return unit;
}

std::optional<Claim> take_recolouring(std::string_view& text, Letters letters) {
    std::string_view rest = text;
    const UnitPattern outcome = take_outcome(rest, letters);
    if (!outcome.colour && !outcome.neutral) return {};
    Claim claim{.text = fmt::format("={}", text.substr(0, text.size() - rest.size())),
                .becomes = outcome};
    text = rest;
    return claim;
}

Bracket read_bracket(std::string_view text, Letters letters) {
    text = trimmed(text);
    if (text.starts_with('I') && is_square_list(text.substr(1))) return {};  // the imitators
    const bool removal = take_removal_word(text);
    Bracket bracket;
    std::size_t start = 0;
    while (start < text.size()) {
        const std::size_t end = std::min(text.find_first_of(",;", start), text.size());
        const std::string_view item = trimmed(text.substr(start, end - start));
        if (!read_claims(item, letters, bracket.claims)) {
            if (!is_prose(item)) bracket.unreadable = item;
            break;
        }
        start = end + 1;
    }
    for (Claim& claim : bracket.claims) {
        if (!removal) break;
        claim.type = Claim::removed;
        claim.text += " removed";
    }
    return bracket;
}

std::string write_coloured(Unit unit, Letters letters) {
    return fmt::format("{}{}{}",
                       unit.is_neutral() ? 'n' : letter_of(unit.colour(), letters.language()),
                       unit.royal && unit.kind != king ? "r" : "", letters.of(unit.kind));
}

std::vector<std::string> write_units(const Position& board, const WalkTable& walks) {
    std::vector<std::string> units(64);
    for (const Square square : board.occupied())
        units[square] = write_coloured(board.at(square), {Language::english, &walks});
    return units;
}

std::string write_effects(const Journal& journal, Letters letters) {
    std::vector<std::string> items;
    const Effect* previous = nullptr;
    for (const Effect& effect : journal) {
        if (effect.role == Effect::implied) continue;
        if (previous != nullptr && previous->type == Effect::reborn &&
            effect.type == Effect::transformed && effect.square == previous->square)
            items.back().append("=").append(letters.of(effect.unit.kind));
        else
            items.push_back(write_effect(effect, letters));
        previous = &effect;
    }
    return joined(items, ", ");
}

}  // namespace retroproof
