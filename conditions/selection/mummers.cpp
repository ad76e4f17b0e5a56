// A side must prefer some of its moves, by a measure of the move alone.
#include <cstdlib>

#include "conditions/setup.h"

namespace retroproof {
namespace {

using Measure = int (*)(const RulesView&, const Position&, const Move&);

// The way of a mao or a moa is bent, and so longer than a knight's.
int longest(const RulesView& rules, const Position& position, const Move& move) {
    if (move.type == Move::swap) return 0;
    if (move.type == Move::castling) {
        const int files =
            std::abs(move.arrival() - move.from) + std::abs(move.rook_arrival() - move.to);
        return files * files;
    }
    const Kind kind = rules.walks().has_fairies() ? position.kind_at(move.from) : no_kind;
    // The mao and the moa go one step straight and one on a diagonal.
    const bool is_bent = kind >= first_fairy_kind && (rules.walks().walk(kind).name == "mao" ||
                                                      rules.walks().walk(kind).name == "moa");
    return is_bent ? 6 : squared_distance(move.from, move.to);
}

int shortest(const RulesView& rules, const Position& position, const Move& move) {
    return 100 - longest(rules, position, move);
}

int capturing(const RulesView& /*rules*/, const Position& position, const Move& move) {
    return move.may_capture() && position.occupied().contains(move.victim_square()) ? 1 : 0;
}

int alphabetic(const RulesView& /*rules*/, const Position& /*position*/, const Move& move) {
    return 63 - 8 * file_of(move.from) - rank_of(move.from);
}

// Without a measure, it prefers the moves to the squares that are named.
class Mummer final : public Rule {
public:
    Mummer(Setup& setup, Measure measure)
        : Mummer(measure, setup.has("Exact"), setup.has("Ultra"), {}) {}
    Mummer(Setup& setup, bool is_ultra) : Mummer(nullptr, false, is_ultra, setup.named_squares()) {}

    int urgency(const RulesView& rules, const Position& position, const Move& move) const override {
        if (measure_ == nullptr) return forced_.contains(move.arrival()) ? 1 : 0;
        const int measured = measure_(rules, position, move);
        return measured == 0 && is_ultra_ ? -1 : measured;
    }

    bool confirm_check(const RulesView& rules, const Position& position, Colour side,
                       const Move& capture) const override {
        return rules.is_most_urgent(position.with_turn(side), capture);
    }

private:
    // A rival of the king's capture may need a right that the past does not tell.
    Mummer(Measure measure, bool is_exact, bool is_ultra, Squares forced)
        : Rule({.hooks = is_ultra && measure != capturing ? selects | confirms_check : selects,
                .selects_illegal_moves = is_exact || is_ultra}),
          measure_(measure),
          is_ultra_(is_ultra),
          forced_(forced) {
        if (has(confirms_check)) note_memory();
    }

    Measure measure_;
    bool is_ultra_;
    Squares forced_;
};

class Losing final : public Rule {
public:
    explicit Losing(Setup& setup)
        : Rule({.hooks = selects,
                .liberties = kings_mortal,
                .kings_are_not_royal = true,
                .ignores_check = true}) {
        setup.walks.allow_promotion(king);
    }

    int urgency(const RulesView& rules, const Position& position, const Move& move) const override {
        return capturing(rules, position, move);
    }
};

}  // namespace

ConditionRows mummer_rows() {
    return {
        {.names = "Maximummer/Maximum/Laengstzueger",
         .rule = "A side must play one of its longest legal moves, measured between the centres of "
                 "the squares. With Exact, a longer move that is a self-check leaves it no move. "
                 "Ultra is Exact, and an attack is a check only if the capture is a longest move.",
         .reading = "Castling adds the king's and the rook's way, and a swap has no length. "
                    "Popeye ignores the rule under Alice Chess, and ignores Exact in a mate.",
         .options = "White|Black* Exact|Ultra",
         .make = make<Mummer, longest>},
        {"BlackMaximummer/NoirMaximum/SchwarzerLaengstzueger", "Maximummer Black"},
        {"WhiteMaximummer/BlancMaximum/WeisserLaengstzueger", "Maximummer White"},
        {.names = "Minimummer",
         .rule =
             "A side must play one of its shortest legal moves. Lengths, Exact and Ultra are as "
             "in Maximummer.",
         .options = "White|Black Exact|Ultra",
         .make = make<Mummer, shortest>},
        {"BlackMinimummer/NoirMinimum/SchwarzerKuerzestzueger", "Minimummer Black"},
        {"WhiteMinimummer/BlancMinimum/WeisserKuerzestzueger", "Minimummer White"},
        {.names = "MustCapture",
         .rule = "A side that has a legal capture must capture. With Exact, so must one whose only "
                 "captures are self-checks; with Ultra, it has no other moves at all.",
         .options = "White|Black Exact|Ultra",
         .make = make<Mummer, capturing>},
        {"BlackMustCapture/NoirPriseForce/SchwarzerSchlagzwang", "MustCapture Black"},
        {"WhiteMustCapture/BlancPriseForce/WeisserSchlagzwang", "MustCapture White"},
        {.names = "LosingChess/QuiPerdGagne/Schlagschach",
         .rule = "A side that can capture must. There is no check: a king can be captured, and a "
                 "pawn may promote to one.",
         .reading = "Castling is allowed, as in Popeye. A king that is reborn at home may castle; "
                    "in Popeye it may not.",
         .make = make<Losing>},
        {.names = "AlphabeticChess/EchecsAlphabetiques/AlphabetischesSchach",
         .rule = "A side must move the first of its units that has a legal move, in the order a1, "
                 "a2 and so on to h8.",
         .options = "White|Black",
         .make = make<Mummer, alphabetic>},
        {"BlackAlphabeticChess/NoirEchecsAlphabetiques/SchwarzesAlphabetischesSchach",
         "AlphabeticChess Black"},
        {"WhiteAlphabeticChess/BlancEchecsAlphabetiques/WeissesAlphabetischesSchach",
         "AlphabeticChess White"},
        {.names = "ForcedSquare",
         .rule = "A side that has a legal move to one of the squares named must play one.",
         .options = "<squares> White|Black",
         .example = "c3e4f6",
         .make = make<Mummer, false>},
        {.names = "BlackForcedSquare/NoirCaseForce/SchwarzesZwangsfeld",
         .means = "ForcedSquare Black",
         .example = "c4e5f6"},
        {.names = "WhiteForcedSquare/BlancCaseForce/WeissesZwangsfeld",
         .means = "ForcedSquare White",
         .example = "c5e4f3"},
        {.names = "ConsequentForcedSquare",
         .rule = "A side that can reach one of the squares named, even by a self-check, has no "
                 "other move, and checks only a king that stands on one.",
         .options = "<squares> White|Black",
         .example = "c3e4f6",
         .make = make<Mummer, true>},
        {.names =
             "BlackConsequentForcedSquare/NoirCaseForceConsequent/SchwarzesKonsequentesZwangsfeld",
         .means = "ConsequentForcedSquare Black",
         .example = "c4e5f6"},
        {.names =
             "WhiteConsequentForcedSquare/BlancCaseForceConsequent/WeissesKonsequentesZwangsfeld",
         .means = "ConsequentForcedSquare White",
         .example = "c5e4f3"},
    };
}

}  // namespace retroproof
