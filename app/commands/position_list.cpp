#include "app/commands/position_list.h"

#include <filesystem>
#include <mutex>

#include "app/commands/completions.h"
#include "notation/read/raw_problem.h"
#include "support/parallel.h"

namespace retroproof {
namespace {

// Kings, S and B alone would fit German too, but a FEN that can be English is.
Fen read_standard_fen(std::string_view text) {
    const std::string decoded = decode(text);
    Scanner scanner(decoded);
    if (scanner.done() ||
        scanner.peek().text.find_first_not_of("KSBksb12345678/") != std::string_view::npos)
        return read_fen(decoded);
    Fen fen = read_fen(scanner, Language::english);
    if (!scanner.done())
        throw InputError(scanner.peek().place, "{} is not a field of a FEN",
                         quoted_word(scanner.peek().text));
    return fen;
}

// A FEN with fairy pieces is English, and brings their walks into the rules.
Fen read_any_fen(std::string_view text, Rules& rules, Unknowns* unknown) {
    const std::string decoded = decode(text);
    Scanner scanner(decoded);
    RawProblem raw{.conditions = rules.conditions(), .is_plain_fen = true};
    const std::string board = folded(scanner.peek().text);
    const auto has = [&](char letter) { return board.find(letter) != std::string::npos; };
    std::optional<InputError> error;
    try {
        if (!rules.walks().has_fairies() && !has('.') && !(has('s') && has('n')))
            return read_standard_fen(text);
    } catch (const InputError& plain) {
        error = plain;
    }
    try {
        raw.set_diagram(scanner);
        if (raw.diagram->misfit) throw InputError(*raw.diagram->misfit);
        if (!scanner.done())
            throw InputError(scanner.peek().place, "{} is not a field of a FEN",
                             quoted_word(scanner.peek().text));
        if (unknown != nullptr) {
            raw.unknown = *unknown;
            *unknown = take_unknowns(raw);
        }
        rules = Rules(rules.conditions(), rules.array().with_kinds_of({}), settle_kinds(raw));
    } catch (const InputError& fairy) {
        throw error.value_or(fairy);
    } catch (const BadCondition& refusal) {
        throw InputError(refusal.what());
    }
    return *raw.diagram;
}

struct PositionJob {
    std::string fen;
    std::string file;  // empty for a FEN on the command line
    int line = 0;
    std::optional<InputError> error;
    std::string output;
    Status status = Status::undecided;
    bool done = false;
};

// A FEN a line. Empty lines are skipped, and so is everything from a # on.
void add_jobs(const std::string& file, const std::string& text, std::vector<PositionJob>& jobs) {
    constexpr std::size_t most_positions = 400000;
    const std::size_t known = jobs.size();
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        const std::string_view fen = line.substr(0, line.find('#'));
        if (!trimmed(fen).empty()) jobs.push_back({std::string(fen), file, number});
        if (jobs.size() - known <= most_positions) continue;
        jobs.resize(known);
        throw InputError({}, "the limit is {} positions; split the file", most_positions);
    }
    if (jobs.size() == known) throw InputError("the file has no position");
}

// A word that is neither a file nor a board gets the error of the one that it resembles.
bool names_file(const std::string& word) {
    std::error_code ignored;
    if (word == "-" || std::filesystem::exists(word, ignored)) return true;
    const auto slashes = std::ranges::count(word, '/');
    return slashes == 0 ? !trimmed(word).empty() && word.find(' ') == std::string::npos
                        : slashes < 7 && word.find('.') != std::string::npos;
}

std::string heading(const PositionJob& job) {
    const std::string source = job.file == "-" ? "Line" : printable(job.file) + ", line";
    return fmt::format("{} {}: {}\n", source, job.line, printable(trimmed(job.fen)));
}

class PositionList {
public:
    PositionList(Session& session, const LegalityQuery& query, const Unknowns& unknown,
                 Examiner examine)
        : session_(session), query_(query), unknown_(unknown), examine_(examine) {}

    Status run_one(const std::string& fen) const {
        PositionJob job{fen};
        work(session_.limits(), job);
        return report(job);
    }

    Status run_files(const std::vector<std::string>& files) const {
        Status status = Status::as_intended;
        std::vector<PositionJob> jobs;
        for (const std::string& file : files) {
            try {
                add_jobs(file, decode(session_.read_file(file)), jobs);
            } catch (const InputError& error) {
                status = session_.refuse(error, file);
            }
        }
        return jobs.empty() ? status : worse(status, run_all(jobs));
    }

private:
    Status run_all(std::vector<PositionJob>& jobs) const {
        const int threads = std::min(session_.limits().threads, int(jobs.size()));
        Status status = Status::as_intended;
        std::size_t printed = 0;
        std::mutex mutex;
        share_out(jobs.size(), threads, [&](std::size_t index) {
            if (session_.interrupted()) return;
            std::unique_lock lock(mutex);
            Limits limits = session_.limits();
            lock.unlock();
            limits.threads = 1;
            limits.memory /= threads;
            work(limits, jobs[index]);
            lock.lock();
            for (jobs[index].done = true; printed < jobs.size() && jobs[printed].done; ++printed)
                status = worse(status, report(jobs[printed]));
        });
        for (; printed < jobs.size(); ++printed)
            status = worse(status, jobs[printed].done ? report(jobs[printed]) : Status::undecided);
        return status;
    }

    void work(const Limits& limits, PositionJob& job) const {
        LegalityQuery query = query_;
        Unknowns unknown = unknown_;
        const auto examine = [&](Json* json) {
            return unknown.any()
                       ? examine_completions(query, unknown, limits, examine_, json, job.output)
                       : examine_(query, limits, json, job.output);
        };
        try {
            query.diagram = read_retro_diagram(query.rules, job.fen, {}, &unknown);
        } catch (const InputError& error) {
            job.error =
                job.file.empty()
                    ? error.in("the FEN")
                    : InputError(error.what(), {job.line, std::max(error.place().column, 1)});
            return;
        }
        if (!session_.json()) {
            job.output = job.file.empty()
                             ? write_diagram(query.diagram.board,
                                             {Language::english, &query.rules.walks()}, unknown)
                             : heading(job);
            job.status = examine(nullptr);
            return;
        }
        const Stopwatch clock;
        Json json;
        if (!job.file.empty()) json = {{"file", job.file}, {"line", job.line}};
        json["position"] = trimmed(job.fen);
        job.status = examine(&json);
        json["seconds"] = clock.seconds();
        job.output = json_text(json) + "\n";
    }

    Status report(PositionJob& job) const {
        if (job.error) return session_.refuse(*job.error, job.file);
        const std::string output = std::exchange(job.output, {});
        session_.json() ? session_.print(output) : session_.print_block(output);
        return job.status;
    }

    Session& session_;
    const LegalityQuery& query_;
    Unknowns unknown_;
    Examiner examine_;
};

}  // namespace

RetroDiagram read_retro_diagram(Rules& rules, std::string_view fen, const std::vector<Unit>& added,
                                Unknowns* unknown) {
    const Fen read = read_any_fen(fen, rules, unknown);
    if (unknown != nullptr && unknown->any()) {
        if (read.castling.value_or(Squares()).any() ||
            read.en_passant.value_or(no_square) != no_square || read.board.neutrals().any())
            throw InputError("unknown units do not go with rights or neutral units", read.place);
        return {read.board, read.to_move, read.castling, read.en_passant};
    }
    if (read.names_rook_files && !rules.shuffles_array())
        throw InputError("file letters in the castling field need --condition Chess960 and --array",
                         read.place);
    for (const Colour side : {white, black})
        if (read.board.royals(side).empty() && std::ranges::count(added, Unit::of(side, king)) == 0)
            throw InputError(read.place, "{} has no king", name_of(side));
    return {read.board, read.to_move, read.castling, read.en_passant};
}

Status for_each_position(Session& session, const std::vector<std::string>& words,
                         const LegalityQuery& query, const Unknowns& unknown, Examiner examine) {
    const PositionList list(session, query, unknown, examine);
    return names_file(words.front()) ? list.run_files(words) : list.run_one(joined(words, " "));
}

}  // namespace retroproof
