// A problem, or one twin of it, as a file states it.
#pragma once

#include "notation/fen.h"
#include "notation/stipulation.h"
#include "notation/text.h"
#include "problem/replay.h"

namespace retroproof {

// Printed moves, and where they begin.
struct SolutionText {
    std::string text;
    Place place{1, 1};
    int last_line = place.line;  // of those that were joined to it
};

// What names a problem in a report.
struct Label {
    Place place;
    std::string id;
    std::string twin;                   // "a", "b", ...; empty without twins
    int half = 0;                       // of a duplex, 1 or 2
    std::string change;                 // what the twin changes, as written
    std::vector<std::string> headings;  // title, author, origin and award, in the file's order
    // Those of the headings that the file marks as such.
    std::vector<std::string> authors;
    std::string source;

    void add_author(std::string_view name) { authors.push_back(headings.emplace_back(name)); }
    void add_source(std::string_view name) {
        source += (source.empty() ? "" : "; ") + headings.emplace_back(name);
    }
    // The room that its texts take.
    std::size_t bytes() const;
};

// The `Remark` lines that mean something.
struct Intent {
    std::uint64_t count = 1;
    std::vector<SolutionText> solutions;
    std::string verdict = "sound";
    std::vector<SolutionText> cooks;
    std::vector<SolutionText> variations;  // where a tree gave the solutions as keys alone
};

// The castling and en-passant options, which describe the position in which play starts.
struct Rights {
    Squares no_castling;
    std::optional<Square> en_passant;
    Place place;
};

// The keyword `Retractor`, and the options that go with it.
struct RetractorTerms {
    std::optional<retractors::Type> type;  // always set in a finished retractor
    bool forward_defence = true;
    bool black_retracts = false;
    Place place;  // of the last of them
};

// What a game without a diagram has taken from its solution, or why it could not.
struct FromSolution {
    bool diagram = false;
    bool length = false;
    std::optional<InputError> fault;
};

struct StatedProblem {
    Label label;
    Language language = Language::english;
    Rules rules;
    bool any_array = false;
    std::optional<Stipulation> stipulation;
    std::optional<Fen> diagram;
    bool binds_rights = false;      // `Option BindRights`
    std::optional<Fen> full_fen;    // the diagram as given, if its rights were dropped
    std::optional<Position> start;  // the A of `a=>b`
    Rights rights;
    Intent intent;
    RetractorTerms retractor;
    bool half_duplex = false;                        // in forward play, the colours change roles
    std::vector<std::string> units_before_twinning;  // by square, if it is a twin
    FromSolution derived;
    // Only in a problem that can be printed and not solved.
    std::string typed_stipulation;
    std::vector<std::string> typed_terms;
    std::vector<EarlierDiagram> earlier;
    Unknowns unknown;  // they are not on the diagram's board

    // For a question that is not about the problem's own solution.
    void drop_derived() {
        if (derived.diagram) diagram.reset();
        if (derived.length) stipulation.reset();
        derived = {};
    }
    bool is_forward() const {
        return stipulation && stipulation->goal == Stipulation::forward_play;
    }
    bool is_series_game() const { return stipulation && stipulation->series != Series::none; }
    bool is_game() const { return !is_forward() && !is_retractor(); }
    bool is_retractor() const { return stipulation && stipulation->goal == Stipulation::retractor; }
};

struct BadProblem {
    Label label;
    InputError error;
    std::shared_ptr<StatedProblem> printable;  // if its diagram and its terms can still be printed
};
using Entry = std::variant<StatedProblem, BadProblem>;
inline const Label& label_of(const Entry& entry) {
    return std::visit([](const auto& one) -> const Label& { return one.label; }, entry);
}
// Throws the fault of a bad entry.
inline const StatedProblem& stated_in(const Entry& entry) {
    if (const auto* bad = std::get_if<BadProblem>(&entry)) throw InputError(bad->error);
    return std::get<StatedProblem>(entry);
}
using EntryVisitor = FunctionRef<void(Entry&&)>;

// Every problem and twin of a file, in any supported encoding and form. A fault spoils only the
// entry that has it. Throws InputError for a file that is empty, too large or not text.
void for_each_entry(std::string_view bytes, EntryVisitor visit);
// The same all at once, which limits their number.
std::vector<Entry> read_entries(std::string_view bytes);

// Calls `visit` for each problem, and `refuse` for each that cannot be read, or for which `visit`
// throws InputError or Unsupported. It ends early once `stop` has passed.
void for_each_problem(std::string_view bytes, const Deadline& stop,
                      FunctionRef<void(const StatedProblem&)> visit,
                      FunctionRef<void(const BadProblem&)> refuse);

// The rest throw InputError at the first fault.
std::vector<StatedProblem> read_problems(std::string_view bytes);
// The first problem.
StatedProblem read_problem(std::string_view bytes);
// A proof game from its parts, as a command line gives them.
StatedProblem make_problem(std::string_view fen, std::string_view moves, bool exact,
                           const std::vector<std::string>& conditions, std::string_view array = {},
                           bool binds_rights = false);

// What a command line adds to a problem.
struct Amendments {
    std::optional<std::string> solution;  // in place of the problem's own
    std::optional<int> first_plies, last_plies;
    std::vector<std::string> constraints;
    std::optional<Shard> shard;
    bool mate_defends = false;
    bool by_history = false;
};

// For `solve`, with the intended play and the known cooks. A check of those keeps to `limits`.
Problem problem_of(const StatedProblem& stated, const Limits& limits = {},
                   const Amendments& amendments = {});
ProofGame proof_game_of(const StatedProblem& stated);
// For `replay`: without those, and a game may lack its diagram and its length.
Problem terms_of(const StatedProblem& stated);
// The diagram, or else the array, as a position to play from. `first` is the side to move; by
// default the FEN's, or White.
Position position_of(const StatedProblem& stated, std::optional<Colour> first = {});
// Where a game of the problem must end.
Diagram target_of(const StatedProblem& stated);

// What a printed line may hold beside ordinary moves.
struct Dialect {
    bool is_retractor = false;
    bool has_two_boards = false;
    bool has_drops = false;
};
// In the `usual` language if the letters allow it, and else in one that they do.
PrintedLine read_printed(const SolutionText& solution, Letters usual, Dialect dialect = {});
PrintedLine read_printed(const StatedProblem& stated, const SolutionText& solution);

// A game that can be played, one that also meets the stipulation, and one that is a cook.
Game read_game(const StatedProblem& stated, const SolutionText& solution);
Game read_solution(const StatedProblem& stated, const SolutionText& solution);
Game read_cook(const StatedProblem& stated, const SolutionText& cook);
// From the array of `rules`.
Game read_game(const Rules& rules, std::string_view solution);

}  // namespace retroproof
