// A problem while it is being read, before its parts are checked against each other.
#pragma once

#include "notation/read/stated_problem.h"

namespace retroproof {

constexpr std::size_t most_printed_lines = 1000;  // the solutions and cooks of one problem

// Stands for X and x on a board that is being read, and as a neutral for ?.
constexpr Kind unknown_kind = Kind(kind_slots - 1);

// Does this condition, when named without its "Black", bind whichever side defends?
inline bool may_bind_defender(std::string_view name) {
    return name.starts_with("BlackMaximummer") || name == "BlackUltraSchachZwang";
}

// A statement that could not be read, as it was typed.
struct UnreadTerm {
    enum Topic : std::uint8_t { stipulation, conditions, options };
    Topic topic = stipulation;
    std::string text;
    InputError cause;
};

// A word before units in a list, such as Inspired. They are read as if on the second board.
struct UnitMark {
    std::string_view word, condition;
    Place place;
};

struct RawProblem {
    Label label;
    Language language = Language::english;
    std::optional<Stipulation> stipulation;
    std::optional<Fen> diagram;
    std::optional<Fen> start;
    std::vector<std::pair<int, std::optional<Fen>>> earlier;  // diagrams, each with its ply
    // Signs that a further stipulation or diagram belongs to another problem.
    bool has_late_credit = false;  // after the stipulation and the diagram
    bool stage_has_credit = false, stage_has_conditions = false;  // before a further stipulation
    bool is_closed = false;  // by a further stipulation of forward play
    std::vector<std::string> units_before_twinning;
    std::vector<Condition> conditions;
    Place conditions_place;
    bool maximummer_defends = false;  // it was named without a colour
    std::optional<Array> array;
    std::optional<Place> array_place;  // also set by `Array any`
    Rights rights;
    bool binds_rights = false;
    std::optional<Place> goal_is_end;
    std::optional<std::pair<std::string, Place>> first_turn;  // as `Option Turn` gives it
    std::optional<Place> white_to_play;
    std::optional<Place> half_duplex;
    std::optional<Place> duplex;
    std::optional<Colour> first_to_move;
    bool is_for_print = false;            // so it may have any kings
    std::array<bool, 2> may_lack_king{};  // by side
    std::vector<UnreadTerm> unread;       // with any, the problem can only be printed
    Intent intent;
    RetractorTerms retractor;
    Unknowns unknown;                    // as far as options give them
    std::optional<Place> unknown_place;  // of such an option, or of an unknown unit

    WalkTable walks;  // every fairy kind that has been read, with the nightrider for an English N
    bool names_boards = false;  // AliceA or AliceB
    std::optional<UnitMark> mark;
    std::optional<InputError> shared_square;  // the fault that it is, unless units may join
    bool has_forsyth = false;                 // the diagram is more than a list of pieces
    // An English N is the knight only where there is no S, and only in some kinds of problem.
    bool letter_s = false;
    bool is_plain_fen = false;

    // That of an unread term, if there is one.
    InputError first_fault(const InputError& later) const;
    bool n_is_knight() const;
    // The kind for a code in a list of pieces. Throws InputError.
    Kind read_kind(const Word& code, Walk::Hurdle hurdle = Walk::stays);
    void set_diagram(Scanner& scanner, bool may_stop_early = false);
    void set_array(const Word& word);
    // The diagram's board, which starts empty.
    Position& board(Place place);
};

// A further stipulation goes on from the diagram: to another, or with forward play. Throws
// InputError.
void read_further_stipulation(Scanner& scanner, RawProblem& raw);
// Checks them against the problem, which has its rules. Throws InputError.
void set_earlier_diagrams(const RawProblem& raw, StatedProblem& problem);
// Takes the unknown units off the diagram. Throws InputError.
Unknowns take_unknowns(RawProblem& raw);
// The same for marks and pairs.
void take_hidden_terms(RawProblem& raw);
// Gives the fairy kinds that stand on the boards their final numbers, and returns their walks.
// Pawns promote to the kinds of the first board. `finish` does this too.
WalkTable settle_kinds(RawProblem& raw);
// Throws InputError.
StatedProblem finish(RawProblem raw);
// Without its rules, for print alone. Null if even that cannot be had.
std::shared_ptr<StatedProblem> printable_form(RawProblem raw);
// The problem, or else its fault.
Entry entry_of(const RawProblem& raw);
// The same, and under `Duplex` one for each half.
void add_entries(std::vector<Entry>& entries, RawProblem raw);
Position starting_position(const Rules& rules, const Fen& fen, const Rights& rights, Colour first);
// The FEN's castling rights must be those of kings and rooks on the array's home squares.
void check_castling(const Array& array, const Fen& fen);

retractors::Type read_retractor_type(const Word& word);
// Checks the terms against the stipulation, whatever that is, and fills in a type that is implied.
void settle_retractor_terms(StatedProblem& problem);
// Such as "-7 & #1, Proca retractor".
std::string write_retractor_terms(const StatedProblem& problem);
Retractor retractor_of(const StatedProblem& problem);

// Says which keywords a word might be, other than those of the list that is being read.
using Keywords = FunctionRef<Matches(const Word&)>;
// Does a list end before `word`, given the list's own readings of it? Throws InputError when the
// word abbreviates both an item and a keyword and its position does not tell.
bool ends_list(const Word& word, const Matches& items, Keywords keywords);

// If `read` throws InputError, the words up to the next keyword become an unread term.
void read_or_keep(Scanner& scanner, RawProblem& raw, UnreadTerm::Topic topic, Keywords keywords,
                  FunctionRef<void()> read);

// The lists that follow the keywords `Pieces`, `Condition` and `Option`. Under `replace`, a unit
// may be put on an occupied square.
void read_pieces(Scanner& scanner, RawProblem& raw, bool replace);
void read_conditions(Scanner& scanner, RawProblem& raw, Keywords keywords);
void read_condition(Scanner& scanner, RawProblem& raw);  // only one
void read_options(Scanner& scanner, RawProblem& raw, Keywords keywords);
// The code and the definition after `FairyPiece`.
void read_fairy_piece(Scanner& scanner, RawProblem& raw);
// The text after `Remark`.
void read_remark(const Word& remark, RawProblem& raw);

bool names_option(std::string_view word);
// Does a condition's name come next, and not a mere abbreviation?
bool starts_condition(Scanner scanner);
// Those that have given their names to conditions, as phrases for a scanner.
constexpr std::string_view towns = "andernach|messigny|glasgow|frankfurt|geneva";
// Free text must not name a condition that the problem lacks. Throws InputError.
void check_free_text(const Word& line, const RawProblem& raw);
// The same where prose is passed over, but a name that stands alone is not: in a keyword, and in
// each comment in braces.
void check_lone_name(const Word& text, const RawProblem& raw);
void check_comments(const Word& text, const RawProblem& raw);

// Why a problem with this label cannot have so many twins, if it cannot. Each repeats the label.
std::optional<std::string> refusal_of_twins(const Label& label, std::size_t count);
// Takes the word `Continued`, if it comes next.
bool read_continued(Scanner& scanner, Language language);
// Which of the changes that make a twin the word may be.
Matches match_change(const Word& word, Language language);
void read_change(Scanner& scanner, RawProblem& raw, Keywords keywords);

// Empties `entries` into `visit`. Readers call it between problems, outside their own handlers.
void hand_over(std::vector<Entry>& entries, EntryVisitor visit);

// Reads one field of a PGN or Olive file to its end. Throws InputError.
void read_field(const Word& value, FunctionRef<void(Scanner&)> read);

// The forms of file.
bool is_pgn_file(std::string_view text);
void read_pgn_file(std::string_view text, EntryVisitor visit);
bool is_olive_file(std::string_view text);
bool is_olive_json(std::string_view text);
void read_olive_file(std::string_view text, EntryVisitor visit);
bool is_free_text(std::string_view text);
void read_free_text(std::string_view text, EntryVisitor visit);
void read_popeye_file(std::string_view text, EntryVisitor visit);

}  // namespace retroproof
