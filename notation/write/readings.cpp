// Only a reading that allows something can show in a game. One that forbids a move leaves no trace.
#include <algorithm>
#include <bitset>

#include "notation/write/kinds.h"

namespace retroproof {
namespace {

// One move of a game.
struct PlyPlayed : Played {
    const Rules& rules;
    const Position& before;
    Squares lost_rights;  // that some earlier position lacked
    bool is_last;

    bool castles() const { return move.type == Move::castling; }
    bool has(Effect::Type type) const {
        return std::ranges::find(journal, type, &Effect::type) != journal.end();
    }
    Squares checkers() const { return rules.checkers(after, after.to_move); }
};

bool has_condition(const Rules& rules, std::string_view name) {
    return std::ranges::count(condition_names(rules), name) > 0;
}

bool spares_units_by_castling(const PlyPlayed& ply) {
    const Square arrival = ply.move.rook_arrival();
    return ply.castles() && ply.checkers().contains(arrival) &&
           ply.rules.attacks_from(ply.after, ply.before.to_move, arrival)
               .meets(ply.after.occupied() - ply.after.royals());
}

bool uses_shuffled_home(const PlyPlayed& ply) {
    const auto goes_home = [](const Effect& effect) {
        return (effect.type == Effect::reborn || effect.type == Effect::returned) &&
               effect.unit.kind != pawn;
    };
    return ply.rules.array() != Array() &&
           ((ply.castles() && ply.lost_rights.meets(Squares::of({ply.move.from, ply.move.to}))) ||
            (!has_condition(ply.rules, "Circe Parrain") &&
             std::ranges::any_of(ply.journal, goes_home)));
}

struct OpenPoint {
    std::string_view condition;
    std::string_view reading;
    bool (*shows)(const PlyPlayed&);
};

constexpr auto open_points = std::to_array<OpenPoint>({
    {"Circe Parrain", "a game may end with a capture whose rebirth is still pending",
     [](const PlyPlayed& ply) { return ply.is_last && ply.after.pending.unit.exists(); }},
    {"AntiAndernachChess",
     "as in Popeye, a pawn that has double-stepped and changed colour may be taken en passant by "
     "its new side",
     [](const PlyPlayed& ply) {
         return ply.move.type == Move::en_passant &&
                !ply.victim.belongs_to(opposite(ply.before.to_move));
     }},
    {"Masand", "as in Popeye, castling with check by the rook recolours nothing",
     spares_units_by_castling},
    {"MateRemove", "a check that the removal uncovers stands, and removes nothing more",
     [](const PlyPlayed& ply) {
         return ply.mates && ply.has(Effect::removed) && ply.checkers().any();
     }},
    {"MateRemove", "a royal unit that mates stays on the board",
     [](const PlyPlayed& ply) { return ply.mates && ply.checkers().meets(ply.after.royals()); }},
    {"Chess960",
     "the home squares for a rebirth, or for a new right to castle, are those of the game's array",
     uses_shuffled_home},
    {"LosingChess", "as in Popeye, castling is allowed in Losing Chess",
     [](const PlyPlayed& ply) { return ply.castles(); }},
    {"Magnetic", "the mover chooses the promotion of a pawn that is pushed to its last rank",
     [](const PlyPlayed& ply) { return ply.has(Effect::transformed); }},
});
using PointSet = std::bitset<open_points.size()>;

PointSet points_in(const Rules& given, const Game& game) {
    PointSet open;
    for (std::size_t point = 0; point < open.size(); ++point)
        open[point] = has_condition(given, open_points[point].condition);
    PointSet used;
    if (open.none()) return used;
    const Rules rules = given.with_array(game.array);
    const std::vector<Position> positions = positions_of(rules, game).value();
    Squares lost;
    for (const Move& move : game.moves) {
        const Position& position = positions[std::size_t(&move - game.moves.data())];
        lost |= ~position.castling;
        const PlyPlayed ply{play_out(rules, position, move), rules, position, lost,
                            &move == &game.moves.back()};
        for (std::size_t point = 0; point < open.size(); ++point)
            if (open[point] && open_points[point].shows(ply)) used.set(point);
    }
    return used;
}

std::string note_on(std::size_t point, std::string_view users) {
    return fmt::format("a reading that print does not settle is used by {}: {}", users,
                       open_points[point].reading);
}

// Some listed games, and how many of them use each reading.
struct PointTally {
    std::size_t games = 0;
    std::array<std::size_t, open_points.size()> users{};

    void add(PointSet used) {
        ++games;
        for (std::size_t point = 0; point < used.size(); ++point)
            users[point] += used[point] ? 1 : 0;
    }
    std::string share(std::size_t point, std::string_view noun) const {
        if (users[point] == 0) return fmt::format("no listed {}", noun);
        if (users[point] == games) return fmt::format("every listed {}", noun);
        return fmt::format("{} of the {} listed {}s", users[point], games, noun);
    }
};

}  // namespace

std::vector<std::string> readings_used(const Rules& rules, const Game& game) {
    const PointSet used = points_in(rules, game);
    std::vector<std::string> notes;
    for (std::size_t point = 0; point < used.size(); ++point)
        if (used[point]) notes.push_back(note_on(point, "this game"));
    return notes;
}

std::vector<std::string> readings_used(const ProofGame& problem, const Report& report) {
    // Without the intended play, no solution can be told from a cook.
    const bool knows_cooks = report.count > problem.intended_count && !problem.intended.empty();
    PointTally intended;
    PointTally cooks;
    PointTally others;
    for (const Game& game : report.solutions) {
        const bool is_intended = std::ranges::count(problem.intended, game) > 0;
        (is_intended ? intended : knows_cooks ? cooks : others).add(points_in(problem.rules, game));
    }
    if (report.shorter_same_turn) cooks.add(points_in(problem.rules, *report.shorter_same_turn));
    const PointSet by_shorter = report.shorter && report.shorter != report.shorter_same_turn
                                    ? points_in(problem.rules, *report.shorter)
                                    : PointSet();
    std::vector<std::string> notes;
    if (!problem.earlier.empty() && report.count == 0)
        notes.emplace_back(
            "the diagrams were read as stages of one game; if they are problems of their own, put "
            "NextProblem between them");
    for (std::size_t point = 0; point < open_points.size(); ++point) {
        std::vector<std::string> users;
        if (intended.users[point] > 0) users.emplace_back("the intended play");
        if (others.users[point] > 0) users.push_back(others.share(point, "solution"));
        if (by_shorter[point]) users.emplace_back("the shorter game with the other side to move");
        if (users.empty() && cooks.users[point] == 0) continue;
        if (cooks.games > 0) users.push_back(cooks.share(point, "cook"));
        // A shard's note must stay true beside the games of the other shards.
        notes.push_back(
            note_on(point, problem.shard ? "a game that was found" : joined(users, ", and by ")));
    }
    return notes;
}

}  // namespace retroproof
