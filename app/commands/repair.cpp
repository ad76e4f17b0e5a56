// retroproof repair
#include "problem/repair.h"

#include "app/commands/command.h"
#include "notation/write/composing.h"
#include "problem/along.h"

namespace retroproof {
namespace {

// 3 or 3. is White's third move, and 3... is Black's.
std::size_t ply_named(std::string_view text, Colour first) {
    const std::size_t dots = std::min(text.find('.'), text.size());
    const std::uint64_t number = read_number(text.substr(0, dots)).value_or(0);
    const bool is_black = text.substr(dots) == "...";
    if (number == 0 || number > most_plies || (!is_black && text.size() > dots + 1) ||
        (number == 1 && !is_black && first == black))
        throw InputError({}, "--keep: {} is not a move of the game, such as 3. or 3...",
                         quoted_word(text));
    return 2 * number - (is_black ? 1 : 2) - (first == black ? 1 : 0);
}

class RepairCommand {
public:
    explicit RepairCommand(CLI::App& app) {
        app.add_option("FILE", file_,
                       "A proof game with its solution; - is standard input. It gets a minute "
                       "unless --time-limit is given")
            ->type_name("");
        app.add_option("--solution", amendments_.solution, "The game, as printed")
            ->type_name("TEXT");
        app.add_option("--keep", kept_, "A thematic move: 3. for White's third, 3... for Black's")
            ->type_name("MOVE")
            ->allow_extra_args(false);
        app.add_option("--constraint", amendments_.constraints,
                       "A thematic fate, as for solve: 'b2 promotes to Q, captured on h8'")
            ->type_name("FATE")
            ->allow_extra_args(false);
        app.add_option("--max-versions", most_, "List at most N sound versions (default: 5)")
            ->type_name("N")
            ->transform(whole_number(1, 1000));
    }

    Status run(Session& session) {
        if (!file_) throw InputError("repair needs a problem file");
        return session.for_each_problem(
            {*file_}, std::bind_front(&RepairCommand::mend, this, std::ref(session)));
    }

private:
    Status mend(Session& session, const std::string& file, const StatedProblem& stated) const {
        constexpr double usual_seconds = 60;
        if (!stated.is_game())
            throw InputError("repair is only for proof games", stated.label.place);
        Limits limits = session.limits();
        if (!limits.deadline.is_timed()) limits.deadline = limits.deadline.within(usual_seconds);
        const Problem problem = problem_of(stated, limits, amendments_);
        const ProofGame& game = *problem.proof_game();
        Theme theme{.fates = game.constraints};
        for (const std::string& move : kept_)
            theme.plies.push_back(ply_named(trimmed(move), game_to_follow(game).start.to_move));
        const Repairs repairs = repair(game, theme, limits, most_);
        Json line = label_json(file, stated.label);
        add_repairs(line, repairs);
        if (session.json())
            session.print_json(line);
        else
            session.print_block(write_problem(stated) + "\n" +
                                write_repairs(repairs, stated.language));
        return repairs.versions.empty() ? Status::undecided : Status::as_intended;
    }

    std::optional<std::string> file_;
    std::vector<std::string> kept_;
    std::size_t most_ = 5;
    Amendments amendments_;
};

}  // namespace

const CommandRow repair_command{"repair", "Find sound games near a cooked one",
                                "repair problem.txt --keep 3...", declared<RepairCommand>};

}  // namespace retroproof
