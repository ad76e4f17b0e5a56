// Solutions as a tree. Where a side resists, it has the keys, the defences and the answers.
#include <algorithm>

#include "notation/write/kinds.h"
#include "web/solver/request.h"

namespace retroproof::web {
namespace {

using forward::Variation, retractors::Answer, retractors::LineReport;

class TreeBuilder {
public:
    TreeBuilder(const Problem& problem, Language language)
        : problem_(problem), language_(language) {}

    Json operator()(const Report& /*games*/) const { return {}; }

    Json operator()(const std::vector<ForwardPart>& parts) const {
        const forward::Result& result = parts.front().result;
        const forward::Variations& more = parts.front().variations;
        Json nodes = Json::array();
        for (const Variation& key : more.keys) nodes.push_back(variation("Key ", {}, key));
        if (nodes.size() < result.keys.size() || nodes.empty())
            for (std::size_t at = 0; at < result.solutions.size(); ++at)
                nodes.push_back(node(fmt::format("Solution {}", at + 1), result.solutions[at]));
        if (result.shorter) nodes.push_back(node("A shorter solution", *result.shorter));
        const auto add = [&](const char* label, const Json& children) {
            if (!children.empty()) nodes.push_back(node(label, {}, 0, children));
        };
        add("Tries", mapped(more.tries, [&](const forward::Try& one) {
                Json json = node("", forward::Line{one.attempt, one.refutation}, 2);
                const Json& plies = json["line"]["plies"];
                json["label"] = fmt::format("{}? but {}!", printed(plies[0]), printed(plies[1]));
                return json;
            }));
        add("Set play", mapped(more.set_play, [&](const Variation& defence) {
                return variation("", {}, defence);
            }));
        add("Set play", mapped(more.set_lines, [&](const forward::Line& line) {
                return node("If the other side began", line);
            }));
        return nodes;
    }

    Json operator()(const retractors::Result& result) const {
        std::vector<LineReport> left = result.lines;
        Json nodes = Json::array();
        for (const Answer& key : result.keys) {
            const std::string label = fmt::format("Key {}, in {}", move_of(key, false),
                                                  counted(std::uint64_t(key.length), "retraction"));
            const auto own = std::ranges::find(left, key.unmove, [](const LineReport& one) {
                return one.line.retractions.front();
            });
            if (const auto lines = result.lines_after(key); lines.size() > 1) {
                Json solutions;
                for (std::size_t at = 0; at < std::min(lines.size(), most_shown); ++at)
                    solutions.push_back(node(fmt::format("Solution {}", at + 1), *lines[at]));
                nodes.push_back(node(label + ": " + counted(lines.size(), "solution"),
                                     *lines.front(), 0, solutions));
            } else if (own != left.end()) {
                nodes.push_back(with_report(label, *own));
                left.erase(own);
            } else {
                nodes.push_back(node(label, key.line));
            }
        }
        for (const LineReport& report : left)
            nodes.push_back(with_report(report.is_intended ? "Intended play" : "Play", report));
        add_group(nodes, "undecided first retraction", result.open, false);
        return nodes;
    }

private:
    static constexpr std::size_t most_shown = 200;

    // Its line is first shown after `focus` plies.
    Json node(const std::string& label, const std::optional<PlayedLine>& line,
              std::size_t focus = 0, const Json& children = Json::array()) const {
        Json json{{"label", label}, {"children", children}};
        if (line) json.update({{"line", line_view(problem_, *line, language_)}, {"focus", focus}});
        return json;
    }

    static std::string printed(const Json& ply) {
        return ply.at("number").get<std::string>() + ply.at("text").get<std::string>();
    }

    // `line` leads to it, and goes on by the first sequel, or else the first threat.
    Json variation(const char* title, forward::Line line, const Variation& own) const {
        line.push_back(own.ply);
        Json children = Json::array();
        for (const Variation& threat : own.threats)
            children.push_back(variation("Threat ", line, threat));
        for (const Variation& sequel : own.sequels) children.push_back(variation("", line, sequel));
        // A lone answer is already in the line.
        if (own.threats.empty() && children.size() == 1 && own.ply.turn.role != forward::Turn::lead)
            children = Json(children[0]["children"]);
        const std::size_t focus = line.size();
        for (const Variation* next = &own; !next->sequels.empty() || !next->threats.empty();) {
            next = next->sequels.empty() ? &next->threats.front() : &next->sequels.front();
            line.push_back(next->ply);
        }
        Json json = node("", line, focus, children);
        // Set play begins with a defence.
        Json& plies = json["line"]["plies"];
        for (std::size_t at = 0, number = 0; at < line.size(); ++at) {
            const bool leads = line[at].turn.role == forward::Turn::lead;
            number += std::size_t(leads || at == 0);
            plies[at]["number"] = fmt::format("{}{}", number, leads ? "." : "...");
        }
        json["label"] = title + printed(plies[focus - 1]) + (own.is_zugzwang ? ", zugzwang" : "");
        return json;
    }

    std::string move_of(const Answer& answer, bool by_defender) const {
        return write_answer(std::get<Retractor>(problem_.terms), answer, by_defender, language_);
    }

    Json with_report(const std::string& label, const LineReport& report) const {
        Json children = Json::array();
        add_group(children, "other defence", report.defences, true);
        add_group(children, "dual", report.duals, false);
        return node(
            fmt::format("{} ({} line is {})", label, report.is_intended ? "the printed" : "this",
                        std::array{"proven", "not proven", "refuted"}.at(report.status)),
            report.line, 0, children);
    }

    void add_group(Json& nodes, std::string_view noun, const std::vector<Answer>& answers,
                   bool by_defender) const {
        if (!answers.empty())
            nodes.push_back(node(counted(answers.size(), noun), {}, 0, list(answers, by_defender)));
    }

    Json list(const std::vector<Answer>& answers, bool by_defender) const {
        Json nodes = Json::array();
        for (const Answer& answer :
             std::span(answers).first(std::min(answers.size(), most_shown))) {
            const char* result = answer.wins()         ? (by_defender ? " is beaten" : " works too")
                                 : answer.is_refuted() ? (by_defender ? " refutes it" : " fails")
                                                       : " is undecided";
            nodes.push_back(node(move_of(answer, by_defender) + result, answer.line, answer.ply + 1,
                                 list(answer.defences, true)));
        }
        if (answers.size() > most_shown)
            nodes.push_back(node(fmt::format("and {} more", answers.size() - most_shown), {}));
        return nodes;
    }

    const Problem& problem_;
    Language language_;
};

}  // namespace

Json tree_view(const Problem& problem, const Outcome& outcome, Language language) {
    return std::visit(TreeBuilder(problem, language), outcome.found);
}

}  // namespace retroproof::web
