#include "retro/legality/arguments/static_arguments.h"

#include "retro/legality/arguments/checks.h"
#include "retro/legality/arguments/kernel.h"
#include "retro/legality/arguments/material.h"

namespace retroproof::retro {

bool can_trace_origins(const Rules& rules, const Position& position) {
    return rules.liberties().within(orthodox_routes) && !rules.walks().has_fairies() &&
           position.neutrals().empty() && position.royals() == position.units(king) &&
           position.units(white).size() <= origin_count &&
           position.units(black).size() <= origin_count &&
           !position.units(pawn).meets(Squares::rank(0) | Squares::rank(7));
}

StaticArguments::StaticArguments(const Rules& rules, ArgumentSet arguments, std::size_t bytes)
    : rules_(rules),
      arguments_(arguments),
      orthodox_array_(rules.array() == Array()),
      most_cages_(bytes / 128),
      entries_(std::clamp<std::size_t>(part_of(bytes, share::verdicts), 1 << 13, 1 << 22)),
      // A side that seems to have nothing to move may have moved a unit that then vanished, and
      // a shield may vanish too.
      cages_(rules.array(), rules.liberties().allow(units_vanish)
                                ? arguments.without(Argument::tempo).without(Argument::shields)
                                : arguments) {}

Refutation StaticArguments::by_material_or_checks(const Position& position) const {
    if (arguments_.has(Argument::material))
        if (auto reason = refute_by_material(rules_, position)) return reason;
    return arguments_.has(Argument::checks) ? refute_by_checks(rules_, position) : Refutation();
}

Refutation StaticArguments::by_origins(const Position& position) const {
    // The other arguments here only sharpen these two.
    if (!arguments_.has(Argument::steady_units) && !arguments_.has(Argument::pawn_captures))
        return {};
    Origins origins(rules_.array(), position, arguments_);
    if (auto reason = origins.deduce()) return reason;
    if (!orthodox_array_) return {};
    if (arguments_.has(Argument::back_rank))
        if (auto reason = refute_by_back_rank(origins)) return reason;
    const bool counts = arguments_.has(Argument::parity) && !rules_.liberties().allow(units_vanish);
    return counts ? refute_by_parity(origins) : Refutation();
}

Refutation StaticArguments::refute(const Position& position) const {
    if (auto reason = by_material_or_checks(position)) return reason;
    return can_trace_origins(rules_, position) ? by_origins(position) : Refutation();
}

// All that the record of origins can depend on: the pawns, the walls, and each piece's zone, taken
// with every gate that there might be. Promotions need the squares of the minor pieces that a door
// may cut off, deep in the enemy's camp. Order and parity also need the squares of the pieces with
// little room, and if those are all, the knights' colours and the turn.
Key StaticArguments::signature(const Position& position) const {
    UnmovedUnits unmoved(rules_.array(), position);
    for (const Colour side : {white, black})
        for (const Square square : position.units(side, pawn) & Squares::rank(side, 2))
            for (const Square origin : pawn_attacks(opposite(side), square) | behind(side, square))
                unmoved.add_gate(origin, square);

    Key pieces;
    bool cramped = true;
    const auto absorb = [&](std::uint64_t word, std::uint64_t tag) {
        pieces.low += scrambled(word ^ scrambled(tag));
        pieces.high += scrambled(scrambled(word) + tag);
    };
    for (const Colour side : {white, black}) {
        for (const Kind kind : {knight, bishop, rook, queen, king}) {
            for (const Square square : position.units(side, kind) - unmoved.walls()) {
                const Squares zone = unmoved.zone(side, kind, Squares::of(square));
                const bool deep = kind <= bishop && own_rank(side, rank_of(square)) >= 6;
                const Square exact = zone.size() <= 8 || deep ? square : no_square;
                cramped = cramped && (kind == knight || zone.size() <= 8);
                absorb(zone.bits(), 16U * exact + 2U * kind + side);
            }
        }
    }
    std::uint64_t turn = 0;
    if (cramped) {
        turn = 1U + position.to_move;
        for (const Colour side : {white, black})
            turn = 16 * turn + unsigned((position.units(side, knight) & Squares::light()).size());
    }
    return key_of<6>({position.units(white, pawn).bits(), position.units(black, pawn).bits(),
                      unmoved.walls().bits(), turn, pieces.low, pieces.high});
}

StaticArguments::Entry StaticArguments::entry(const Key& key, const Position& position) {
    if (const auto known = entries_.find(key)) return std::bit_cast<Entry>(*known);
    const Entry fresh{by_origins(position).has_value()};
    entries_.store(key, std::bit_cast<std::uint64_t>(fresh), 0);
    return fresh;
}

bool StaticArguments::rules_out(const Position& position) {
    return by_material_or_checks(position) ||
           (can_trace_origins(rules_, position) && entry(signature(position), position).refuted);
}

Refutation StaticArguments::kernel(const Position& position, int effort, bool& gave_up) const {
    if (!arguments_.has(Argument::proof_kernel) || !can_trace_origins(rules_, position)) return {};
    Origins origins(rules_.array(), position, arguments_);
    if (auto reason = origins.deduce()) return reason;
    return refute_by_kernel(origins, 300L << (2 * std::min(effort, 4)), gave_up);
}

bool StaticArguments::lacks_kernel(const Position& position, int effort) {
    if (!can_trace_origins(rules_, position)) return false;
    const Key key = signature(position);
    Entry known = entry(key, position);
    if (known.kernel_effort < effort) {
        bool gave_up = false;
        known.lacks_kernel = kernel(position, effort, gave_up).has_value();
        known.kernel_effort = gave_up ? effort : any_effort;
        entries_.store(key, std::bit_cast<std::uint64_t>(known), 1);
    }
    return known.lacks_kernel;
}

Refutation StaticArguments::cage(const Position& position, int effort, const Deadline& deadline) {
    if (!arguments_.has(Argument::cages) || !orthodox_array_ ||
        !can_trace_origins(rules_, position))
        return {};
    if (cages_.remembered() > most_cages_) cages_.forget();
    const long nodes = std::min(100L << (2 * std::min(effort, 5)), long(most_cages_ / 64) + 100);
    // No one way of letting units go is best, so more effort tries more of them.
    constexpr std::array<std::pair<int, CageFinder::Limits>, 8> ways{{{0, {8, 2}},
                                                                      {1, {8, 1, true}},
                                                                      {2, {14, 2, true, true}},
                                                                      {2, {14, 4}},
                                                                      {2, {3, 4, true, true}},
                                                                      {3, {3, 2}},
                                                                      {3, {22, 4, false, true}},
                                                                      {3, {22, 2, true}}}};
    for (auto [least_effort, limits] : ways) {
        if (effort < least_effort) break;
        limits.nodes = least_effort < 2 ? nodes : nodes / 4;
        if (auto reason = cages_.refute(position, limits, deadline)) return reason;
    }
    return {};
}

}  // namespace retroproof::retro
