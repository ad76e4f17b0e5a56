// The command line.
#include "app/commands/command.h"
#include "notation/stored/fingerprint.h"

namespace retroproof {
namespace {

constexpr const char* exit_statuses =
    "Exit status: 0 as intended, 1 refuted, 2 bad input or usage, 3 undecided.";

std::string overview() {
    std::string text =
        "retroproof verifies chess proof games and retro problems, orthodox and fairy.\n\n"
        "Usage: retroproof COMMAND [OPTIONS]\n\nCommands:\n";
    for (const CommandRow* row : all_commands)
        text += fmt::format("  {:<12}{}\n", row->name, row->summary);
    return text + fmt::format(
                      "\n\"retroproof COMMAND --help\" lists the options. Try:\n"
                      "  retroproof solve --moves 4.5 --fen rnbqkN2/pppp1p1p/8/8/8/8/PPPPPPr1/"
                      "RNBQKBNR\n\n{}\n",
                      exit_statuses);
}

const CommandRow& find_command(const std::string& name) {
    std::vector<std::string_view> names;
    for (const CommandRow* row : all_commands) {
        if (row->name == name) return *row;
        names.emplace_back(row->name);
    }
    const std::string hint = suggestion(name, names);
    throw InputError({}, "{} is not a command{}", quoted_word(name),
                     hint.empty() ? "; \"retroproof --help\" lists them" : hint);
}

// CLI11 takes an empty value, as from a variable that is not set, for none.
void refuse_extras(const CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) {
        names.push_back(option->get_name());
        if (std::ranges::count(option->results(), "") > 0)
            throw InputError({}, "{}: the value is empty", names.back());
    }
    for (const std::string& extra : app.remaining()) {
        if (extra == "--") continue;
        if (!extra.starts_with('-'))
            throw InputError({},
                             "{} is one argument too many; a value with spaces needs "
                             "quotation marks",
                             quoted_word(extra));
        throw InputError({}, "unknown option {}{}", quoted_word(extra),
                         suggestion(extra, {names.begin(), names.end()}));
    }
}

Status run_command(const std::vector<std::string>& words, const Console& console) {
    const CommandRow& row = find_command(words.front());
    CommonOptions options;
    CLI::App app(fmt::format("{}.", row.summary), fmt::format("retroproof {}", row.name));
    app.allow_extras()->footer(
        fmt::format("Example: retroproof {}\n{}", row.example, exit_statuses));
    const Runner run = row.declare(app);
    declare_common(app, options);
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend() - 1));
    } catch (const CLI::CallForHelp&) {
        console.out << app.help();
        return Status::as_intended;
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what());
    }
    refuse_extras(app);
    Session session(console, options);
    const Limits limits = session.limits();
    if (console.owns_process) cap_memory(limits.memory);
    if (limits.memory < options.memory.value_or(default_memory >> 20) << 20)
        session.tell(
            fmt::format("retroproof: the system's limit on memory (ulimit -v or -d) leaves {} MiB, "
                        "and {} to work in it",
                        limits.memory >> 20, counted(std::uint64_t(limits.threads), "thread")));
    const Status status = run(session);
    return session.interrupted() ? Status::undecided : status;
}

Status dispatch(std::vector<std::string> words, const Console& console) {
    if (words.empty()) {
        console.err << overview();
        return Status::bad_input;
    }
    const bool wants_help = words[0] == "--help" || words[0] == "-h" || words[0] == "help";
    if (wants_help && words.size() > 1) return run_command({words[1], "--help"}, console);
    if (!wants_help && words[0] != "--version") return run_command(words, console);
    console.out << (wants_help ? overview() : fmt::format("retroproof {}\n", solver_version()));
    return Status::as_intended;
}

}  // namespace

int run_program(const std::vector<std::string>& words, const Console& console) {
    Session usage(console, {.json = std::ranges::find(words, "--json") != words.end()});
    try {
        const Status status = dispatch(words, console);
        if (console.out.flush()) return int(status);
        usage.tell("retroproof: error: the results could not be written");
        return int(Status::bad_input);
    } catch (const InputError& error) {
        return int(usage.refuse(error));
    } catch (const Unsupported& error) {
        return int(usage.refuse(InputError(error.what())));
    } catch (const SQLite::Exception& error) {
        return int(usage.refuse(nightly::database_error("", error)));
    } catch (const std::bad_alloc&) {
        usage.refuse(InputError("out of memory, or of the share of it that --memory allows"));
        return int(Status::undecided);
    }
}

}  // namespace retroproof
