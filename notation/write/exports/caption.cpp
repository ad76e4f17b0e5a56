// What a magazine prints around a diagram.

#include <algorithm>

#include "notation/read/raw_problem.h"
#include "notation/read/solution_tree.h"
#include "notation/write/exports/exports.h"
#include "notation/write/form_text.h"

namespace retroproof::exports {
namespace {

// The stipulation, and then whatever qualifies it.
std::vector<std::string> caption_terms(const StatedProblem& problem) {
    if (!problem.stipulation) return {problem.typed_stipulation};
    const Stipulation& stipulation = *problem.stipulation;
    if (!problem.earlier.empty())
        throw InputError("a game through several diagrams cannot be exported", stipulation.place);
    std::vector<std::string> terms;
    if (problem.is_retractor()) {
        const std::string all = write_retractor_terms(problem);
        for (const std::string_view term : split(all, ',')) terms.emplace_back(trimmed(term));
    } else if (problem.is_forward()) {
        terms.push_back((stipulation.exact ? "exact-" : "") + write_demand(stipulation.demand));
        if (problem.half_duplex) terms.emplace_back("Half-duplex");
    } else if (problem.is_series_game() || stipulation.then) {
        terms.push_back(write_game_terms(stipulation, problem.start ? "A to B" : "PG"));
    } else {
        terms.push_back(fmt::format("{} in {}{}", problem.start ? "A to B" : "PG",
                                    stipulation.exact ? "exactly " : "",
                                    write_moves(stipulation.plies)));
    }
    if (problem.intent.count != 1) terms.push_back(counted(problem.intent.count, "solution"));
    return terms;
}

// Popeye's name in words: "AntiCirce RexInclusive" is printed "Anticirce Rex Inclusive".
std::string printed_name(std::string_view name) {
    std::string text;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool follows_word = at > 0 && is_lower(name[at - 1]);
        const bool follows_initials = at > 1 && is_upper(name[at - 1]) && is_upper(name[at - 2]) &&
                                      at + 1 < name.size() && is_lower(name[at + 1]);
        if (is_upper(name[at]) && (follows_word || follows_initials)) text += ' ';
        text += name[at];
    }
    constexpr auto exceptions = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"Anti Circe", "Anticirce"},
         {"Anti ", "Anti-"},
         {"Mate Remove", "#Remove"},
         {"Kobul", "KoBul"},
         {"Koe Ko", "Köko"},
         {"Koeko", "Köko"},
         {"Immun ", "Immune "},
         {"chrom ", "chrome "},
         {"Vogtlaender", "Vogtländer"},
         {"Patrouille", "Patrol Chess"},
         {"Take&Make Chess", "Take&Make"},
         {"Make&Take Chess", "Make&Take"},
         {"Circe PWC", "PWC"},
         {"Contra Parrain", "Contraparrain"},
         {"Bi Woozles", "BiWoozles"},
         {"Bi Heff", "BiHeff"},
         {"Prom Only", "Promotion only to"},
         {"Prom Squares", "Promotion Squares"},
         {"No IProm", "No Promotion to Imitator"}});
    for (const auto& [spelt, printed] : exceptions)
        if (const std::size_t at = text.find(spelt); at != std::string::npos)
            text.replace(at, spelt.size(), printed);
    return text;
}

void add_unit_notes(Figure& figure, const WalkTable& walks) {
    const Position& board = figure.board;
    const auto note = [&](std::string name, Squares squares) {
        name[0] = upper(name[0]);
        if (squares.any()) figure.notes.push_back(name + ": " + names_of(squares));
    };
    for (int kind = first_fairy_kind; kind < walks.kind_end(); ++kind)
        note(name_of(walks.walk(Kind(kind))), board.units(Kind(kind)));
    note("royal", board.royals() - board.units(king));
    note("second board", board.mirrored());
}

}  // namespace

std::vector<Figure> figures_of(const StatedProblem& problem) {
    const Rules& rules = problem.rules;
    const std::vector<std::string> terms = caption_terms(problem);
    Figure diagram{target_of(problem).board, terms.front(), {terms.begin() + 1, terms.end()}};
    for (const std::string& name : condition_names(rules))
        diagram.notes.push_back(printed_name(name));
    for (const std::string& term : problem.typed_terms) diagram.notes.push_back(printed_name(term));
    if (rules.shuffles_array() && !problem.any_array)
        diagram.notes.push_back("Array " + write_array(rules.array(), problem.language));
    add_unit_notes(diagram, rules.walks());
    for (const std::string& phrase : unknowns_in_words(problem.unknown))
        diagram.notes.push_back(phrase);
    if (problem.rights.no_castling.any())
        diagram.notes.push_back("No castling: " + names_of(problem.rights.no_castling));
    if (problem.rights.en_passant.value_or(no_square) != no_square)
        diagram.notes.push_back("En passant: " + name_of(*problem.rights.en_passant));
    const Diagram target = target_of(problem);
    if (target.castling) {
        const Squares rooks = *target.castling - target.board.royals();
        diagram.notes.push_back("Final castling rights: " +
                                (rooks.any() ? names_of(rooks) : "none"));
    }
    if (target.en_passant)
        diagram.notes.push_back("Final en passant: " + (*target.en_passant == no_square
                                                            ? "none"
                                                            : name_of(*target.en_passant)));
    if (!problem.label.twin.empty()) diagram.notes.push_back("Twin " + problem.label.twin);
    if (!problem.start) return {diagram};

    Figure start{*problem.start, fmt::format("A, {} begins", name_of(problem.start->to_move))};
    add_unit_notes(start, rules.walks());
    return {start, diagram};
}

std::vector<std::string> credits_of(const Label& label) {
    std::vector<std::string> credits = label.headings;
    std::erase_if(credits, [&](const std::string& heading) {
        return heading.empty() || heading == solution_left_out || heading == cook_left_out ||
               std::ranges::count(label.authors, heading) > 0;
    });
    return credits;
}

// Custom fixes only the grasshopper and the nightrider. Other kinds get a symbol each.
Symbol symbol_of(Kind kind, const WalkTable& walks) {
    if (kind < first_fairy_kind) return {kind};
    const Walk& walk = walks.walk(kind);
    if (is_nightrider(walk)) return {knight, 2};
    if (name_of(walk) == "grasshopper") return {queen, 2};
    constexpr std::array<Symbol, kind_slots - first_fairy_kind> others{{{queen, 3},
                                                                        {rook, 3},
                                                                        {bishop, 3},
                                                                        {knight, 3},
                                                                        {queen, 1},
                                                                        {rook, 1},
                                                                        {bishop, 1},
                                                                        {knight, 1},
                                                                        {rook, 2}}};
    return others[kind - first_fairy_kind];
}

}  // namespace retroproof::exports
