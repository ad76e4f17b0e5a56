// A position of which only some units are followed square by square. The others are free.
#pragma once

#include "retro/legality/arguments/origins.h"
#include "retro/legality/arguments/shields.h"

namespace retroproof::retro {

// Where the piece on `square` can go, with no check at close quarters, while all other units stand
// still, those on `blocked` too. Stops once there are more than `enough` squares.
Squares room_of(const Position& board, Square square, int enough, Squares blocked = {});

class PartialPosition {
public:
    // `timed`: the turn counts, for as long as some side has no free unit to move.
    // `victims_room`: an uncaptured unit is followed, as each kind in turn, unless two kinds would
    // have more squares than this to go to. With 0 it never is.
    // `watches_gaps`: a check across one square counts, unless there is a shield.
    PartialPosition(const Position& position, bool timed, int victims_room, bool watches_gaps);

    const Position& board() const { return board_; }
    const FreeUnits& free_units() const { return free_units_; }
    const Shields& shields() const { return shields_; }
    bool timed() const { return timed_; }
    bool has_free_unit(Colour side) const;
    Key key(std::uint64_t tag) const;

    // The board and the turn, and all else on which the retractions depend.
    Key play_key() const;
    // Would these free units demand no more than its own do?
    bool implies(std::span<const FreeUnit> others) const;

    // Is the king of `side` in check, whatever else stands on the board?
    bool is_checked(Colour side) const;
    // Where the piece on `square` can go. One that stands in a gap is held there.
    Squares room(Square square, int enough) const;

    // The homes, or promotion squares, to which some free piece has had no way so far.
    Squares shut_out(const Array& array) const;

    // Makes the unit of `history` free from now on.
    void release(Colour side, const UnitHistory& history);
    // Widens each free unit's region by all that it can reach now. If not `tracked`, to everywhere.
    void widen_regions(const Array& array, bool tracked);

    // Forgets the free units that may be anywhere. For a partial position that is not timed.
    void forget_unconfined();

    // Every retraction of a followed unit, and those of the others that change a shield or, in a
    // timed partial position, the turn.
    void for_each_earlier(FunctionRef<void(const PartialPosition&)> visit) const;

private:
    using Visit = FunctionRef<void(const PartialPosition&)>;

    enum Victim : std::uint8_t { no_victim, a_victim, perhaps_a_victim };
    // What is known about a retraction, beyond the board before it.
    struct Step {
        Colour mover = white;
        Victim victim = no_victim;
        Square square = no_square;  // where a victim would stand
        Square passer = no_square;  // or else, if it is a pawn
        Squares known_gaps;         // those whose shields, or lack of one, still hold
    };

    bool is_touched(Colour side, Squares squares) const;
    Squares gaps() const { return watches_gaps_ ? gaps_of(board_) : Squares(); }
    Squares bare_gaps() const { return gaps() - board_.occupied(); }
    Squares occupied() const { return board_.occupied() | shields_.all(); }

    void retract_pawn(Square square, Visit visit) const;
    void retract_piece(Square square, Visit visit) const;
    void uncastle(Colour side, Visit visit) const;
    void pass(Colour side, Visit visit) const;
    void stop_timing();
    PartialPosition moved(Square square, Square from, Unit unit) const;
    void offer(const Step& step, Visit visit);
    bool is_cramped(Colour side, Square square) const;
    void offer_victims(const Step& step, Visit visit) const;
    void offer_shields(Colour mover, Squares known_gaps, Visit visit) const;

    Position board_;
    FreeUnits free_units_;
    Shields shields_;
    bool timed_;
    bool watches_gaps_;
    int victims_room_;
};

}  // namespace retroproof::retro
