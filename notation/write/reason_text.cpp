// The reasons against positions, in words and as JSON.
#include "notation/write/retro_report.h"

namespace retroproof {
namespace {

std::string unit_list(const Rules& rules, const Position& position, Squares squares) {
    std::vector<std::string> names;
    for (const Colour side : {white, black})
        for (const Square square :
             (squares & position.units(side)) - (side == white ? position.neutrals() : Squares()))
            names.push_back(
                fmt::format("{}{}{}", "wbn"[position.at(square).colours - 1],
                            Letters(Language::english, &rules.walks()).of(position.kind_at(square)),
                            name_of(square)));
    return joined(names, " ");
}

std::string square_list(Squares squares) {
    return squares.size() > 16 ? "the squares that they need" : names_of(squares);
}

std::string without_origin(const Rules& rules, const Position& position, const Reason& reason) {
    const std::string units = unit_list(rules, position, reason.units);
    const char* way = reason.fault == Fault::no_promotion ? ", at home or by promotion" : "";
    std::string text =
        reason.available == 0
            ? fmt::format("{} has no origin from which it can have come{}", units, way)
            : fmt::format("{} have only {} between them{}", units,
                          counted(reason.available, "origin"), way);
    if (reason.squares.any())
        text +=
            fmt::format(", given that {} never moved", unit_list(rules, position, reason.squares));
    return text;
}

std::string too_many_captures(const Rules& rules, const Position& position, const Reason& reason) {
    const std::string_view enemy = name_of(opposite(reason.side));
    std::string text =
        fmt::format("{}'s pawns need {}", name_of(reason.side), counted(reason.needed, "capture"));
    if (reason.units.any())
        text += fmt::format(" (for {})", unit_list(rules, position, reason.units));
    text +=
        fmt::format(", but {} can have fed them only {}", enemy, counted(reason.available, "unit"));
    if (reason.squares.any())
        text += fmt::format("; what is missing from {} died out of their reach",
                            names_of(reason.squares));
    return text;
}

std::string with_promotions(const Reason& reason) {
    if (reason.needed == 0) return "";
    return fmt::format(" and allow the {} that the pieces need",
                       counted(reason.needed, "promotion"));
}

std::string by_counting(const Rules& rules, const Position& position, const Reason& reason) {
    const std::string_view side = name_of(reason.side);
    const std::string units = unit_list(rules, position, reason.units);
    switch (reason.fault) {
        case Fault::royal_count:
            return fmt::format("{} has {}", side, counted(reason.needed, "king"));
        case Fault::foreign_unit: return fmt::format("{} cannot come from the array", units);
        case Fault::stray_pawn: return fmt::format("{} stands where no pawn can", units);
        case Fault::too_many_units:
            return fmt::format("there are {} units, of {} at the start", reason.needed,
                               reason.available);
        case Fault::too_many_pawns:
            return fmt::format("{} {} pawns to account for {}",
                               reason.available > 8 ? "the two sides together need"
                                                    : fmt::format("{} needs", side),
                               reason.needed, units);
        case Fault::no_route:
        case Fault::no_promotion: return without_origin(rules, position, reason);
        case Fault::captures: return too_many_captures(rules, position, reason);
        case Fault::no_victim:
            return fmt::format(
                "too few of {}'s missing units can have reached {} to be taken by pawns", side,
                square_list(reason.squares));
        case Fault::back_rank_order:
            return fmt::format(
                "{} never left their first rank, and cannot have got into this order", units);
        case Fault::parity:
            return fmt::format("no unit can have lost a tempo, and the moves made leave {} to move",
                               name_of(opposite(reason.side)));
        case Fault::no_kernel:
            return fmt::format(
                "no set of pawn captures, with {} to take, lets the pawns pass each other to their "
                "files{}",
                counted(reason.available, "missing unit"), with_promotions(reason));
        default:
            return fmt::format(
                "with {} to take, each set of captures that would bring the pawns to their files{} "
                "fails on the order of the pawns, their ranks or where their victims could go",
                counted(reason.available, "missing unit"), with_promotions(reason));
    }
}

std::string words_for(const Rules& rules, const Position& position, const Reason& reason) {
    const std::string_view side = name_of(reason.side);
    const std::string units = unit_list(rules, position, reason.units);
    const std::string tried = counted(reason.needed, "arrangement");
    switch (reason.fault) {
        case Fault::rights_not_home:
            return fmt::format("{} cannot castle without the unit of {}", side,
                               names_of(reason.squares));
        case Fault::waiting_in_check:
            return fmt::format("{} is in check from {}, but is not to move", side, units);
        case Fault::impossible_check:
            return fmt::format("no move by {} can have given the check from {}", side, units);
        case Fault::no_double_step:
            return fmt::format("{} cannot just have made a double step over {}", side,
                               names_of(reason.squares));
        case Fault::en_passant_denied:
            return "it would allow a capture en passant, which the position denies";
        case Fault::cage:
            return fmt::format(
                "the cage {} cannot be undone, whatever happens outside it ({} tried)", units,
                tried);
        case Fault::shut_out:
            return fmt::format(
                "the cage {} cannot be undone without shutting a piece out from {} ({} tried)",
                units, names_of(reason.squares), tried);
        case Fault::out_of_tempo:
            return fmt::format("{} runs out of retractions before {} can be undone ({} tried)",
                               side, units, tried);
        case Fault::retro_stalemate: return fmt::format("{} has no last move", side);
        case Fault::dead_ends:
            return fmt::format(
                "{}{} leads to a position that is illegal too",
                units.empty() ? ""
                              : fmt::format("the check from {} must be taken back, and ", units),
                reason.needed == 1
                    ? fmt::format("{}'s only retraction", side)
                    : fmt::format("each of {}'s {} retractions", side, reason.needed));
        case Fault::repetition: return "this position has been met already";
        case Fault::dead_position: return "the position is dead, so the game was over";
        case Fault::fifty_moves:
            return "50 moves have passed without a capture or a pawn move, so the game "
                   "was over";
        default: return by_counting(rules, position, reason);
    }
}

std::string sentence(std::string text) {
    const bool names_unit = text.size() > 1 && is_upper(text[1]);
    if (!names_unit) text[0] = upper(text[0]);
    return text + ".";
}

}  // namespace

std::string_view name_of(Argument argument) {
    constexpr std::array<std::string_view, argument_count> names{
        "material",        "checks",    "pawn-captures",   "victims", "promotions",
        "steady-units",    "back-rank", "cages",           "parity",  "proof-kernel",
        "backward-search", "tempo",     "order-of-events", "shields"};
    return names[std::size_t(argument)];
}

std::string write_reason(const Rules& rules, const Position& position, const Reason& reason) {
    return sentence(words_for(rules, position, reason));
}

std::string write_reason_tree(const Rules& rules, const Position& position, const Reason& reason,
                              const std::string& lead, std::size_t indent) {
    std::string words = words_for(rules, position, reason);
    if (lead.empty())
        words = sentence(words);
    else
        words = lead + ": " + words + ".";
    if (!reason.branches.empty()) words.back() = ':';
    std::string text = paragraph(words, indent);

    // Retractions that fail in the same words are told together.
    std::vector<bool> told(reason.branches.size());
    for (std::size_t index = 0; index < told.size(); ++index) {
        if (told[index]) continue;
        const Branch& branch = reason.branches[index];
        const std::string own = words_for(rules, branch.unmove.before, branch.reason);
        std::vector<std::string> moves{write_retraction(rules, branch.unmove)};
        for (std::size_t later = index + 1; later < told.size(); ++later) {
            const Branch& other = reason.branches[later];
            if (!branch.reason.branches.empty() || !other.reason.branches.empty() ||
                words_for(rules, other.unmove.before, other.reason) != own)
                continue;
            told[later] = true;
            moves.push_back(write_retraction(rules, other.unmove));
        }
        text += write_reason_tree(rules, branch.unmove.before, branch.reason, joined(moves, ", "),
                                  std::min<std::size_t>(indent + 2, 32));
    }
    return text;
}

Json reason_json(const Rules& rules, const Position& position, const Reason& reason) {
    Json json{{"argument", name_of(reason.argument)},
              {"text", write_reason(rules, position, reason)}};
    for (const Branch& branch : reason.branches)
        json["retractions"].emplace_back(
            reason_json(rules, branch.unmove.before, branch.reason))["move"] =
            retraction_string(rules, branch.unmove);
    return json;
}

}  // namespace retroproof
