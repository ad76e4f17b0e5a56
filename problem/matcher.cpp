#include "problem/matcher.h"

#include <algorithm>

namespace retroproof {
namespace {

// How far a reading strains the print. Of those that work, only the least strained count.
int strain_of(const PrintedMove& printed, const Played& played) {
    const Move& move = played.move;
    const bool is_short = printed.from.size() > 1;
    const bool bare = printed.unit.empty() && printed.castling == PrintedMove::none;
    const bool hides_stops = played.stops.size() > 1 && printed.stops.empty() && !printed.choices &&
                             printed.via == no_square;
    const bool is_enemy = played.unit.belongs_to(played.after.to_move) && !played.unit.is_neutral();
    return int(printed.false_signs(played).size()) + int(hides_stops) +
           int(played.looks_like_castling && bare && !printed.choices) +
           int(is_enemy && (printed.castling != PrintedMove::none || (is_short && bare))) +
           int((is_short || printed.has_dash) && !printed.captures && printed.stops.empty() &&
               played.victim.exists()) +
           int(is_short && bare && printed.from == Squares::all() &&
               file_of(move.from) != file_of(move.to)) +
           int(is_short && !bare && played.unit.royal && played.unit.kind != king &&
               !printed.unit.royal) +
           int(!is_short && bare && !printed.choices && printed.claims.empty() &&
               printed.stops.empty() && move.choices != 0) +
           int(!printed.en_passant && move.type == Move::en_passant && played.unit.kind != pawn);
}

// Has the move a side effect that it could do without, and that the print does not mention?
bool has_unprinted_option(const PrintedMove& printed, const Played& played,
                          const std::vector<Played>& options) {
    return !printed.choices && printed.claims.size() < played.journal.size() &&
           std::ranges::any_of(options, [&](const Played& other) {
               return other.move.from == played.move.from && other.move.to == played.move.to &&
                      other.move.promotion == played.move.promotion &&
                      other.journal.size() < played.journal.size() &&
                      other.journal.size() <= printed.claims.size();
           });
}

// What a retraction does and the print leaves out. A pawn is the one victim that may go unnamed.
int omissions(const PrintedMove& printed, const Played& played) {
    if (printed.is_any) return int(played.victim.exists());
    const bool unnamed_unit = printed.unit.empty() && printed.castling == PrintedMove::none;
    return int(printed.false_signs(played).size()) +
           std::max(0, int(played.journal.size()) - int(printed.claims.size())) +
           int(played.victim.exists() && printed.victim.empty() && played.victim.kind != pawn) +
           int(played.move.type == Move::en_passant && !printed.en_passant) +
           int(played.move.promotion != printed.promotion.kind) +
           int(unnamed_unit && played.unit.kind != pawn);
}

const Claim* false_claim(const PrintedMove& printed, const Played& played) {
    for (const Claim& claim : printed.claims)
        if (!claim.holds(played)) return &claim;
    return nullptr;
}

Replay::Fault why_not(const PrintedMove& printed, const Rules& rules, const Position& position) {
    const auto misfits = [&](const Move& move) { return !printed.fits(rules, position, move); };
    if (!std::ranges::all_of(rules.successors(position), misfits, &Successor::move))
        return Replay::against_stipulation;
    if (rules.is_mate(position)) return Replay::already_mated;
    if (printed.castling != PrintedMove::none) return Replay::cannot_castle;
    return rules.for_each_candidate(position, {printed.from}, misfits) ? Replay::no_such_move
                                                                       : Replay::leaves_check;
}

}  // namespace

std::vector<Matcher::Reading> Matcher::moves_from(const Position& position) const {
    std::vector<Reading> all;
    for (const Successor& next : path_.back().rules->successors(position))
        all.push_back({path_.back().rules, next.position, {next.move, {}, position}});
    return all;
}

bool Matcher::read_from(const Reading& start) {
    path_ = {start};
    return read_on();
}

bool Matcher::read_on() {
    if (plies() == printed_.moves.size()) return judge();
    const PrintedMove& printed = printed_.moves[plies()];
    const bool retracts = plies() < printed_.retractions;
    const std::vector<Reading> all = candidates();
    std::vector<const Reading*> alike;
    for (const Reading& reading : all) {
        const Unmove& made = reading.made;
        if (printed.fits(*reading.rules, made.before, made.move) &&
            (!retracts || printed.is_any ||
             (printed.captures || printed.en_passant) == made.uncaptured.exists()))
            alike.push_back(&reading);
    }
    std::vector<Played> options;
    options.reserve(alike.size());
    for (const Reading* one : alike)
        options.push_back(play_out(*one->rules, one->made.before, one->made.move));
    std::vector<Reading> fitting;
    for (std::size_t at = 0; at < alike.size(); ++at) {
        const Played& played = options[at];
        if (const Claim* claim = false_claim(printed, played); claim == nullptr)
            fitting.emplace_back(*alike[at]).strain =
                path_.back().strain +
                (retracts ? omissions(printed, played)
                          : strain_of(printed, played) +
                                int(has_unprinted_option(printed, played, options)));
        else if (compare(plies() + 1) > 0)
            keep(plies() + 1, {.fault = Replay::false_annotation,
                               .ply = plies() + 1,
                               .named = {alike[at]->made},
                               .claim = *claim});
    }
    if (fitting.empty()) note_dead_end(all);
    std::ranges::stable_sort(fitting, {}, &Reading::strain);
    // A reading of a retraction costs more than one of a move.
    const std::size_t most_readings = printed_.retractions > 0 ? 50000 : 200000;
    return std::ranges::all_of(fitting, [&](const Reading& reading) {
        path_.push_back(reading);
        const bool goes_on =
            !is_new() || (!(has_given_up_ = ++readings_ > most_readings) && read_on());
        path_.pop_back();
        return goes_on;
    });
}

void Matcher::note_dead_end(const std::vector<Reading>& all) {
    if (compare(plies() + 1) <= 0) return;
    if (plies() >= printed_.retractions)
        return fail(why_not(printed_.moves[plies()], *path_.back().rules,
                            all.empty() ? path_.back().reached : all.front().made.before),
                    plies() + 1);
    fail(Replay::no_such_retraction, plies() + 1);
    for (const Reading& reading : all) result_.named.push_back(reading.made);
}

std::strong_ordering Matcher::compare(std::size_t merit) const {
    if (best_.empty()) return std::strong_ordering::greater;
    if (path_.size() != best_.size()) return path_.size() <=> best_.size();
    return merit != merit_ ? merit <=> merit_ : best_.back().strain <=> path_.back().strain;
}

void Matcher::keep(std::size_t merit, Replay result) {
    best_ = path_;
    merit_ = merit;
    result_ = std::move(result);
}

void Matcher::fail(Replay::Fault fault, std::size_t ply, std::vector<Unmove> named) {
    if (compare(ply) > 0)
        keep(ply, {.playable = plies() == printed_.moves.size(),
                   .fault = fault,
                   .ply = ply,
                   .named = std::move(named)});
}

Replay Matcher::finish(PlayedLine line) {
    if (has_given_up_) result_ = {.fault = Replay::too_many_readings};
    result_.line = std::move(line);
    result_.reached = best_.back().reached;
    for (std::size_t ply = 1; ply < best_.size(); ++ply) {
        const Reading& reading = best_[ply];
        for (const PrintedMove::Sign sign : printed_.moves[ply - 1].false_signs(
                 play_out(*reading.rules, reading.made.before, reading.made.move)))
            result_.slips.emplace_back(ply, sign);
    }
    return result_;
}

}  // namespace retroproof
