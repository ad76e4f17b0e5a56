#include <catch2/catch.hpp>
#include <map>

#include "notation/fen.h"
#include "notation/write/kinds.h"
#include "retro/retractors/search.h"
#include "retro/retractors/validate.h"
#include "support/parallel.h"
#include "tests/support/plain_retractor.h"
#include "tests/support/random_games.h"

namespace retroproof::retractors {
namespace {

using namespace testing;
using forward::Demand;

// Black's king near a corner and White's near it, so that many positions have keys.
Position light_position(const Rules& rules, Dice& dice) {
    for (;;) {
        Position position;
        position.to_move = black;
        const auto place = [&](Unit unit, int width) {
            const Square square = square_at(dice.below(width), 7 - dice.below(width));
            const bool stray = unit.kind == pawn && (rank_of(square) == 0 || rank_of(square) == 7);
            if (!stray && !position.occupied().contains(square)) position.put(square, unit);
        };
        place(Unit::of(black, king), 2);
        place(Unit::of(white, king), 4);
        place(Unit::of(white, dice.below(3) == 0 ? queen : rook), 7);
        if (dice.below(2) == 0)
            place(Unit::of(Colour(dice.below(2)), Kind(pawn + dice.below(4))), 7);
        if (position.royals().size() == 2 && !rules.in_check(position, white)) return position;
    }
}

// Returns the number of keys.
std::size_t compare(const Retractor& problem, int threads = 1) {
    CAPTURE(name_of(problem.rules), write_fen(problem.diagram), int(problem.type), problem.length,
            int(problem.aim.form), int(problem.aim.end), int(problem.defence));
    const auto expected = PlainRetractor(problem).keys();
    const Result result = validate(problem, {.threads = threads}, {.keys_only = true});
    const auto lists = [](const std::vector<Answer>& answers, const PlainRetractor::Named& named) {
        return std::ranges::any_of(answers, [&](const Answer& answer) {
            return std::ranges::find(named, answer.unmove) != named.end();
        });
    };
    CHECK(result.complete);
    CHECK(result.keys.size() == expected.size());
    for (const auto& named : expected) CHECK(lists(result.keys, named));
    return expected.size();
}

constexpr std::array<Type, 5> types{Type::proca, Type::hoeg, Type::klan, Type::pacific, Type::help};

Retractor light_problem(const Rules& rules, Type type, Dice& dice) {
    Retractor problem{rules, light_position(rules, dice), 2, {}, type};
    if (dice.below(4) == 0) problem.aim.end = Demand::stalemate;
    if (dice.below(4) == 0) problem.defence = ForwardDefence::none;
    if (type == Type::pacific && dice.below(2) == 0) problem.length = 3;
    if (type == Type::help) {
        problem.length = 1;
        problem.aim = {Demand::help, Demand::mate, 2};
    }
    return problem;
}

TEST_CASE("Fairy keys agree with plain minimax in every type") {
    Dice dice(1);
    for (const Condition condition : {"Circe", "Circe Assassin", "AntiCirce Calvet"}) {
        for (const Type type : types) {
            std::size_t keys = 0;
            for (int round = 0; round < 2 * effort() || (keys == 0 && round < 20); ++round)
                keys += compare(light_problem(Rules({condition}), type, dice), 1 + round % 2);
            CHECK(keys > 0);
        }
    }
}

#if defined(NDEBUG)  // too slow under the sanitizers
TEST_CASE("Orthodox keys agree with plain minimax in every type") {
    Dice dice(2);
    std::size_t keys = 0;
    for (const Type type : types) {
        // Games are dear, so only lone rooks that would have a key without uncaptures are taken.
        for (int round = 0; round < effort();) {
            const Retractor problem = light_problem(Rules(), type, dice);
            Retractor pacific = problem;
            if (type != Type::help) pacific.type = Type::pacific;
            if (problem.length > 2 || problem.diagram.occupied().size() > 3 ||
                problem.diagram.units(rook).empty() || PlainRetractor(pacific).keys().empty())
                continue;
            keys += compare(problem);
            ++round;
        }
    }
    CHECK(keys > 0);
}
#endif

TEST_CASE("The lines of a help retractor are those of a plain enumeration") {
    Dice dice(7);
    for (const Demand& aim :
         {Demand{Demand::help, Demand::mate, 2}, Demand{Demand::help, Demand::mate, 3}, Demand{}}) {
        int with_more_lines = 0;
        for (int round = 0; round < 20 && with_more_lines < effort(); ++round) {
            const Rules rules({round % 2 == 0 ? "Circe" : "AntiCirce Calvet"});
            Retractor problem{rules, light_position(rules, dice), 1, aim, Type::help};
            if (aim == Demand{}) problem.diagram.to_move = white;
            CAPTURE(name_of(rules), write_fen(problem.diagram), aim.plies());
            const Result result = validate(problem, {});
            CHECK(result.complete);
            CHECK(result.count == PlainRetractor(problem).count_lines());
            CHECK(result.solutions.size() == result.count);
            with_more_lines += int(result.count > result.keys.size());
        }
        CHECK(with_more_lines > 0);
    }
}

TEST_CASE("Every condition gives the keys of plain minimax") {
    Dice dice(3);
    for (const Rules& rules : effort() > 1 ? single_rules() : core_rules())
        if (!rules.conditions().empty() && !rules.liberties().allow(units_vanish))
            for (int round = 0; round < effort(); ++round)
                compare({rules, light_position(rules, dice), 1, {}, Type::proca});
}

TEST_CASE("The table and the selective search change no answer") {
    Dice dice(4);
    int wins = 0;
    for (int round = 0; round < 2 * effort(); ++round) {
        const Rules rules({round % 2 == 0 ? "Circe" : "AntiCirce Calvet"});
        const Retractor problem{rules, light_position(rules, dice), 3, {}, Type::pacific};
        Findings table(1 << 20);
        Findings none(0);
        RetractorSearch remembering(problem, table, 1 << 20);
        RetractorSearch forgetting(problem, none, 1 << 20);
        const Choices options = remembering.choices();
        for (std::size_t index = 0; index < options.size(); index += 2) {
            const bool wins_plainly =
                forgetting.offer(options[index], 3, RetractorSearch::unlimited) != fails;
            CHECK((remembering.offer(options[index], 3, 4) == fails || wins_plainly));
            CHECK((remembering.offer(options[index], 3, RetractorSearch::unlimited) != fails) ==
                  wins_plainly);
            wins += int(wins_plainly);
        }
    }
    CHECK(wins > 0);
}

TEST_CASE("Defences that are compared at lesser depths give the keys of plain minimax") {
    Dice dice(9);
    std::size_t keys = 0;
    for (int round = 0; round < effort() || (keys == 0 && round < 20); ++round) {
        const Rules rules({round % 2 == 0 ? "AntiCirce Calvet" : "Circe"});
        Retractor problem{rules, light_position(rules, dice), 4, {}, Type::pacific};
        while (problem.diagram.units(queen).any() || problem.diagram.occupied().size() > 3)
            problem.diagram = light_position(rules, dice);
        keys += compare(problem, 2);
    }
    CHECK(keys > 0);
}

TEST_CASE("Threads that search one question give the answers of a single one") {
    Dice dice(10);
    for (int wins = 0; wins < 2 * effort();) {
        const Rules rules({"AntiCirce Calvet"});
        const Retractor problem{rules, light_position(rules, dice), 4, {}, Type::pacific};
        CAPTURE(write_fen(problem.diagram));
        const auto lengths = [&](Findings& table) {
            RetractorSearch search(problem, table, 1 << 22);
            const Choices options = search.choices();
            std::vector<int> found;
            for (std::size_t index = 0; index < options.size(); index += 2)
                found.push_back(search.offer(options[index], 4, RetractorSearch::unlimited));
            return found;
        };
        Findings own(1 << 24);
        const std::vector<int> expected = lengths(own);
        Findings shared(1 << 24);
        std::array<std::vector<int>, 3> together;
        share_out(together.size(), 3,
                  [&](std::size_t thread) { together[thread] = lengths(shared); });
        for (const std::vector<int>& found : together) CHECK(found == expected);
        wins += int(std::ranges::count(expected, 4));
    }
}

TEST_CASE("Searches that are cut short and joined by other threads give the same keys") {
    Dice dice(11);
    const auto lengths = [](const Result& result) {
        CHECK(result.complete);
        std::vector<std::pair<Unmove, int>> found;
        for (const Answer& key : result.keys) found.emplace_back(key.unmove, key.length);
        return found;
    };
    for (int long_keys = 0; long_keys < 4 * effort();) {
        const Rules rules({"AntiCirce Calvet"});
        const Type type = types[std::size_t(dice.below(4))];
        Retractor problem{rules, light_position(rules, dice), 4, {}, Type::pacific};
        if (type != Type::pacific) problem = {rules, problem.diagram, 3, {}, type};
        CAPTURE(write_fen(problem.diagram), int(type));
        const auto expected = lengths(validate(problem, {.threads = 1}, {.keys_only = true}));
        CHECK((lengths(validate(problem, {.threads = 4},
                                {.keys_only = true, .first_slice = 2e-5})) == expected));
        long_keys +=
            int(std::ranges::count(expected, problem.length, &std::pair<Unmove, int>::second) > 0);
    }
}

TEST_CASE("A hunt finds the keys of plain minimax within its class") {
    Dice dice(8);
    std::array<int, hunted_play.size()> wins{};
    for (int round = 0; round < 8 * effort() || (wins[2] == wins.front() && round < 200); ++round) {
        const Rules rules({round % 3 == 0 ? "Circe" : "AntiCirce Calvet"});
        const Type type = types[std::size_t(round % 4)];
        const Retractor problem{rules, light_position(rules, dice), 3, {}, type};
        CAPTURE(name_of(rules), write_fen(problem.diagram), int(type));
        for (std::size_t play = 0; play < hunted_play.size(); ++play) {
            if (hunted_play[play].exceptions > 0 && type != Type::pacific) continue;
            PlainRetractor plain(problem);
            plain.keep_to(hunted_play[play]);
            const auto expected = plain.keys();
            Findings table(1 << 20);
            RetractorSearch search(problem, table, 1 << 20);
            search.begin({}, {.hunt = hunted_play[play]}, {});
            const Choices options = search.choices();
            for (std::size_t index = 0; index < options.size(); ++index) {
                const bool is_key = std::ranges::any_of(expected, [&](const auto& named) {
                    return std::ranges::count(named, options[index].front()) == 1;
                });
                CHECK((search.offer(options[index], 3, hunted_play[play].exceptions) != fails) ==
                      is_key);
            }
            wins[play] += int(expected.size());
        }
    }
    CHECK(wins.front() > 0);
    CHECK(wins[2] > wins.front());
}

// Günther Weeth, Die Schwalbe 234, 2008.
Retractor weeth() {
    return {Rules({"AntiCirce"}),
            read_position("7B/7p/3n3k/6P1/b4pK1/3pp3/2PP1bNP/7R b - - 0 1"),
            6,
            {Demand::self}};
}

TEST_CASE("A hunt finds a long key without its line, and its failures exclude nothing else") {
    const Retractor problem = weeth();
    Findings table(1 << 24);
    RetractorSearch search(problem, table, 1 << 22);
    const Choices options = search.choices();
    const auto keys = [&](ForcingPlay play, int depth) {
        search.begin({}, {.hunt = play}, {});
        std::vector<Move> found;
        for (std::size_t index = 0; index < options.size(); ++index)
            if (search.offer(options[index], depth, 0) != fails)
                found.push_back(options[index].front().move);
        return found;
    };
    CHECK(keys({0, 0}, 6).empty());
    CHECK(keys({1, 0}, 5).empty());
    CHECK(keys({1, 0}, 6) == std::vector{Move{h1, d1}});
}

TEST_CASE("The report names the class of play that a hunt has excluded") {
    const Result result{.cook_depth = 2, .hunts = {{{3, 0}, 6}, {{.exceptions = 1}, 4}}};
    Json json;
    add_found(json, weeth(), result, 1);
    CHECK(json["hunts"] == Json::parse(R"([{"replies": 3, "exceptions": 0, "depth": 6},
                                           {"replies": null, "exceptions": 1, "depth": 4}])"));
    const auto notes = found_in_words(weeth(), result, {}, Language::english).notes;
    CHECK_THAT(notes.at(0), Catch::Contains("in 6 retractions or fewer") &&
                                Catch::Contains("but the last, Black must take back a check") &&
                                Catch::Contains("at most 3 retractions"));
    CHECK_THAT(notes.at(1),
               Catch::Contains("but the last and 1 other") && !Catch::Contains("at most"));
}

// Two random plies, and then to and fro until the next retraction of a side would be banned.
std::vector<Unmove> swing(const Retractor& problem, std::size_t plies, Dice& dice) {
    const Unmover unmover(problem.rules);
    std::vector<Unmove> path;
    for (Position position = problem.diagram; path.size() < plies; position = path.back().before) {
        std::vector<Unmove> ways = unmover.all(position);
        std::erase_if(ways, [&](const Unmove& way) {
            if (way.uncaptured.exists() || way.before.kind_at(way.move.from) == pawn) return true;
            return path.size() >= 2 &&
                   way.move != Move{path[path.size() - 2].move.to, path[path.size() - 2].move.from};
        });
        if (ways.empty()) return {};
        path.push_back(ways[std::size_t(dice.below(int(ways.size())))]);
    }
    return path;
}

TEST_CASE("One table gives the keys of plain minimax before and after a pendulum") {
    Dice dice(6);
    int swayed = 0;
    for (int round = 0; round < 30 * effort() || (swayed < 2 && round < 2000); ++round) {
        const Rules rules({round % 2 == 0 ? "Circe" : "AntiCirce Calvet"});
        const Retractor problem{rules, light_position(rules, dice), 2, {}, Type::pacific};
        const std::vector<Unmove> whole = swing(problem, 6, dice);
        if (whole.empty()) continue;
        CAPTURE(name_of(rules), write_fen(problem.diagram), round);
        Findings table(1 << 16);
        RetractorSearch search(problem, table, 1 << 18);
        PlainRetractor plain(problem);
        std::array<std::size_t, 2> counts{};
        for (const int swings : {0, 1}) {
            const std::vector<Unmove> path(whole.begin(), whole.begin() + 2 + 4L * swings);
            search.begin(path, {}, {});
            const Choices options = search.choices();
            const auto expected = plain.keys(path);
            for (std::size_t index = 0; index < options.size(); ++index)
                CHECK((search.offer(options[index], 2, RetractorSearch::unlimited) != fails) ==
                      (std::ranges::count(expected, std::vector{options[index].front()}) == 1));
            counts[std::size_t(swings)] = expected.size();
        }
        swayed += int(counts[0] != counts[1]);
    }
    CHECK(swayed >= 2);
}

// The retractions that the line allows with all units on `area`, so that positions recur.
std::vector<Unmove> ways_within(Squares area, const Unmover& unmover, const History& history) {
    std::vector<Unmove> ways = unmover.all(history.current());
    std::erase_if(ways, [&](const Unmove& way) { return !area.contains(way.before.occupied()); });
    history.sift(ways);
    return ways;
}

TEST_CASE("Histories with one key allow the same retractions") {
    const Retractor problem{Rules(), read_position("k7/8/8/8/8/8/8/4K2R b - - 0 1")};
    const Squares area = Squares::of({a8, b8, e1, e2, h1, h2});
    const Unmover unmover(problem.rules, 3);
    const auto list_ways = [&](const auto& self, History& history, int plies,
                               std::vector<Position>& all) -> void {
        for (const Unmove& way : ways_within(area, unmover, history)) {
            all.push_back(way.before);
            const History::Visit visit(history, way);
            if (plies > 1) self(self, history, plies - 1, all);
        }
    };
    Dice dice(5);
    std::map<Key, std::vector<Position>> known;
    int shared = 0;
    for (int round = 0; round < 60 * effort(); ++round) {
        History history(problem);
        for (int ply = 0; ply < 12; ++ply) {
            const std::vector<Unmove> ways = ways_within(area, unmover, history);
            if (ways.empty()) break;
            history.push(ways[std::size_t(dice.below(int(ways.size())))]);
            const int plies = 4 + dice.below(2);
            std::vector<Position> all;
            list_ways(list_ways, history, plies, all);
            const auto [entry, fresh] =
                known.emplace(history.key(plies, std::uint64_t(plies)), all);
            CHECK((entry->second == all));
            shared += int(!fresh && history.may_forbid());
        }
    }
    CHECK(shared > 0);
}

TEST_CASE("Under every condition, the retractions of a line play forward to the diagram") {
    Dice dice(7);
    for (const Rules& rules : effort() > 1 ? single_rules() : core_rules()) {
        const Unmover unmover(rules, 8);
        for (int round = 0; round < 6 * effort(); ++round) {
            const Retractor problem{rules, light_position(rules, dice)};
            CAPTURE(name_of(rules), write_fen(problem.diagram));
            History history(problem);
            for (int ply = 0; ply < 3; ++ply) {
                const Choices options(unmover, Type::proca, history);
                if (options.size() > 0)
                    history.push(options[std::size_t(dice.below(int(options.size())))].front());
            }
            std::optional<Position> position = history.current();
            for (std::size_t ply = history.entries().size() - 1; position && ply > 0; --ply)
                position = rules.play(*position, history.entries()[ply].move);
            CHECK((position && satisfies(*position, problem.diagram)));
        }
    }
}

TEST_CASE("In a Hoeg the mover names his unit, even where two kinds can have made the move") {
    const Retractor problem{Rules({"AntiCirce Calvet"}),
                            read_position("7k/8/8/8/8/8/8/3QK3 b - - 0 1")};
    const Choices options(Unmover(problem.rules), Type::hoeg, History(problem));
    std::vector<Kind> captors;
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (options[index].front().move != Move{b4, b5}) continue;
        captors.push_back(options[index].front().before.kind_at(b4));
        CHECK(options[index].size() == 5);
    }
    CHECK(captors == std::vector{queen, king});
}

TEST_CASE("Legality is inherited only along a cycle") {
    const auto inherits = [](const char* fen, const Move& move) {
        const Retractor problem{Rules(), read_position(fen)};
        Findings table(0);
        Watch watch;
        const Position later = problem.rules.play(problem.diagram, move).value();
        return LegalityCache(problem, table, watch, 1 << 18)
            .is_inherited(problem.diagram, move, later);
    };
    CHECK(inherits("k7/8/8/8/8/8/P7/4K2R w - - 0 1", {h1, h2}));
    CHECK_FALSE(inherits("k7/8/8/8/8/8/P7/4K2R w K - 0 1", {h1, h2}));
    CHECK_FALSE(inherits("k7/8/8/8/8/8/P7/4K2R w - - 0 1", {a2, a3}));
    // Black has no waiting move that he could take back.
    CHECK_FALSE(inherits("k7/p1K5/8/8/8/8/8/7R w - - 0 1", {h1, h2}));
}

TEST_CASE("An illegal diagram has no key, however well its retractions keep legality") {
    // The bishop on a1 never got there. Without the pawn on b2, 1.Kb6-c6 is a key.
    const Retractor problem{Rules(), read_position("k7/8/2K5/8/8/8/1P6/B6R b - - 0 1")};
    const Result result = validate(problem, {}, {.keys_only = true});
    CHECK(result.complete);
    CHECK(result.keys.empty());
}

TEST_CASE("Castlings that exclude each other split the forward play into parts") {
    // Black's last move was made by the king or by one of the rooks.
    const Retractor problem{Rules(), read_position("r3k2r/p6p/4K3/8/8/8/8/8 w - - 0 1")};
    Findings table(0);
    Watch watch;
    LegalityCache legality(problem, table, watch, 1 << 22);
    std::vector<Squares> rights;
    for (const Position& part :
         ForwardPhase(problem.rules, {}, legality, watch).parts(problem.diagram, 3))
        rights.push_back(part.castling);
    CHECK(rights == std::vector{Squares::of({e8, h8}), Squares::of({e8, a8})});
}

TEST_CASE("If the parts have no solution, the castling that is played had the right") {
    // Black has lost one castling, and only the long one helps White to mate.
    const Retractor problem{Rules(), read_position("r3k2r/p6p/1N1K4/8/8/8/8/5B2 w - - 0 1")};
    Findings table(0);
    Watch watch;
    LegalityCache legality(problem, table, watch, 1 << 22);
    ForwardPhase phase(problem.rules, {Demand::help, Demand::mate, 3}, legality, watch);
    CHECK(std::ranges::count_if(phase.parts(problem.diagram, 3),
                                [&](const Position& part) { return phase.solves(part); }) == 1);
    CHECK(phase.fulfils(problem.diagram, false, 3));
}

TEST_CASE("No proof of legality leads from an illegal position") {
    const Rules rules;
    const Unmover unmover(rules);
    retro::LegalPositions known(rules, unmover, 1 << 20);
    known.note_legal(read_position("4k3/pp6/8/8/8/8/PP6/2B1K2R w - - 0 1"));
    CHECK(known.connects(read_position("8/p7/1p3k2/8/3K4/1P6/P7/R1B5 b - - 0 1")));
    CHECK_FALSE(known.connects(read_position("4k3/pp6/8/8/8/8/PP6/B3K2R w - - 0 1")));
}

}  // namespace
}  // namespace retroproof::retractors
