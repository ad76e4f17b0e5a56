// A command of the program: a class whose constructor declares its options, and whose `run` may
// throw InputError for bad usage. Each has a row here, and a place in `all_commands`.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/nightly/outputs.h"
#include "app/session.h"

namespace retroproof {

using Runner = std::function<Status(Session&)>;
template <class Command>
Runner declared(CLI::App& app) {
    return [command = std::make_shared<Command>(app)](Session& session) {
        return command->run(session);
    };
}

struct CommandRow {
    const char* name;
    const char* summary;
    const char* example;
    Runner (*declare)(CLI::App&);
};
extern const CommandRow solve_command, replay_command, repair_command, export_command,
    legal_command, lastmove_command, cluster_command, corpus_command, submit_command, merge_command,
    perft_command, conditions_command, manual_command, completion_command;
inline constexpr std::array all_commands{
    &solve_command,    &replay_command,     &repair_command, &export_command,    &legal_command,
    &lastmove_command, &cluster_command,    &corpus_command, &submit_command,    &merge_command,
    &perft_command,    &conditions_command, &manual_command, &completion_command};

// Checks of values. A time, such as 8h, 1h30m, 90min or 45, becomes its seconds.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most);
CLI::Validator duration();
// I/N, with I from 0. Throws InputError.
std::optional<Shard> read_shard(const std::optional<std::string>& given);

// The options of every command, and those for the results of a collection.
void declare_common(CLI::App& app, CommonOptions& options);
void declare_outputs(CLI::App& app, nightly::Outputs& outputs);

}  // namespace retroproof
