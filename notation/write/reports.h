// Problems and their outcomes, as a composer reads them and as JSON. Every text ends its last line
// unless it says otherwise, and each `add_` adds its fields to an object.
#pragma once

#include "notation/json.h"
#include "notation/read/stated_problem.h"
#include "notation/write/lines.h"
#include "proofgames/forecast.h"

namespace retroproof {

// White in upper case, with r before a royal piece and n before a neutral one.
// A unit on the second board has a prime.
std::string write_diagram(const Position& position, Letters letters = {},
                          const Unknowns& unknown = {});
// Such as "15+14", with a third number for neutrals, and no line end.
std::string write_census(const Position& board);
// The problem as it was read: headings, diagram, unit count, stipulation and conditions.
std::string write_problem(const StatedProblem& problem);
// Of that, only what follows the diagram.
std::string write_terms(const StatedProblem& problem);
// Why the rights that a FEN or an option gives were not used. Empty if they were; no line end.
std::string note_on_rights(const StatedProblem& problem);
std::vector<std::string> condition_names(const Rules& rules);
// Each condition with its name, its rule, and the reading chosen where print is silent.
std::string write_conditions();
Json conditions_json();
// The start of a line about a problem, or about its fault. `file` may be empty.
Json label_json(const std::string& file, const Label& label);
Json error_json(const std::string& file, const BadProblem& bad);

// The word that scripts see, such as "no-solution".
std::string_view name_of(Verdict verdict);
// Why a search proves nothing, or was cut short by a lack of memory. Else empty; no line end.
std::string cause_of(const Setbacks& setbacks);
void add_setbacks(Json& json, const Setbacks& setbacks);

// A verdict in sentences, for the terminal and for the page.
struct VerdictText {
    std::string headline;
    std::vector<std::string> proven, unproven, notes;

    std::string text() const;
};
// What the words need to know of the problem.
struct VerdictTerms {
    std::string_view counted = "solution";
    std::optional<int> plies;          // of a proof game
    std::optional<int> shorter_plies;  // of the game that makes it short
    bool asks_for_shorter = false;
};
VerdictText in_words(const Evidence& evidence, const VerdictTerms& terms);
VerdictText in_words(const Problem& problem, const Outcome& outcome, Language language);

// At most `most_listed` items of each list are given.
struct ReportStyle {
    Language language = Language::english;
    std::size_t most_listed = Limits().max_solutions;
};
std::string write_report(const Problem& problem, const Outcome& outcome, ReportStyle style);
// A cook, while the search goes on.
std::string write_first_cook(const Problem& problem, const Outcome& outcome, Language language);
void add_outcome(Json& json, const Problem& problem, const Outcome& outcome,
                 std::size_t most_listed = Limits().max_solutions);
// The line of a duplex, from those of its halves.
Json join_halves(const Json& first, const Json& second);
// The fields of any outcome: those before what `add_found` adds, and those after it.
void add_evidence(Json& json, const Evidence& evidence, FunctionRef<void()> add_found);

// Why a line is not valid; no line end.
std::string write_fault(const Problem& problem, const PrintedLine& printed, const Replay& played,
                        Language language);
std::string write_replay(const Problem& problem, const PrintedLine& printed, const Replay& played,
                         Language language);
void add_replay(Json& json, const Problem& problem, const PrintedLine& printed,
                const Replay& played, Language language);

std::string write_forecast(const Forecast& outlook, bool with_units);
Json forecast_json(const Forecast& outlook, bool with_units);
// One line, without its end.
std::string write_progress(const Progress& progress);

}  // namespace retroproof
