#include "notation/read/stated_problem.h"

#include "notation/read/raw_problem.h"
#include "notation/text.h"

namespace retroproof {
namespace {

// Reads one value of a command line to its end, and names the flag in any error.
void read_value(std::string_view flag, std::string_view value, FunctionRef<void(Scanner&)> read) {
    try {
        const std::string text = decode(value);
        read_field({text, {1, 1}}, read);
    } catch (const InputError& error) {
        throw InputError({}, "{}: {}", flag, error.what());
    }
}

// Mail quotes a line by putting > before it, and a forum puts lines of ``` around a text. Spaces
// keep every word in its column.
std::string unquoted(std::string text) {
    for (std::size_t at = 0; (at = text.find("```", at)) != std::string::npos; at += 3) {
        const std::size_t length =
            std::min(std::string_view(text).substr(at, 12).find_first_of(" \n"), text.size() - at);
        if ((at == 0 || text[at - 1] == '\n') && length < 12) text.replace(at, length, length, ' ');
    }
    bool starts_line = true;
    for (char& sign : text) {
        if (starts_line && sign == '>') sign = ' ';
        starts_line = sign == '\n' || (starts_line && is_space(sign));
    }
    return text;
}

}  // namespace

std::size_t Label::bytes() const {
    std::size_t sum = id.size() + twin.size() + source.size();
    for (const auto* texts : {&headings, &authors})
        for (const std::string& text : *texts) sum += sizeof(std::string) + text.size();
    return sum;
}

void for_each_entry(std::string_view bytes, EntryVisitor visit) {
    const std::string whole = decode(bytes);
    const std::string text = unquoted(whole);
    if (trimmed(text).empty()) throw InputError("the file is empty");
    if (text.starts_with("{\\rtf") || text.starts_with("%PDF"))
        throw InputError("this is not a text file; save it as plain text");
    if (is_pgn_file(text)) return read_pgn_file(text, visit);
    if (is_olive_file(whole)) return read_olive_file(whole, visit);
    if (is_free_text(text)) return read_free_text(text, visit);
    read_popeye_file(text, visit);
}

std::vector<Entry> read_entries(std::string_view bytes) {
    constexpr std::size_t most_entries = 100000;
    constexpr std::size_t most_label_mebibytes = 64;
    std::vector<Entry> entries;
    std::size_t label_bytes = 0;
    for_each_entry(bytes, [&](Entry&& entry) {
        if (entries.size() == most_entries)
            throw InputError({},
                             "the file has more than the limit of {} problems and twins; split it",
                             most_entries);
        label_bytes += label_of(entry).bytes();
        if (label_bytes > most_label_mebibytes << 20)
            throw InputError(
                {},
                "the headings of all problems and twins pass the limit of {} MiB; split the file",
                most_label_mebibytes);
        entries.push_back(std::move(entry));
    });
    if (entries.empty()) throw InputError("the file has no problem");
    return entries;
}

void for_each_problem(std::string_view bytes, const Deadline& stop,
                      FunctionRef<void(const StatedProblem&)> visit,
                      FunctionRef<void(const BadProblem&)> refuse) {
    for (const Entry& entry : read_entries(bytes)) {
        if (stop.passed()) return;
        try {
            visit(stated_in(entry));
        } catch (const InputError& error) {
            refuse({label_of(entry), error});
        } catch (const Unsupported& error) {
            refuse({label_of(entry), InputError(error.what(), label_of(entry).place)});
        }
    }
}

std::vector<StatedProblem> read_problems(std::string_view bytes) {
    return mapped(read_entries(bytes), stated_in);
}

StatedProblem read_problem(std::string_view bytes) { return read_problems(bytes).front(); }

StatedProblem make_problem(std::string_view fen, std::string_view moves, bool exact,
                           const std::vector<std::string>& conditions, std::string_view array,
                           bool binds_rights) {
    RawProblem raw{.binds_rights = binds_rights};
    for (const std::string& name : conditions)
        read_value("--condition", name, [&](Scanner& scanner) {
            read_conditions(scanner, raw, [](const Word&) { return Matches(); });
        });
    read_value("--moves", moves, [&](Scanner& scanner) {
        raw.stipulation = {.plies = read_moves(scanner.take()), .exact = exact};
    });
    read_value("--fen", fen, [&](Scanner& scanner) {
        raw.language = language_of_board(scanner.peek());
        raw.set_diagram(scanner);
    });
    if (!array.empty())
        read_value("--array", array, [&](Scanner& scanner) { raw.set_array(scanner.take()); });
    try {
        return finish(raw);
    } catch (const InputError& error) {
        throw InputError(error.what());  // without a file, a place would only mislead
    }
}

// These stand apart from Olive's reader, which the page lacks.
bool is_olive_json(std::string_view text) {
    return trimmed(text).find_first_of("{[") == 0 &&
           text.find("\"algebraic\"") != std::string_view::npos;
}

bool is_olive_file(std::string_view text) {
    const std::size_t key = text.find("algebraic:");
    if (key == std::string_view::npos) return is_olive_json(text);
    const std::string_view before = trimmed(text.substr(0, key));
    return text.rfind('\n', key) + 1 >= before.size() || before.ends_with('{') ||
           text.starts_with("---") || is_olive_json(text);
}

}  // namespace retroproof
