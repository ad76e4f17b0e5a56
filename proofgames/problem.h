// A proof game to verify.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "forward/rules/game.h"
#include "forward/rules/rules.h"
#include "forward/stipulations/demand.h"
#include "proofgames/portion.h"

namespace retroproof {

// The longest game that is accepted. The record for a sound one is 115 plies.
constexpr int most_plies = 250;
constexpr int most_series_moves = 1000;
// Of a stipulation after the game, which is decided wherever a game ends and cannot be interrupted.
constexpr int most_plies_after_game = 5;

// In a series one side makes all the moves that count.
enum class Series : std::uint8_t {
    none,
    plain,           // only the last may check
    parries_resist,  // the series must succeed against each
    parries_help,
    closed_by_help  // they help, and the other side makes one more move at the end
};

// What a diagram leaves open.
struct Unknowns {
    std::array<Squares, 2> units;  // by colour: a unit of any kind. In both: of either colour
    bool colours = false;          // those of the known units do not bind
    int least_added = 0;           // further units on the empty squares
    int most_added = 0;

    Squares squares() const { return units[white] | units[black]; }
    bool any() const { return squares().any() || colours || most_added > 0; }
};

// Where a game must end.
struct Diagram {
    Position board;  // the known units; its turn and hidden state are ignored
    // The further fields of a full FEN, where they are given.
    std::optional<Squares> castling;  // exactly the rooks that keep a right, along with their king
    // The square that the last move passed over; `no_square`: no en-passant capture is legal.
    std::optional<Square> en_passant;
    // For a part of a longer game: `sequel` must be playable from here, and reach `finale`.
    std::vector<Move> sequel;
    std::shared_ptr<const Diagram> finale;
    Unknowns unknown;
    // What the side to move must then be able to do. With no length, the end is on the board.
    std::optional<forward::Demand> then;

    Squares occupied() const { return board.occupied() | unknown.squares(); }
    // The squares on which `position` is not as the diagram asks.
    Squares misfits(const Position& position) const {
        Squares wrong = unknown.colours ? position.kind_differences(board) |
                                              (position.royals() ^ board.royals())
                                        : position.differences(board);
        wrong = (wrong | unknown.squares()) - (unknown.units[white] & position.units(white)) -
                (unknown.units[black] & position.units(black));
        return unknown.most_added > 0 ? wrong & occupied() : wrong;
    }
    bool has_added_units(const Position& position) const {
        const int added = (position.occupied() - occupied()).size();
        return added >= unknown.least_added && added <= unknown.most_added;
    }
    // Does a game end here that reaches `position` by `last`?
    bool is_reached(const Rules& rules, const Position& position, const Move& last) const;
};

// Narrows the search to games in which one unit has a certain fate. Fields left open do not bind.
struct Constraint {
    struct Step {
        Square to = no_square;
        bool captures = false;
        Kind promotion = no_kind;  // `no_kind`: any
    };

    Square origin = no_square;  // the unit, by its square at the start
    Square end = no_square;     // where it stands in the diagram, or where it is captured
    std::optional<bool> captured;
    std::optional<Kind> promotion;  // `no_kind`: it does not promote
    std::optional<int> captures;    // how many units it takes
    std::optional<int> moves;       // how many it makes, for either side
    std::vector<Step> route;        // its first moves
};

// A board that the game must show on its way.
struct EarlierDiagram {
    Position board;
    int plies = 0;  // from the start
};

struct ProofGame {
    Rules rules;
    bool any_array = false;         // search all 960 arrays
    std::optional<Position> start;  // for `a=>b`; otherwise the array
    Diagram diagram;
    int plies = 0;       // of a series, its moves without the parries
    bool exact = false;  // shorter games do not matter
    std::uint64_t intended_count = 1;
    std::vector<Game>
        intended;  // the author's games, legal but not necessarily reaching the diagram
    // Known games that reach the diagram: of the full length, or shorter by whole moves. A test of
    // a part, or under constraints, passes over them.
    std::vector<Game> cooks;

    // Test only the first or the last plies of `intended.front()`. At most one is set.
    std::optional<int> first_plies;
    std::optional<int> last_plies;
    std::vector<Constraint> constraints;
    // Search only this shard's games, of every length. It excludes parts and constraints.
    std::optional<Shard> shard;
    Series series = Series::none;

    std::vector<EarlierDiagram> earlier;

    // Then only the searches in forms/ apply.
    bool has_open_form() const {
        return series != Series::none || diagram.unknown.any() || !earlier.empty();
    }
};

// As the stipulation counts it: in plies, or in the moves of the series side.
int length_of(const Rules& rules, const Game& game);

// Does `game` reach the diagram in `plies` plies, by the plain rules and without any pruning?
bool solves(const ProofGame& problem, const Game& game, int plies);

}  // namespace retroproof
