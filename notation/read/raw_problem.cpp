#include "notation/read/raw_problem.h"

#include <algorithm>
#include <utility>

#include "conditions/catalogue.h"
#include "conditions/turns/turn_order.h"
#include "notation/read/solution_text.h"
#include "notation/text.h"

namespace retroproof {
namespace {

bool has_condition(const RawProblem& raw, std::string_view name) {
    return std::ranges::count(raw.conditions, name, &Condition::name) > 0;
}

// Fairy problems in forward play may do without a king, and where kings are mortal a side has any
// number.
void check_kings(const RawProblem& raw, const StatedProblem& problem, const Fen& fen,
                 const Unknowns& unknown = {}) {
    const Rules& rules = problem.rules;
    if (!rules.needs_kings() || unknown.colours || raw.is_for_print) return;
    const bool is_fairy = !rules.conditions().empty() || rules.walks().has_fairies() ||
                          fen.board.neutrals().any() || fen.board.royals() != fen.board.units(king);
    for (const Colour side : {white, black}) {
        const Squares royals = fen.board.royals(side);
        if (royals.empty() && (unknown.units[side].any() || unknown.most_added > 0)) continue;
        const bool may_lack =
            problem.is_forward()
                ? is_fairy || raw.may_lack_king[side] || problem.stipulation->demand.series ||
                      problem.stipulation->demand.is_help()
                : raw.start && (problem.is_series_game() ||
                                (raw.start->board.royals(side).empty() &&
                                 (raw.may_lack_king[side] || raw.start->board.neutrals().any())));
        if (royals.empty() && !may_lack)
            throw InputError(
                fen.place,
                "{} has no king (a king in another form is written as in: Pieces {} Royal Sf3)",
                name_of(side), name_of(side));
        if (royals.size() > 1)
            throw InputError(fen.place, "{} has more than one king: {}", name_of(side),
                             names_of(royals));
    }
}

// Any array with the kings and rooks that the FEN names will do, if no unit is ever sent home.
Array array_for(const Fen& fen) {
    for (const Array& array : Array::all_chess960())
        if (array.castlers_at_home(fen.board).contains(fen.castling.value_or(Squares())))
            return array;
    throw InputError("no Chess960 array has these castling rights", fen.place);
}

// In a proof game a second list of imitators is the diagram's, and otherwise the first is.
void bind_imitators(std::vector<Condition>& conditions) {
    const auto is_unbound = [](const Condition& condition) {
        return condition.row().name() == "Imitator" && !condition.has("Diagram");
    };
    const auto first = std::ranges::find_if(conditions, is_unbound);
    if (first == conditions.end()) return;
    const auto second = std::find_if(first + 1, conditions.end(), is_unbound);
    const Condition& last = second == conditions.end() ? *first : *second;
    *first = Condition(first->name() + " Diagram " + joined(last.values(), " "));
    if (second != conditions.end()) conditions.erase(second);
}

// As in Popeye, Black begins a=>b unless an option says otherwise; a FEN may say so too.
Colour first_mover(const RawProblem& raw) {
    if (raw.first_to_move) return *raw.first_to_move;
    if (!raw.start) return raw.half_duplex ? black : white;
    if (raw.stipulation && raw.stipulation->series != Series::none) {
        if (raw.white_to_play)
            throw InputError("White plays a series anyway; leave out WhiteToPlay",
                             *raw.white_to_play);
        return raw.half_duplex ? black : raw.start->to_move.value_or(white);
    }
    if (!raw.white_to_play && !raw.half_duplex) return raw.start->to_move.value_or(black);
    return raw.white_to_play && raw.half_duplex ? black : white;
}

// Whom Popeye binds by a plain Maximummer: the defender, the idle side of a series, and in other
// help play the side that does not move last.
Colour bound_side(const RawProblem& raw, const StatedProblem& problem) {
    if (problem.is_forward()) {
        const forward::Demand& demand = problem.stipulation->demand;
        return (demand.series && demand.is_help()) != problem.half_duplex ? white : black;
    }
    if (!raw.stipulation || raw.stipulation->plies == 0) return black;
    if (problem.is_series_game()) return opposite(first_mover(raw));
    return raw.stipulation->plies % 2 == 0 ? first_mover(raw) : opposite(first_mover(raw));
}

void set_first_turn(const RawProblem& raw, std::vector<Condition>& conditions) {
    const auto& [number, place] = raw.first_turn.value();
    const auto found = std::ranges::find_if(conditions, [](const Condition& condition) {
        return condition.row().options.starts_with("Turn<") && !condition.has("Turn");
    });
    if (found == conditions.end())
        throw InputError("Turn needs a condition with several moves a turn", place);
    const std::uint64_t turn = read_number(number).value_or(0);
    if (turn < 1 || turn > 99) throw InputError("Turn takes a number from 1 to 99", place);
    *found = Condition(fmt::format("{} Turn {}", found->name(), turn));
}

void check_turns(const RawProblem& raw, const StatedProblem& problem) {
    if (TurnOrder::among(problem.rules.parts()) == nullptr || !raw.stipulation) return;
    using forward::Demand;
    const Demand& demand = raw.stipulation->demand;
    const bool is_mate = !demand.series && demand.end == Demand::mate &&
                         (demand.form <= Demand::self || demand.form == Demand::help);
    if (problem.is_retractor() || problem.is_series_game() || raw.binds_rights || !is_mate ||
        (raw.stipulation->then && raw.stipulation->then->length > 0))
        throw InputError(
            "with several moves a turn, only dia, a=>b, #, s# and h# are supported, and without "
            "BindRights",
            raw.stipulation->place);
}

void set_rules(const RawProblem& raw, const WalkTable& walks, StatedProblem& problem) {
    std::vector<Condition> conditions = raw.conditions;
    if (raw.first_turn) set_first_turn(raw, conditions);
    if (raw.maximummer_defends && bound_side(raw, problem) == white) {
        if (raw.is_plain_fen)
            throw InputError(
                "without a colour, this condition binds Black in print and here White in Popeye; "
                "name the side, as in BlackMaximummer",
                raw.conditions_place);
        for (Condition& condition : conditions)
            if (const std::string& name = condition.name(); may_bind_defender(name))
                condition = Condition("White" + name.substr(std::size("Black") - 1));
    }
    if (raw.names_boards && !has_condition(raw, "AliceChess"))
        conditions.emplace_back("AliceChess");
    if (raw.stipulation && !problem.is_forward()) bind_imitators(conditions);
    const auto names_files = [](const std::optional<Fen>& fen) {
        return fen && fen->names_rook_files;
    };
    if (names_files(raw.diagram) || names_files(raw.start)) conditions.emplace_back("Chess960");
    try {
        problem.rules = Rules(conditions, raw.array.value_or(Array()), walks);
    } catch (const BadCondition& error) {
        throw InputError(error.what(), raw.conditions_place);
    }
    const std::optional<Fen>& first =
        raw.stipulation && !problem.is_forward() && !problem.is_retractor() ? raw.start
                                                                            : raw.diagram;
    if (first) problem.rules = problem.rules.admitting(first->board);
    for (const auto& rule : problem.rules.parts())
        if (const std::string objection =
                rule->objection(first ? first->board : problem.rules.start());
            !objection.empty())
            throw InputError(objection, raw.conditions_place);
    if (raw.array_place && !problem.rules.shuffles_array())
        throw InputError("an array needs Condition Chess960", *raw.array_place);
    problem.any_array = problem.rules.shuffles_array() && !raw.array;
    if (problem.any_array && first && !problem.is_retractor() && first->castling &&
        problem.rules.conditions().size() == 1) {
        problem.rules = problem.rules.with_array(array_for(*first));
        problem.any_array = false;
    }
}

void set_start(const RawProblem& raw, StatedProblem& problem) {
    const Stipulation& stipulation = *problem.stipulation;
    if (!raw.start)
        throw InputError("a=>b needs position A before the stipulation, and B after it",
                         stipulation.place);
    if (problem.any_array)
        throw InputError("a=>b under Chess960 needs an array, as in: Array RQSBBKRS",
                         stipulation.place);
    check_kings(raw, problem, *raw.start);
    problem.start = starting_position(problem.rules, *raw.start, raw.rights, first_mover(raw));
}

// As in Popeye, WhiteToPlay takes the first ply off help play.
void set_roles(const RawProblem& raw, StatedProblem& problem) {
    problem.half_duplex = raw.half_duplex.has_value();
    forward::Demand& demand = problem.stipulation->demand;
    if (raw.first_to_move) problem.half_duplex = demand.starter() != *raw.first_to_move;
    if (!raw.white_to_play) return;
    if (demand.step() == 1 || demand.length % 2 == 1 ||
        (demand.length == 2 && demand.form != forward::Demand::help))
        throw InputError("WhiteToPlay goes only with help play in whole moves",
                         problem.stipulation->place);
    --demand.length;
}

// A printed diagram shows no rights, and board editors fill in those fields at will.
void drop_rights(RawProblem& raw, StatedProblem& problem) {
    const Fen& fen = problem.full_fen.emplace(*raw.diagram);
    raw.diagram = Fen{.board = fen.board, .to_move = fen.to_move, .place = fen.place};
}

// Where Black begins, the game is one from A to B.
void set_proof_game(const RawProblem& raw, StatedProblem& problem) {
    if (raw.white_to_play)
        throw InputError(
            "in Popeye, WhiteToPlay takes a ply off a proof game; leave it out, and give the "
            "length that is meant",
            *raw.white_to_play);
    // Popeye would move the ranks below a lost one up.
    if (raw.diagram && raw.diagram->squares <= 56)
        throw InputError(raw.diagram->place, "the board has {} squares, not 64",
                         raw.diagram->squares);
    if (first_mover(raw) == black) {
        if (problem.any_array)
            throw InputError("for Black to begin under Chess960, give an array", raw.label.place);
        problem.stipulation->goal = Stipulation::a_to_b;
        problem.start.emplace(problem.rules.start()).to_move = black;
    }
    if (raw.rights.place.line != 0)
        throw InputError(
            "NoCastling and EnPassant describe where play starts, and a proof game starts from "
            "the array; to bind the diagram's rights, give a full FEN and Option BindRights",
            raw.rights.place);
}

void check_who_begins(const RawProblem& raw, const StatedProblem& problem) {
    if (raw.duplex) throw InputError("Duplex is not supported in this kind of file", *raw.duplex);
    if (raw.first_to_move && (raw.half_duplex || raw.white_to_play))
        throw InputError("FirstToMove does not go with Duplex, HalfDuplex or WhiteToPlay",
                         raw.half_duplex ? *raw.half_duplex : *raw.white_to_play);
    if ((raw.half_duplex || raw.first_to_move) && (!raw.stipulation || problem.is_retractor()))
        throw InputError("Duplex, HalfDuplex and FirstToMove need a game or forward play",
                         raw.half_duplex.value_or(raw.label.place));
}

void check_form(const RawProblem& raw, const StatedProblem& problem) {
    if (problem.unknown.any() && problem.rules.has_two_boards())
        throw InputError("unknown units are not supported on two boards", *raw.unknown_place);
    const Stipulation stipulation = raw.stipulation.value_or(Stipulation());
    // Play cannot go on after a mate or a stalemate anyway.
    if (raw.goal_is_end &&
        (stipulation.demand.end >= forward::Demand::check || problem.is_series_game()))
        throw InputError("GoalIsEnd is not supported with this stipulation", *raw.goal_is_end);
    if (!problem.rules.has_check() &&
        (stipulation.series > Series::plain ||
         (stipulation.then && stipulation.then->end == forward::Demand::mate)))
        throw InputError("the stipulation needs check, which these conditions do not have",
                         stipulation.place);
}

void check_last_position(const StatedProblem& problem, const Fen& diagram, int plies) {
    if (problem.full_fen && problem.full_fen->names_rook_files && !problem.rules.shuffles_array())
        throw InputError(
            "the FEN names rooks by their files, as in Chess960; give Condition Chess960 if that "
            "is meant, and else the board alone",
            diagram.place);
    const Colour first = problem.start ? problem.start->to_move : white;
    const Colour next = plies % 2 == 0 ? first : opposite(first);
    if (diagram.to_move.value_or(next) != next && !problem.is_series_game())
        throw InputError(diagram.place,
                         "the FEN has {} to move, but after {} moves it is {}'s turn; "
                         "if the length is right, give the board alone",
                         name_of(opposite(next)), write_moves(plies), name_of(next));
    if (!problem.any_array) check_castling(problem.rules.array(), diagram);
}

}  // namespace

WalkTable settle_kinds(RawProblem& raw) {
    WalkTable used;
    std::vector<std::optional<Fen>*> boards{&raw.start, &raw.diagram};
    for (auto& [plies, fen] : raw.earlier) boards.push_back(&fen);
    for (std::optional<Fen>* fen : boards) {
        const bool is_first = fen == &raw.start || !raw.start;
        for (const Square square : *fen ? (*fen)->board.occupied() : Squares()) {
            Unit unit = (*fen)->board.at(square);
            const int known = used.kind_end();
            if (unit.kind >= raw.walks.kind_end())
                throw InputError("unknown units are only for the diagram that a proof game reaches",
                                 (*fen)->place);
            if (unit.kind == pawn && has_condition(raw, "BerolinaPawns")) {
                unit.kind = read_kind("BP", Language::english, used, (*fen)->place);
            } else if (unit.kind >= first_fairy_kind) {
                Walk walk = raw.walks.walk(unit.kind);
                const bool is_knight = raw.n_is_knight() && is_nightrider(walk);
                if (walk.name == "nightrider") walk.code = "N";
                if (walk.name == "marine pawn" && !has_condition(raw, "MarineChess") &&
                    !has_condition(raw, "UltramarineChess"))
                    throw InputError(
                        "without MarineChess or UltramarineChess, a marine pawn is not supported",
                        (*fen)->place);
                unit.royal = unit.royal || walk.is(Stride::royal);
                unit.kind = is_knight ? knight : add_kind(walk, used, (*fen)->place);
            }
            if (is_first) used.note_present(unit.kind);
            if (!is_first && unit.kind >= known) used.forbid_promotion(unit.kind);
            (*fen)->board.replace(square, unit);
        }
    }
    // A condition may name a piece that the problem defines, and that no diagram has.
    for (int kind = first_fairy_kind; kind < raw.walks.kind_end(); ++kind) {
        const Walk& walk = raw.walks.walk(Kind(kind));
        const auto names_it = [&](const Condition& condition) {
            return std::ranges::count(split(condition.name(), ' '), walk.code) > 0;
        };
        if (!walk.name.empty() || std::ranges::none_of(raw.conditions, names_it)) continue;
        const int known = used.kind_end();
        if (const Kind added = add_kind(walk, used, raw.conditions_place); added >= known)
            used.forbid_promotion(added);
    }
    return used;
}

bool RawProblem::n_is_knight() const {
    const bool goes_backward = stipulation && stipulation->goal != Stipulation::forward_play;
    return language == Language::english && !letter_s && (goes_backward || is_plain_fen) &&
           !has_condition(*this, "CavalierMajeur");
}

Kind RawProblem::read_kind(const Word& code, Walk::Hurdle hurdle) {
    if (code.text == "?" || folded(code.text) == "x") {
        unknown_place = code.place;
        return unknown_kind;
    }
    const Kind kind = retroproof::read_kind(code.text, language, walks, code.place, hurdle);
    if (kind == no_kind) throw InputError(unknown_code(code.text, language, true), code.place);
    letter_s |= kind == knight;
    return kind;
}

// It may join a list of pieces.
void RawProblem::set_diagram(Scanner& scanner, bool may_stop_early) {
    const Word word = scanner.peek();
    const Position listed = diagram ? diagram->board : Position();
    const bool repeats = diagram && has_forsyth;
    if (!repeats)
        diagram = read_fen(
            scanner, [&](const Word& code) { return read_kind(code); }, may_stop_early);
    has_forsyth = true;
    Position& whole = diagram->board;
    if (repeats || whole.occupied().meets(listed.occupied()))
        throw InputError("the problem has a diagram already; is NextProblem missing?", word.place);
    for (const Square square : listed.occupied()) whole.put(square, listed.at(square));
    whole.transfer(listed.mirrored());
}

void RawProblem::set_array(const Word& word) {
    array_place = word.place;
    array = read_array(word.text, language);
    if (array || folded(word.text) == "any") return;
    throw InputError(word.place,
                     "{} is not a Chess960 array: that has the eight officers, with the king "
                     "between the rooks and the bishops on opposite colours",
                     quoted_word(word.text));
}

Position& RawProblem::board(Place place) {
    has_forsyth &= diagram.has_value();
    if (!diagram) diagram = Fen{.place = place};
    return diagram->board;
}

StatedProblem finish(RawProblem raw) {
    if (!raw.unread.empty()) throw InputError(raw.unread.front().cause);
    if (raw.intent.solutions.size() + raw.intent.cooks.size() > most_printed_lines)
        throw InputError(raw.label.place, "the limit is {} printed solutions and cooks",
                         most_printed_lines);
    // As in Jacobi.
    if (raw.first_to_move && !raw.diagram && raw.stipulation &&
        raw.stipulation->goal == Stipulation::forward_play)
        raw.board(raw.label.place) = raw.array.value_or(Array()).position();
    take_hidden_terms(raw);
    const Unknowns unknown = take_unknowns(raw);
    const WalkTable walks = settle_kinds(raw);
    StatedProblem problem{.label = raw.label,
                          .language = raw.language,
                          .stipulation = raw.stipulation,
                          .binds_rights = raw.binds_rights,
                          .rights = raw.rights,
                          .intent = raw.intent,
                          .retractor = raw.retractor,
                          .unknown = unknown};
    const bool ends_game = problem.stipulation && !problem.is_forward() && !problem.is_retractor();
    if (ends_game && !raw.binds_rights && raw.diagram && raw.diagram->castling)
        drop_rights(raw, problem);
    if (raw.diagram && raw.diagram->misfit) throw InputError(*raw.diagram->misfit);
    problem.diagram = raw.diagram;
    problem.units_before_twinning = raw.units_before_twinning;
    check_who_begins(raw, problem);
    if (problem.is_forward()) set_roles(raw, problem);
    set_rules(raw, walks, problem);
    if (raw.diagram) check_kings(raw, problem, *raw.diagram, unknown);
    check_form(raw, problem);
    set_earlier_diagrams(raw, problem);
    check_turns(raw, problem);
    settle_retractor_terms(problem);
    if (ends_game && problem.stipulation->goal == Stipulation::a_to_b)
        set_start(raw, problem);
    else if (ends_game)
        set_proof_game(raw, problem);
    if (ends_game && raw.diagram)
        check_last_position(problem, *raw.diagram, problem.stipulation->plies);
    for (const auto& [plies, fen] : raw.earlier) {
        check_kings(raw, problem, fen.value());
        check_last_position(problem, fen.value(), plies);
    }
    if (problem.is_game() && !raw.diagram && !raw.intent.solutions.empty()) {
        try {
            problem.derived = {.diagram = true, .length = !problem.stipulation};
            derive_diagram(problem, problem.derived.length);
        } catch (const InputError& error) {
            problem.derived = {.fault = error};
        }
    }
    return problem;
}

Entry entry_of(const RawProblem& raw) {
    try {
        return finish(raw);
    } catch (const InputError& error) {
        return BadProblem{raw.label, error, printable_form(raw)};
    }
}

void add_entries(std::vector<Entry>& entries, RawProblem raw) {
    const std::optional<Place> duplex = std::exchange(raw.duplex, {});
    if (duplex && raw.half_duplex) {
        entries.emplace_back(
            BadProblem{raw.label, InputError("Duplex does not go with HalfDuplex", *duplex)});
        return;
    }
    raw.label.half = duplex ? 1 : 0;
    entries.push_back(entry_of(raw));
    if (!duplex) return;
    raw.label.half = 2;
    raw.half_duplex = duplex;
    raw.intent = {.count = raw.intent.count};
    raw.label.twin += raw.label.twin.empty() ? "duplex" : "-duplex";
    if (raw.diagram) raw.diagram->to_move.reset();
    entries.push_back(entry_of(raw));
}

void hand_over(std::vector<Entry>& entries, EntryVisitor visit) {
    for (Entry& entry : entries) visit(std::move(entry));
    entries.clear();
}

void read_field(const Word& value, FunctionRef<void(Scanner&)> read) {
    Scanner scanner(value.text, value.place);
    if (scanner.done()) throw InputError("the value is empty", value.place);
    read(scanner);
    if (!scanner.done())
        throw InputError(scanner.peek().place, "{} is not understood",
                         quoted_word(scanner.peek().text));
}

bool ends_list(const Word& word, const Matches& items, Keywords keywords) {
    if (word.empty()) return true;
    if (items.whole) return false;
    const Matches others = keywords(word);
    if (others.empty()) return false;
    if (items.empty() || others.whole || (word.starts_line && others.unique())) return true;
    throw InputError(word.place, "{} is ambiguous: write more of the word", quoted_word(word.text));
}

}  // namespace retroproof
