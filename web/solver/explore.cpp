// Moves on the board, forward and backward.
#include <algorithm>

#include "notation/read/problem_editor.h"
#include "notation/write/retro_report.h"
#include "web/solver/request.h"

namespace retroproof::web {
namespace {

// The page waits for a first result on all retractions together.
constexpr double seconds_for_a_glance = 0.1;
// Each round of `judge` takes about four times as long as the last.
constexpr int most_effort = 12;
// Where units vanish, there are tens of thousands.
constexpr std::size_t most_retractions_shown = 500;

Colour last_mover(const Request& request, const StatedProblem& problem) {
    if (const auto given = field<std::string>(request.fields, "last"))
        return given == "white" ? white : black;
    if (problem.diagram->to_move) return opposite(*problem.diagram->to_move);
    if (problem.is_retractor()) return problem.retractor.black_retracts ? black : white;
    if (!problem.stipulation || problem.is_forward()) return black;
    const Colour first = problem.start ? problem.start->to_move : white;
    return problem.stipulation->plies % 2 == 1 ? first : opposite(first);
}

Position retro_diagram(const Request& request, const StatedProblem& problem, const Rules& rules) {
    Position position = target_of(problem).board;
    if (problem.unknown.any()) throw InputError("moves cannot be taken back among unknown units");
    if (!Unmover::supports(rules))
        throw InputError("moves cannot be taken back under these conditions together");
    if (position.royals(white).empty() || position.royals(black).empty())
        throw InputError("to take moves back, each side needs a king");
    position.to_move = opposite(last_mover(request, problem));
    position.castling = problem.diagram->castling.value_or(Squares());
    if (problem.diagram->to_move == position.to_move)
        position.en_passant = problem.diagram->en_passant.value_or(no_square);
    return position;
}

// Those that change fewest squares first.
std::vector<Unmove> retractions_from(const Unmover& unmover, const Position& position) {
    std::vector<Unmove> unmoves = unmover.all(position);
    std::ranges::stable_sort(unmoves, {}, [&](const Unmove& unmove) {
        return unmove.before.differences(position).size();
    });
    return unmoves;
}

Json unmove_view(const Rules& rules, const Unmove& unmove, std::size_t ply, Language language) {
    return ply_view(rules, {write_move_number(ply, white), write_unmove(rules, unmove, language),
                            unmove, true});
}

// Legality is judged from one array, which need not be where the problem's games begin.
std::string caveat_of(const StatedProblem& problem, const Rules& rules, const Setbacks& setbacks) {
    if (const std::string cause = cause_of(setbacks); !cause.empty())
        return fmt::format("Undecided: {}, so some moves may be missing here.", cause);
    if (problem.start) return "These rulings are about games from the array, not from diagram A.";
    if (!problem.any_array) return "";
    return "These rulings hold only for the array " + write_array(rules.array()) + ".";
}

// The position that the request's `path` leads back to, and what may be taken back there.
struct Retracting {
    explicit Retracting(const Request& request)
        : problem(request.problem()),
          rules(problem.rules.with_array(game_of(problem, request.fields).array)),
          diagram(retro_diagram(request, problem, rules)),
          position(diagram) {
        const Unmover unmover(rules);
        for (const Json& index : request.fields.at("path")) {
            const Unmove unmove = retractions_from(unmover, position).at(index);
            plies.push_back(unmove_view(rules, unmove, plies.size(), problem.language));
            position = unmove.before;
        }
        unmoves = retractions_from(unmover, position);
    }

    StatedProblem problem;
    Rules rules;
    Position diagram, position;
    Json plies = Json::array();
    std::vector<Unmove> unmoves;
};

Json ruling_view(const Rules& rules, const Unmove& unmove, const LegalityResult& result) {
    Json view{{"legality", name_of(result.verdict)}};
    if (result.reason) view["reason"] = write_reason(rules, unmove.before, *result.reason);
    return view;
}

}  // namespace

Json play(const Request& request) {
    const StatedProblem problem = request.problem();
    const Game game = game_of(problem, request.fields);
    const Rules rules = problem.rules.with_array(game.array);
    Json answer{{"line", line_view({ProofGame{rules}}, game, problem.language)}};
    if (!field_or_empty<bool>(request.fields, "goOn")) return answer;

    const Position position = positions_of(rules, game).value().back();
    answer["mover"] = name_of(position.to_move);
    answer["options"] = mapped(rules.successors(position), [&](const Successor& next) {
        return ply_view(rules, {"",
                                write_move(rules, position, next.move, problem.language),
                                {next.move, {}, position}});
    });
    if (const Setbacks setbacks = ask_perft(rules, position, 1, false, {}).setbacks;
        setbacks.voids())
        answer["caveat"] = caveat_of(problem, rules, setbacks);
    if (!problem.start && !game.moves.empty()) answer["problem"] = write_proof_game(rules, game);
    return answer;
}

Json retract(const Request& request) {
    Retracting at(request);
    const StatedProblem& problem = at.problem;
    const Rules& rules = at.rules;
    std::vector<Unmove>& unmoves = at.unmoves;
    const std::size_t total = unmoves.size();
    unmoves.resize(std::min(total, most_retractions_shown));
    const auto rulings = ask_rulings(rules, unmoves, Deadline().within(seconds_for_a_glance));
    Json options = Json::array();
    for (const Unmove& unmove : unmoves) {
        const LegalityResult& result = rulings.found[options.size()];
        Json& option =
            options.emplace_back(unmove_view(rules, unmove, at.plies.size(), problem.language));
        option.update(ruling_view(rules, unmove, result));
    }
    return {{"line", {{"start", board_view(at.diagram, rules.walks())}, {"plies", at.plies}}},
            {"options", options},
            {"omitted", total - unmoves.size()},
            {"caveat", caveat_of(problem, rules, rulings.setbacks)},
            {"last", at.diagram.to_move == white ? "black" : "white"},
            {"mover", name_of(opposite(at.position.to_move))}};
}

// Tells of each of the `open` retractions as it is decided. After a setback nothing is trusted.
Json judge(const Request& request) {
    const Limits limits = request.limits();
    Retracting at(request);
    std::vector<std::size_t> open = request.fields.at("open");
    Guard guard(at.rules, true);
    guard.run([&] {
        LegalityTest test(at.rules, ArgumentSet::all(), limits.memory);
        for (int effort = 0; effort <= most_effort; ++effort)
            std::erase_if(open, [&](std::size_t index) {
                if (limits.deadline.passed() || guard.setbacks().voids()) return false;
                const Unmove& unmove = at.unmoves.at(index);
                const LegalityResult result = test.decide(unmove.before, {effort, limits.deadline});
                if (result.verdict == Legality::unknown || guard.setbacks().voids()) return false;
                Json event = ruling_view(at.rules, unmove, result);
                event.update({{"type", "ruling"}, {"index", index}});
                tell_page(event);
                return true;
            });
    });
    return cause_of(guard.setbacks());
}

}  // namespace retroproof::web
