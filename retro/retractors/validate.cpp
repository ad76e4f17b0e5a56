#include "retro/retractors/validate.h"

#include <algorithm>

#include "retro/retractors/help_lines.h"
#include "retro/retractors/questions.h"
#include "retro/retractors/sample.h"

namespace retroproof::retractors {
namespace {

constexpr double search_share = 0.9;           // of the time; the rest is for lines and duals
constexpr double help_share = 0.7;             // the same where the lines are counted
constexpr double seconds_after_interrupt = 1;  // for reading out lines after Ctrl-C

// A run of questions.
struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
};

// A line stands if it can be followed, its last retraction wins, and each deviation is beaten.
struct LineQuestions {
    LineReport report;
    Range questions;  // in that order
};

Answer answer_to(const Question& question) {
    Answer answer{question.path.size(), question.unmove, question.length, question.refuted_to,
                  question.depth};
    if (question.is_settled()) return answer;
    for (const Position& doubt : question.doubts)
        if (std::ranges::find(answer.doubts, doubt) == answer.doubts.end())
            answer.doubts.push_back(doubt);
    return answer;
}

class Validation {
public:
    Validation(const Retractor& problem, const Limits& limits, RetractorOptions options)
        : problem_(problem),
          limits_(limits),
          options_(std::move(options)),
          deadline_(limits.deadline.or_at(after_cook_)),
          findings_(options_.uses_table ? limits.memory / 2 : 0) {
        for (int thread = 0; thread < limits.threads; ++thread)
            searches_.push_back(
                std::make_unique<RetractorSearch>(problem, findings_, thread_bytes()));
        if (problem.type == Type::help && !options_.keys_only)
            help_lines_.emplace(problem, search(),
                                [this] { note_count(help_lines_->found().size()); });
        first_choices_ = choices_after({});
        keys_ = add_rivals({}, nullptr);
        is_illegal_ =
            search().legality().judge(problem.diagram, LegalityCache::glance) == Legality::illegal;
    }

    Result run() {
        try {
            const double share = help_lines_ ? help_share : search_share;
            const Deadline searching = share_of(deadline_, options_.keys_only ? 1 : share);
            for (const Solution& line : problem_.intended) ask_about(line, true, searching);
            if (help_lines_ && !problem_.cooks.empty()) add_printed_lines(searching);
            work(searching);
            if (help_lines_ && !stops_at_cook())
                has_all_lines_ =
                    help_lines_->add_all(proven_keys(), share_of(deadline_, search_share));
            if (!options_.keys_only) look_closer();
            return collect();
        } catch (const std::bad_alloc&) {
            // The answers stand. The searches hold the memory, and only lines are lost with them.
            searches_.clear();
            Result result = collect();
            result.ran_out_of_memory = !result.complete;
            return result;
        }
    }

private:
    static Deadline share_of(const Deadline& deadline, double share) {
        return deadline.is_timed() ? deadline.within(share * deadline.seconds_left()) : deadline;
    }
    std::size_t thread_bytes() const {
        return limits_.memory / 2 / std::size_t(limits_.threads + 1);
    }
    RetractorSearch& search() { return *searches_.front(); }
    std::span<Question> in(Range range) {
        return {questions_.data() + range.first, range.end - range.first};
    }

    // What White has left at the retraction after `plies` others.
    int depth_at(std::size_t plies) const {
        return problem_.length - int(problem_.type == Type::help ? plies : plies + 1) / 2;
    }

    Choices choices_after(const std::vector<Unmove>& path) {
        search().begin(path, {}, {});
        return search().choices();
    }

    template <class Ask>
    Question question_on(Question::Role role, const std::vector<Unmove>& path, Choice choice,
                         const Ask& ask) const {
        const std::vector<Unmove> kept(choice.begin(), choice.end());
        return {role, path, choice.front(), depth_at(path.size()),
                [kept, ask](RetractorSearch& search, int depth, int budget) {
                    return ask(search, Choice(kept), depth, budget);
                }};
    }
    void add_offer(Question::Role role, const std::vector<Unmove>& path, Choice choice) {
        const auto offer = [](RetractorSearch& search, Choice named, int depth, int budget) {
            return search.offer(named, depth, budget);
        };
        questions_.push_back(question_on(role, path, choice, offer));
    }

    // Every retraction after `path` but `played`.
    Range add_rivals(const std::vector<Unmove>& path, const Unmove* played) {
        const std::size_t first = questions_.size();
        const Choices options = choices_after(path);
        const std::size_t own =
            played != nullptr ? options.index_of(*played).value() : options.size();
        for (std::size_t index = 0; index < options.size(); ++index)
            if (index != own)
                add_offer(path.empty() ? Question::key : Question::dual, path, options[index]);
        return {first, questions_.size()};
    }

    // What Black can do instead of `played`: retract otherwise, or pick another uncapture for
    // White.
    std::vector<Question> deviations(const std::vector<Unmove>& line, std::size_t ply) {
        const auto meet = [](RetractorSearch& search, Choice named, int depth, int budget) {
            return search.meet(named, depth, budget);
        };
        const auto accept = [](RetractorSearch& search, Choice picked, int depth, int budget) {
            return search.accept(picked.front(), depth, budget);
        };
        const std::vector<Unmove> path(line.begin(), line.begin() + long(ply));
        const Choices options = choices_after(path);
        const std::size_t own = options.index_of(line[ply]).value();
        std::vector<Question> found;
        if (line[ply].before.to_move == black) {
            for (std::size_t index = 0; index < options.size(); ++index)
                if (index != own)
                    found.push_back(question_on(Question::line, path, options[index], meet));
        } else {
            for (const Unmove& completion : options[own])
                if (completion != line[ply])
                    found.push_back(question_on(Question::line, path, {&completion, 1}, accept));
        }
        return found;
    }

    void ask_about(const Solution& line, bool is_intended, const Deadline& deadline) {
        LineQuestions& examined = examined_.emplace_back(LineQuestions{{line, is_intended}});
        const std::optional<LineFinding>& finding = examined.report.finding =
            finding_of(line, is_intended, deadline);
        if (!finding) return;
        if (examined.report.has_fault()) {
            examined.report.status = LineReport::refuted;
            return;
        }
        std::vector<Unmove> path = line.retractions;
        if (problem_.type != Type::help && path.back().before.to_move == black) path.pop_back();
        const Unmove last = path.back();
        path.pop_back();

        examined.questions.first = questions_.size();
        questions_.push_back(
            {Question::line, {}, last, 1, [path](RetractorSearch& search, int, int) {
                 return int(search.follows(path));
             }});
        const Choices options = choices_after(path);
        add_offer(Question::line, path, options[options.index_of(last).value()]);
        for (std::size_t ply = 0; ply < path.size() && problem_.type != Type::help; ++ply)
            std::ranges::move(deviations(path, ply), std::back_inserter(questions_));
        examined.questions.end = questions_.size();
    }

    // The questions about the line find what a quick check misses.
    std::optional<LineFinding> finding_of(const Solution& line, bool is_intended,
                                          const Deadline& deadline) const {
        if (!is_intended) return LineFinding();
        return LineCheck(problem_, LineCheck::quick, deadline, thread_bytes()).check(line);
    }

    Question& key_of(const Solution& line) {
        return questions_[first_choices_->index_of(line.retractions.front()).value()];
    }

    // A line that stands proves its key.
    void review(LineQuestions& examined) {
        const std::span<Question> asked = in(examined.questions);
        // The author's key may still work in another way.
        if (examined.report.status == LineReport::refuted)
            key_of(examined.report.line).is_urgent = true;
        if (examined.report.status != LineReport::open || asked.empty()) return;
        int length = 0;
        bool is_open = false;
        for (const Question& question : asked) {
            if (question.is_refuted()) examined.report.status = LineReport::refuted;
            is_open |= question.length == fails;
            if (&question != &asked.front() && question.length > 0)
                length = std::max(length, problem_.length - question.depth + question.length);
        }
        if (examined.report.status == LineReport::refuted)
            for (Question& question : asked) question.is_dropped = true;
        if (is_open) return;
        examined.report.status = LineReport::proven;
        Question& key = key_of(examined.report.line);
        if (length > key.open_depth()) return;
        key.length = length;
        key.proof_depth = problem_.length;
    }

    // A line of help play needs no search, so the printed ones may settle the verdict.
    void add_printed_lines(const Deadline& deadline) {
        std::vector<Solution> lines = problem_.cooks;
        for (const LineQuestions& examined : examined_)
            if (examined.report.finding && examined.report.finding->fault == LineFinding::none)
                lines.push_back(examined.report.line);
        for (const Solution& line : lines) {
            Question& key = key_of(line);
            const int length = int(line.retractions.size() + 1) / 2;
            if (!help_lines_->add(line.retractions, deadline) || length > key.open_depth())
                continue;
            key.length = length;
            key.proof_depth = problem_.length;
        }
    }

    std::vector<Unmove> proven_keys() {
        std::vector<Unmove> proven;
        for (const Question& key : in(keys_))
            if (key.length != fails) proven.push_back(key.unmove);
        return proven;
    }
    std::uint64_t count() {
        return help_lines_ ? help_lines_->count_with(proven_keys()) : proven_keys().size();
    }

    void work(const Deadline& deadline) {
        work_through(questions_, problem_, searches_, deadline, options_.first_slice, [&] {
            for (LineQuestions& examined : examined_) review(examined);
            if (limits_.on_progress)
                limits_.on_progress(
                    {"deciding retractions",
                     2 * problem_.length,
                     proven_keys().size(),
                     std::size_t(std::ranges::count_if(questions_, &Question::is_settled)),
                     questions_.size(),
                     {},
                     "key"});
            note_count(count());
            return !stops_at_cook();
        });
    }
    void note_count(std::uint64_t found) {
        if (found <= problem_.intended_count) return;
        after_cook_.set_within(limits_.time_after_cook());
        if (options_.on_cook && !limits_.stop_at_cook &&
            clock_.seconds() >= seconds_before_cook_is_told)
            std::exchange(options_.on_cook, nullptr)(keys_so_far());
    }
    bool stops_at_cook() { return limits_.stop_at_cook && count() > problem_.intended_count; }

    Deadline reading_deadline() const {
        return limits_.deadline.interrupted() ? Deadline().within(seconds_after_interrupt)
                                              : limits_.deadline;
    }

    // The printed line serves its key, unless that has a shorter one.
    std::optional<Solution> line_of(const Question& key, const Deadline& deadline) {
        for (const LineQuestions& examined : examined_) {
            const Solution& line = examined.report.line;
            if (examined.report.status == LineReport::proven && &key_of(line) == &key &&
                !line.forward.moves.empty() && int(line.retractions.size() + 1) / 2 == key.length)
                return line;
        }
        if (help_lines_)
            for (const Solution& line : help_lines_->found())
                if (line.retractions.front() == key.unmove &&
                    int(line.retractions.size() + 1) / 2 == key.length)
                    return line;
        return sample_line(search(), problem_, key, deadline);
    }

    // Lines for the keys, a main line if none is printed, and the duals along it.
    void look_closer() {
        const Deadline reading = share_of(reading_deadline(), 0.5);
        for (const Question& key : in(keys_))
            key_lines_.push_back(key.length == fails ? std::nullopt : line_of(key, reading));
        if (problem_.type == Type::help || stops_at_cook() || deadline_.passed()) return;
        const auto main =
            std::ranges::find_if(key_lines_, [](const auto& line) { return line.has_value(); });
        const bool has_main = std::ranges::any_of(examined_, [](const LineQuestions& examined) {
            return examined.report.status == LineReport::proven &&
                   !examined.report.line.forward.moves.empty();
        });
        for (Question& question : questions_) question.is_dropped = true;
        if (!has_main && main != key_lines_.end()) ask_about(**main, false, reading);

        for (const LineQuestions& examined : examined_) {
            const std::vector<Unmove>& line = examined.report.line.retractions;
            const std::size_t first = questions_.size();
            if (examined.report.status == LineReport::proven || !examined.report.is_intended)
                for (std::size_t ply = 2; ply < line.size(); ply += 2)
                    add_rivals({line.begin(), line.begin() + long(ply)}, &line[ply]);
            duals_.push_back({first, questions_.size()});
        }
        work(share_of(deadline_, 0.7));
    }

    Answer answer_with_line(const Question& question, const Deadline& deadline) {
        Answer answer = answer_to(question);
        if (answer.wins() && !options_.keys_only && !searches_.empty())
            answer.line = sample_line(search(), problem_, question, deadline);
        return answer;
    }

    // Opens up the line that beats a defence, and so on for `levels` in all.
    Answer variation(const Question& question, int levels, const Deadline& deadline) {
        Answer answer = answer_with_line(question, deadline);
        if (levels == 1 || !answer.line) return answer;
        const std::vector<Unmove>& line = answer.line->retractions;
        const int unused = question.depth - question.proof_depth;
        for (std::size_t ply = answer.ply + 1; ply < line.size(); ++ply) {
            for (Question& branch : deviations(line, ply)) {
                branch.proof_depth = branch.depth - unused;
                branch.proof_effort = question.proof_effort;
                branch.length = recall_length(search(), branch, deadline);
                if (branch.length != no_defence)
                    answer.defences.push_back(variation(branch, levels - 1, deadline));
            }
        }
        return answer;
    }

    LineReport finished_report(std::size_t index, const Deadline& deadline) {
        LineReport report = examined_[index].report;
        const std::span<Question> asked = in(examined_[index].questions);
        for (std::size_t i = 0; i < asked.size(); ++i) {
            if (i < 2 && asked[i].length == fails &&
                !(report.ending && report.ending->is_refuted()))
                report.ending = answer_to(asked[i]);
            if (i >= 2 && asked[i].length != no_defence)
                report.defences.push_back(variation(asked[i], options_.tree_levels, deadline));
        }
        if (index >= duals_.size() || report.status != LineReport::proven) return report;
        report.duals_complete = true;
        report.duals_depth = problem_.length;
        for (const Question& dual : in(duals_[index])) {
            if (dual.length != fails) report.duals.push_back(answer_with_line(dual, deadline));
            if (dual.is_settled()) continue;
            report.duals_complete = false;
            report.duals_depth = std::min(report.duals_depth, dual.refuted_to);
        }
        return report;
    }

    // A key whose lines were not counted still has one.
    void add_help_lines(Result& result) const {
        result.solutions = help_lines_->found();
        result.doubts = help_lines_->doubts();
        for (const Answer& key : result.keys)
            if (key.line && help_lines_->count_with({key.unmove}) > help_lines_->found().size())
                result.solutions.push_back(*key.line);
    }

    std::vector<Exclusion> exclusions(int cook_depth) {
        std::vector<Exclusion> found;
        for (std::size_t index = hunted_play.size(); index-- > 0;) {
            int depth = problem_.length;
            for (const Question& key : in(keys_))
                if (key.length == fails)
                    depth = std::min(depth, std::max(key.refuted_to, key.hunted_to[index]));
            if (depth > (found.empty() ? cook_depth : found.front().depth))
                found.insert(found.begin(), {hunted_play[index], depth});
        }
        return found;
    }

    Result keys_so_far() {
        Result result{.complete = true, .is_illegal = is_illegal_, .cook_depth = problem_.length};
        for (std::size_t index = 0; index < keys_.end; ++index) {
            const Question& key = questions_[index];
            Answer answer = answer_to(key);
            if (index < key_lines_.size()) answer.line = key_lines_[index];
            result.complete = result.complete && key.is_settled();
            if (answer.wins()) {
                result.keys.push_back(std::move(answer));
            } else if (!answer.is_refuted()) {
                result.cook_depth = std::min(result.cook_depth, key.refuted_to);
                result.open.push_back(std::move(answer));
            }
        }
        result.hunts = exclusions(result.cook_depth);
        result.count = count();
        result.count_is_exact = result.open.empty() && (!help_lines_ || has_all_lines_);
        result.complete = result.complete && result.count_is_exact;
        if (help_lines_) add_help_lines(result);
        return result;
    }

    Result collect() {
        Result result = keys_so_far();
        const Deadline reading = reading_deadline();
        for (std::size_t index = 0; index < examined_.size(); ++index)
            result.lines.push_back(finished_report(index, reading));
        for (const auto& each : searches_) result.nodes += each->nodes();
        return result;
    }

    const Retractor& problem_;
    const Limits& limits_;
    RetractorOptions options_;
    Stopwatch clock_;
    Deadline::Cutoff after_cook_;
    Deadline deadline_;  // of the search; lines may still be read after it
    Findings findings_;
    std::vector<std::unique_ptr<RetractorSearch>> searches_;
    std::optional<Choices> first_choices_;
    std::optional<HelpLines> help_lines_;
    bool has_all_lines_ = false;
    bool is_illegal_ = false;

    std::vector<Question> questions_;
    Range keys_;  // the first questions, in the order of `first_choices_`
    std::vector<LineQuestions> examined_;
    std::vector<Range> duals_;  // for each examined
    std::vector<std::optional<Solution>> key_lines_;
};

}  // namespace

std::vector<const Solution*> Result::lines_after(const Answer& key) const {
    std::vector<const Solution*> after;
    for (const Solution& line : solutions)
        if (line.retractions.front() == key.unmove) after.push_back(&line);
    if (solutions.empty() && key.line) after.push_back(&*key.line);
    return after;
}

Result validate(const Retractor& problem, const Limits& limits, const RetractorOptions& options) {
    Result result = Validation(problem, limits, options).run();
    if (!result.complete || options.keys_only || !problem.has_other_reading()) return result;
    Retractor by_mate = problem;
    by_mate.defence = ForwardDefence::mate;
    if (const Result other = Validation(by_mate, limits, {.keys_only = true}).run(); other.complete)
        result.reading_matters =
            !std::ranges::equal(result.keys, other.keys, {}, &Answer::unmove, &Answer::unmove);
    return result;
}

}  // namespace retroproof::retractors
