// Why a partial position loses no game: take a real line of retractions and watch only the followed
// units. Each of their retractions is among those offered here, since the other units block nothing
// and might shield any check but one at close quarters. The exception is a gap, where it is
// recorded whether one of them stands (`shields.h`). A unit that is uncaptured joins the free units
// if it must exist, and is otherwise ignored.
//
// Order of events. A free unit's region holds every square on which it can stand by now. So a pawn
// cannot go back and shut a door before that region has spread through it.
//
// Where victims are followed, each comes back as every kind, on the square of the capture or behind
// it after en passant. A piece that may be original then keeps its region though it could
// unpromote: if a door shuts, it must have been promoted.
//
// Example: in 8/8/8/8/8/pP6/1Pk1PPP1/3nK3 the cage opens only if a pawn goes back and shuts the
// black king out from e8.
#include "retro/legality/arguments/partial_position.h"

#include "board/geometry.h"

namespace retroproof::retro {
namespace {

Squares spread(Kind kind, Squares squares, Squares open) {
    for (Squares fresh = squares; fresh.any(); squares |= fresh)
        fresh = (steps_from(kind, fresh) & open) - squares;
    return squares;
}

Squares homes_of(const Array& array, const FreeUnit& free_unit) {
    Squares homes;
    for (int file = 0; file < 8; ++file)
        if (array.rank()[file] == free_unit.kind)
            homes |= square_at(file, own_rank(free_unit.side, 0));
    return homes;
}

// Every square that the piece could ever stand on.
Squares all_squares(const FreeUnit& free_unit) {
    if (free_unit.kind != bishop) return Squares::all();
    return free_unit.region.meets(Squares::light()) ? Squares::light() : ~Squares::light();
}

bool is_anywhere(const FreeUnit& free_unit) {
    return free_unit.kind <= pawn || free_unit.region == all_squares(free_unit);
}

Key key_with(const Shields& shields, const Key& key) {
    if (shields.all().empty()) return key;
    return key_of<4>({key.low, key.high, shields.of(white).bits(), shields.of(black).bits()});
}

FreeUnit free_unit_of(Colour side, const UnitHistory& history) {
    FreeUnit free_unit{side, history.kind, history.kind <= pawn ? Squares() : history.seeds, {}, 0};
    for (int file = 0; file < 8; ++file) {
        free_unit.captures[file] = std::min(history.costs[file], never);
        free_unit.homes |= unsigned(history.may_start(first_home + file)) << file;
    }
    return free_unit;
}

}  // namespace

Squares room_of(const Position& board, Square square, int enough, Squares blocked) {
    const Unit unit = board.at(square);
    const Colour enemy = opposite(unit.colour());
    const Squares others = (board.occupied() | blocked) - square;
    Squares stops = ~(others | steps_from(unit.kind, board.units(enemy, king)));
    if (unit.kind == king) {
        stops -= pawn_attacks(enemy, board.units(enemy, pawn));
        for (const Kind kind : {knight, bishop, rook, queen})
            stops -= steps_from(kind, board.units(enemy, kind));
    }
    Squares found = Squares::of(square);
    for (Squares fresh = found; fresh.any() && found.size() <= enough; found |= fresh) {
        Squares next;
        for (const Square from : fresh) next |= attacks(unit.kind, white, from, others);
        fresh = (next & stops) - found;
    }
    return found;
}

PartialPosition::PartialPosition(const Position& position, bool timed, int victims_room,
                                 bool watches_gaps)
    : board_(position), timed_(timed), watches_gaps_(watches_gaps), victims_room_(victims_room) {
    board_.en_passant = no_square;
    if (!timed_) stop_timing();
}

bool PartialPosition::has_free_unit(Colour side) const {
    return std::ranges::find(free_units_, side, &FreeUnit::side) != free_units_.end();
}

Key PartialPosition::key(std::uint64_t tag) const {
    Key key = key_with(shields_, board_.key(2 * tag + unsigned(timed_)));
    for (const FreeUnit& free_unit : free_units_) {
        const Key own =
            key_of<4>({free_unit.region.bits(), 2U * free_unit.kind + free_unit.side,
                       std::bit_cast<std::uint64_t>(free_unit.captures), free_unit.homes});
        key = {key.low + scrambled(own.low), key.high + scrambled(own.high)};
    }
    return key;
}

Key PartialPosition::play_key() const {
    unsigned passes = 0;
    for (const FreeUnit& free_unit : free_units_)
        passes |= (free_unit.owes_captures() ? 5U : 1U) << free_unit.side;
    return key_with(shields_, board_.key(timed_ ? 1 + passes : 0));
}

// Those of a known kind choose first.
bool PartialPosition::implies(std::span<const FreeUnit> others) const {
    std::uint32_t taken = 0;
    const auto finds_match = [&](const FreeUnit& other) {
        for (std::size_t index = 0; index < free_units_.size(); ++index) {
            const FreeUnit& own = free_units_[index];
            if (((taken >> index) & 1) != 0 || own.side != other.side) continue;
            const bool fits = other.kind == no_kind
                                  ? own.kind != king
                                  : own.kind == other.kind && other.region.contains(own.region);
            if (!fits || (own.homes & ~other.homes) != 0 ||
                !std::ranges::equal(other.captures, own.captures, std::less_equal()))
                continue;
            taken |= 1U << index;
            return true;
        }
        return false;
    };
    for (const bool is_known : {true, false})
        for (const FreeUnit& other : others)
            if ((other.kind != no_kind) == is_known && !finds_match(other)) return false;
    return true;
}

// Does the other side attack one of `squares` at close quarters?
bool PartialPosition::is_touched(Colour side, Squares squares) const {
    Squares found = pawn_attacks(side, squares) & board_.units(pawn);
    for (const Kind kind : {knight, bishop, rook, queen, king})
        found |= steps_from(kind, squares) & board_.units(kind);
    return found.meets(board_.units(opposite(side)));
}

bool PartialPosition::is_checked(Colour side) const {
    return is_touched(side, board_.units(side, king)) ||
           (watches_gaps_ && !occupied().contains(gaps_of(board_, side)));
}

Squares PartialPosition::room(Square square, int enough) const {
    return gaps().contains(square) ? Squares::of(square)
                                   : room_of(board_, square, enough, shields_.all());
}

Squares PartialPosition::shut_out(const Array& array) const {
    Squares homes;
    for (const FreeUnit& free_unit : free_units_) {
        if (is_anywhere(free_unit)) continue;
        const Squares own = homes_of(array, free_unit) & all_squares(free_unit);
        Squares reached;
        int rivals = 0;
        for (const FreeUnit& other : free_units_) {
            if (other.side != free_unit.side || other.kind != free_unit.kind) continue;
            reached |= own & other.region;
            rivals += int(!is_anywhere(other) && all_squares(other) == all_squares(free_unit));
        }
        if (!own.meets(free_unit.region) || reached.size() < rivals)
            homes |= own - free_unit.region;
    }
    return homes;
}

void PartialPosition::release(Colour side, const UnitHistory& history) {
    free_units_.push_back(free_unit_of(side, history));
    board_.clear(history.square);
    shields_ = shields_.with(side, Squares::of(history.square)).within(gaps());
    if (has_free_unit(opposite(side))) stop_timing();
}

void PartialPosition::stop_timing() {
    timed_ = false;
    board_.to_move = white;
}

void PartialPosition::widen_regions(const Array& array, bool tracked) {
    for (FreeUnit& free_unit : free_units_) {
        if (is_anywhere(free_unit)) continue;
        const Squares whole = all_squares(free_unit);
        Squares open = ~board_.occupied();
        if (free_unit.kind == king) {
            const Colour enemy = opposite(free_unit.side);
            open -= pawn_attacks(enemy, board_.units(enemy, pawn) & Squares::rank(enemy, 1));
        }
        const Squares region = spread(free_unit.kind, free_unit.region & open, open);
        const bool unpromoted = (victims_room_ == 0 || free_unit.homes == 0) &&
                                free_unit.may_be_pawn() &&
                                region.meets(Squares::rank(free_unit.side, 7));
        const bool home = region.contains(homes_of(array, free_unit) & whole);
        free_unit.region = !tracked || unpromoted || home || region.empty() ? whole : region;
    }
}

void PartialPosition::forget_unconfined() {
    assert(!timed_);
    free_units_.erase(std::remove_if(free_units_.begin(), free_units_.end(), is_anywhere),
                      free_units_.end());
}

PartialPosition PartialPosition::moved(Square square, Square from, Unit unit) const {
    PartialPosition earlier = *this;
    earlier.board_.clear(square);
    earlier.board_.put(from, unit);
    return earlier;
}

void PartialPosition::offer(const Step& step, Visit visit) {
    const Colour other = opposite(step.mover);
    if (is_touched(other, board_.units(other, king))) return;
    if (timed_) board_.to_move = step.mover;
    const Squares left = Squares::maybe(step.square);
    if (step.victim != a_victim) offer_shields(step.mover, step.known_gaps | left, visit);
    // A victim that need not exist is of use only as a shield, or to a side that has nothing else
    // to move.
    const bool is_of_use = (timed_ && !has_free_unit(other)) || gaps().meets(left);
    if (step.victim == no_victim || (step.victim == perhaps_a_victim && !is_of_use)) return;
    const auto units =
        board_.units(other).size() + std::ranges::count(free_units_, other, &FreeUnit::side);
    if (units == origin_count) return;
    if (step.square != no_square && is_cramped(other, step.square))
        return offer_victims(step, visit);
    free_units_.push_back({other});
    if (has_free_unit(step.mover)) stop_timing();
    shields_ = shields_.with(other, left);
    offer_shields(
        step.mover,
        step.passer == no_square ? step.known_gaps | left : step.known_gaps - left - step.passer,
        visit);
}

// While the turn counts, a side without a free unit has none but those that are followed.
void PartialPosition::offer_shields(Colour mover, Squares known_gaps, Visit visit) const {
    const Squares bare = bare_gaps();
    if (bare.empty() && shields_.all().empty()) return visit(*this);
    const std::array spare{!timed_ || has_free_unit(white), !timed_ || has_free_unit(black)};
    PartialPosition earlier = *this;
    shields_.within(bare).for_each_filling(bare - known_gaps, spare, [&](const Shields& shields) {
        earlier.shields_ = shields;
        if (!earlier.is_checked(opposite(mover))) visit(earlier);
    });
}

bool PartialPosition::is_cramped(Colour side, Square square) const {
    return victims_room_ > 0 &&
           std::ranges::count_if(officers, [&](Kind kind) {
               Position board = board_;
               board.put(square, Unit::of(side, kind));
               return room_of(board, square, victims_room_).size() > victims_room_;
           }) < 2;
}

void PartialPosition::offer_victims(const Step& step, Visit visit) const {
    const auto place = [&](Kind kind, Square where) {
        PartialPosition earlier = *this;
        earlier.board_.put(where, Unit::of(opposite(step.mover), kind));
        earlier.offer_shields(step.mover, step.known_gaps | step.square, visit);
    };
    if (step.passer != no_square && !occupied().contains(step.passer)) place(pawn, step.passer);
    if (rank_of(step.square) != 0 && rank_of(step.square) != 7) place(pawn, step.square);
    for (const Kind kind : officers) place(kind, step.square);
}

// Also takes back a promotion.
void PartialPosition::retract_pawn(Square square, Visit visit) const {
    const Colour side = board_.at(square).colour();
    const Unit unit = Unit::of(side, pawn);
    const int rank = own_rank(side, rank_of(square));
    if (rank < 2) return;
    const Square back = behind(side, square);
    const Step capture{side, a_victim, square, rank == 5 ? back : no_square, bare_gaps()};
    for (const Square from : pawn_attacks(opposite(side), square) - occupied())
        moved(square, from, unit).offer(capture, visit);
    if (occupied().contains(back)) return;
    const Step advance{side, no_victim, square, no_square, capture.known_gaps};
    moved(square, back, unit).offer(advance, visit);
    if (rank == 3 && !occupied().contains(behind(side, back)))
        moved(square, behind(side, back), unit).offer(advance, visit);
}

void PartialPosition::retract_piece(Square square, Visit visit) const {
    const Unit unit = board_.at(square);
    const Colour side = unit.colour();
    const Step step{side, perhaps_a_victim, square, no_square, bare_gaps()};
    for (const Square from : attacks(unit.kind, side, square, occupied()) - occupied())
        moved(square, from, unit).offer(step, visit);
    if (unit.kind != king && Squares::rank(side, 7).contains(square)) retract_pawn(square, visit);
}

// With a free king, the rook's part of castling is an ordinary rook move.
void PartialPosition::uncastle(Colour side, Visit visit) const {
    const Square home = square_at(4, own_rank(side, 0));
    for (const int file : {0, 7}) {
        const Square corner = square_at(file, own_rank(side, 0));
        const Move move{home, corner, no_kind, Move::castling};
        const Squares path = between(home, corner) | home | corner;
        if (!board_.units(side, king).contains(move.arrival())) continue;
        const Squares partner = board_.units(side, rook) & Squares::of(move.rook_arrival());
        if (board_.occupied().meets(path - move.arrival() - partner) ||
            is_touched(side, Squares::of({home, move.rook_arrival()})))
            continue;

        PartialPosition earlier = moved(move.arrival(), home, Unit::of(side, king));
        earlier.board_.castling |= home;
        if (partner.any()) {
            earlier = earlier.moved(partner.first(), corner, Unit::of(side, rook));
            earlier.board_.castling |= corner;
        } else if (!has_free_unit(side) && timed_) {
            continue;
        }
        for (FreeUnit& free_unit : earlier.free_units_)
            if (free_unit.side == side && free_unit.kind == rook) free_unit.region |= corner;
        earlier.offer({side}, visit);
    }
}

// The retraction of a free unit. Its captures are counted for its whole life, so a victim that it
// gives back may be one of those. That one supplies tempo moves, but must not be counted again.
void PartialPosition::pass(Colour side, Visit visit) const {
    const bool owes = std::ranges::any_of(free_units_, [&](const FreeUnit& free_unit) {
        return free_unit.side == side && free_unit.owes_captures();
    });
    const Squares bare = bare_gaps();
    shields_.for_each_earlier(side, bare - shields_.all(), [&](const Shields& shields) {
        if (!timed_ && shields == shields_) return;
        PartialPosition earlier = *this;
        earlier.shields_ = shields;
        if (owes || shields.of(opposite(side)) != shields_.of(opposite(side)))
            earlier.stop_timing();
        earlier.offer({side, perhaps_a_victim, no_square, no_square, bare}, visit);
    });
}

void PartialPosition::for_each_earlier(FunctionRef<void(const PartialPosition&)> visit) const {
    for (const Colour side : {white, black}) {
        // A side that is in check, or whose turn it is, did not move last.
        if ((timed_ && board_.to_move == side) || is_checked(side)) continue;
        const Squares movers = board_.units(side) - board_.castling;
        for (const Square square : movers& board_.units(pawn)) retract_pawn(square, visit);
        uncastle(side, visit);
        for (const Square square : movers - board_.units(pawn)) retract_piece(square, visit);
        if (timed_ ? has_free_unit(side) : bare_gaps().any()) pass(side, visit);
    }
}

}  // namespace retroproof::retro
