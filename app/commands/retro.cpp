// retroproof legal, lastmove and cluster
#include "app/commands/command.h"
#include "app/commands/position_list.h"
#include "notation/write/retro_report.h"

namespace retroproof {
namespace {

// What the three share. `subject` is the help for the positional argument.
class RetroCommand {
protected:
    RetroCommand(CLI::App& app, const char* subject, bool has_conventions) {
        app.add_option("FEN", words_, subject)->type_name("");
        app.add_option("--condition", conditions_, "A fairy condition")
            ->type_name("NAME")
            ->allow_extra_args(false);
        app.add_option("--array", array_, "The array under Chess960, such as RQSBBKRS")
            ->type_name("ARRAY");
        app.add_option("--without", without_, "Switch off one kind of argument, to check a result")
            ->type_name("ARGUMENT")
            ->allow_extra_args(false);
        if (!has_conventions) return;
        app.add_flag("--colour-pieces", unknown_.colours, "The colours of the units are unknown");
        app.add_option("--add-pieces", unknown_.most_added,
                       "So many further units stand on empty squares")
            ->type_name("N")
            ->transform(whole_number(1, 3));
        app.add_flag("--dead-position", conventions_.dead_position,
                     "No move is played from a position in which no mate is possible");
        app.add_flag("--fifty-moves", conventions_.fifty_moves,
                     "The game ends after 50 moves without a capture or a pawn move");
    }

    // It has no diagram yet.
    LegalityQuery query(std::string_view command) const {
        if (words_.empty()) throw InputError({}, "{} needs a FEN", command);
        // Two kings are a proof game under any conditions, and bring their reading with it.
        const StatedProblem problem =
            make_problem("4k3/8/8/8/8/8/8/4K3", "1", false, conditions_, array_);
        if (problem.any_array)
            throw InputError("retro-analysis under Chess960 needs the array: --array RQSBBKRS");
        LegalityQuery query{.rules = problem.rules, .conventions = conventions_};
        std::vector<std::string> names(argument_count);
        for (std::size_t at = 0; at < names.size(); ++at) names[at] = name_of(Argument(at));
        for (const std::string& name : without_)
            query.arguments = query.arguments.without(
                Argument(in_option("--without", [&] { return index_of(name, names); })));
        return query;
    }

    template <class Ask>
    Status answer_each(Session& session, const LegalityQuery& common, const Ask& ask) const {
        Unknowns unknown = unknown_;
        unknown.least_added = unknown.most_added;
        return for_each_position(
            session, words_, common, unknown,
            [&](const LegalityQuery& query, const Limits& limits, Json* json, std::string& text) {
                const auto answer = ask(query, limits);
                if (json != nullptr)
                    json->update(answer_json(query.rules, answer, style_));
                else
                    text += write_answer(query.rules, answer, style_);
                return answer.status;
            });
    }

    std::vector<std::string> words_;  // which may be a FEN without quotation marks
    RetroStyle style_;

private:
    std::vector<std::string> conditions_, without_;
    std::string array_;
    Conventions conventions_;
    Unknowns unknown_;
};

class LegalCommand : RetroCommand {
public:
    explicit LegalCommand(CLI::App& app)
        : RetroCommand(app,
                       "The position, or files with one a line (- is standard input). Each gets 10 "
                       "seconds unless --time-limit is given",
                       true) {
        app.add_flag("--rights", rights_,
                     "Also say which rights to castle and to take en passant are possible");
    }

    Status run(Session& session) {
        return answer_each(session, query("legal"),
                           [&](const LegalityQuery& one, const Limits& limits) {
                               return ask_legality(one, limits, rights_);
                           });
    }

private:
    bool rights_ = false;
};

class LastMoveCommand : RetroCommand {
public:
    explicit LastMoveCommand(CLI::App& app)
        : RetroCommand(app,
                       "The position, or files with one a line. With a board alone, either side "
                       "may have moved last. Each gets 10 seconds unless --time-limit is given",
                       true) {
        app.add_option("--plies", style_.plies, "Take back N plies (default: 1)")
            ->type_name("N")
            ->transform(whole_number(1, 200));
        app.add_flag("--why", style_.why, "Say why each other retraction fails");
        app.add_flag("--games", style_.games, "Give a game for each retraction that is proven");
    }

    Status run(Session& session) {
        const LegalityQuery common = query("lastmove");
        if (!Unmover::supports(common.rules))
            throw InputError("lastmove is not supported for this combination of conditions");
        return answer_each(session, common, [&](const LegalityQuery& one, const Limits& limits) {
            return ask_last_moves(one, limits, style_.plies);
        });
    }
};

std::vector<Unit> units_to_add(const std::string& letters) {
    std::vector<Unit> units;
    for (const char letter : letters) {
        if (is_space(letter) || letter == ',') continue;
        const Kind kind = kind_of(letter, Language::english);
        if (kind == no_kind)
            throw InputError({}, "--add: {} has a letter other than K, Q, R, B, S, N and P",
                             quoted_word(letters));
        units.push_back(Unit::of(is_upper(letter) ? white : black, kind));
    }
    if (units.empty() || units.size() > 8) throw InputError("--add: give one to eight units");
    return units;
}

class ClusterCommand : RetroCommand {
public:
    explicit ClusterCommand(CLI::App& app) : RetroCommand(app, "The board alone", false) {
        app.add_option("--add", add_,
                       "Find the clusters that these units complete: KRp, with White in capitals")
            ->type_name("UNITS");
    }

    Status run(Session& session) {
        LegalityQuery one = query("cluster");
        const std::vector<Unit> units = add_ ? units_to_add(*add_) : std::vector<Unit>();
        one.diagram = in_option(
            "the FEN", [&] { return read_retro_diagram(one.rules, joined(words_, " "), units); });
        if (one.rules.walks().has_fairies() || one.diagram.board.neutrals().any())
            throw InputError("clusters with fairy or neutral units are not supported");
        if (one.diagram.to_move)
            throw InputError("a cluster is a board alone: leave out the other fields of the FEN");
        const auto print = [&](const auto& answer) {
            session.json() ? session.print_json(answer_json(one.rules, answer))
                           : session.print(write_answer(answer));
            return answer.status;
        };
        return add_ ? print(ask_clusters(one, session.limits(), units))
                    : print(ask_cluster(one, session.limits()));
    }

private:
    std::optional<std::string> add_;
};

}  // namespace

const CommandRow legal_command{"legal", "Prove that a position can, or cannot, arise in a game",
                               "legal '4k3/8/8/8/8/1P6/bPP5/1b2K3 b'", declared<LegalCommand>};
const CommandRow lastmove_command{"lastmove", "List the possible last moves of a position",
                                  "lastmove k1K5/8/8/8/8/8/8/8 --why", declared<LastMoveCommand>};
const CommandRow cluster_command{"cluster", "Check an illegal cluster, or complete one",
                                 "cluster 4k3/8/8/8/8/8/1P6/B3K3", declared<ClusterCommand>};

}  // namespace retroproof
