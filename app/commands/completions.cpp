#include "app/commands/completions.h"

#include "notation/fen.h"
#include "problem/completions.h"
#include "problem/questions.h"

namespace retroproof {
namespace {

struct BoardAnswer {
    std::string fen, text;
    Json json = Json::object();
    Status status = Status::undecided;
};

// Each round shares half of the time that is left among the boards that are still undecided.
std::vector<BoardAnswer> examine_boards(LegalityQuery query, const std::vector<Position>& boards,
                                        const Limits& limits, Examiner examine, bool wants_json) {
    std::vector<BoardAnswer> answers;
    answers.reserve(boards.size());
    for (const Position& board : boards)
        answers.push_back({write_board(board, query.rules.walks())});
    for (int round = 0; round < 3; ++round) {
        const auto open = std::ranges::count(answers, Status::undecided, &BoardAnswer::status);
        const double seconds =
            limits.deadline.seconds_left() / double(round < 2 ? 2 * open + 1 : open + 1);
        for (std::size_t at = 0; at < boards.size() && !limits.deadline.passed(); ++at) {
            BoardAnswer& answer = answers[at];
            if (answer.status != Status::undecided) continue;
            Limits own = limits;
            own.deadline = limits.deadline.within(seconds);
            query.diagram.board = boards[at];
            answer = {answer.fen};
            answer.status = examine(query, own, wants_json ? &answer.json : nullptr, answer.text);
        }
    }
    return answers;
}

// With the fields of a plain diagram: the game of the first legal board, or the moves of all.
void add_answers(Json& json, const std::vector<BoardAnswer>& answers, Status status,
                 bool complete) {
    json["verdict"] = status == Status::as_intended ? "legal"
                      : status == Status::refuted   ? "illegal"
                                                    : "unknown";
    if (status == Status::refuted) json["reason"] = "Every way to complete the diagram is illegal.";
    json["complete"] = complete;
    json["moves"] = json["boards"] = Json::array();
    for (const BoardAnswer& answer : answers) {
        json["boards"].emplace_back(Json{{"fen", answer.fen}}).update(answer.json);
        if (answer.json.contains("game") && !json.contains("game"))
            json["game"] = answer.json["game"];
        for (const Json& move : answer.json.value("moves", Json::array()))
            json["moves"].emplace_back(move)["fen"] = answer.fen;
    }
    for (const Json& move : json["moves"])
        if (move["status"] == "proven") json["verdict"] = "legal";
}

}  // namespace

Status examine_completions(const LegalityQuery& query, const Unknowns& unknown, Limits limits,
                           Examiner examine, Json* json, std::string& text) {
    if (!limits.deadline.is_timed()) limits.deadline = limits.deadline.within(usual_retro_seconds);
    const Completions found =
        completions_of(query, unknown, limits.deadline.within(limits.deadline.seconds_left() / 2));
    std::vector<BoardAnswer> answers =
        examine_boards(query, found.boards, limits, examine, json != nullptr);
    const std::uint64_t illegal =
        found.refuted + std::erase_if(answers, [](const BoardAnswer& one) {
            return one.status == Status::refuted;
        });
    const auto is_legal = [](const BoardAnswer& one) { return one.status == Status::as_intended; };
    const auto legal = std::size_t(std::stable_partition(answers.begin(), answers.end(), is_legal) -
                                   answers.begin());
    const Status status = legal > 0                          ? Status::as_intended
                          : found.are_all && answers.empty() ? Status::refuted
                                                             : Status::undecided;
    if (json != nullptr)
        add_answers(*json, answers, status, found.are_all && legal == answers.size());
    text += paragraph(
        fmt::format("Ways to complete the diagram: {} legal, {} undecided and {} illegal.{}", legal,
                    answers.size() - legal, illegal,
                    found.are_all ? "" : " There are more, which were not looked at."));
    for (const BoardAnswer& answer : answers)
        text += fmt::format("\n{}\n{}", answer.fen, answer.text);
    return status;
}

}  // namespace retroproof
