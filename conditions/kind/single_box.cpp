// Single box: no side ever has more units of a kind than at the start of a game.
#include "conditions/setup.h"

namespace retroproof {
namespace {

// How many more the box holds. A pawn that waits on the last rank for one is called latent.
int spare(const RulesView& rules, const Position& position, Colour side, Kind role) {
    constexpr std::array<int, first_fairy_kind> box{0, 8, 2, 2, 2, 1, 1};
    return box[role] - position.units(side, rules.array().standing_for(role)).size();
}

Squares latent_pawns(const RulesView& rules, const Position& position, Colour side) {
    return rules.walks().pawns(position) & position.units(side) & rules.promotion_squares(side);
}

std::vector<Kind> spare_officers(const RulesView& rules, const Position& position, Colour side) {
    std::vector<Kind> found;
    for (const Kind role : officers)
        if (spare(rules, position, side, role) > 0)
            found.push_back(rules.array().standing_for(role));
    return found;
}

bool owes_promotion(const RulesView& rules, const Position& position, Colour side) {
    return latent_pawns(rules, position, side).any() &&
           !spare_officers(rules, position, side).empty();
}

class SingleBox final : public Rule {
public:
    explicit SingleBox(Setup& setup)
        : Rule({.phase = setup.has("Type3") ? Phase::route : Phase::royal_change,
                .hooks = permits | (setup.has("Type1") ? plays_check : spreads) |
                         (setup.has("Type3") ? lends_walks : no_hooks),
                .spares_mover = !setup.has("Type3")}),
          type_(setup.has("Type3")   ? 3
                : setup.has("Type2") ? 2
                                     : 1) {
        if (type_ > 1) setup.walks.allow_promotion(setup.array.standing_for(pawn));
    }

    void lend_walks(const RulesView& rules, const Position& position, Colour side,
                    Powers& powers) const override {
        if (const Squares latent = latent_pawns(rules, position, side); latent.any())
            for (const Kind kind : spare_officers(rules, position, side)) powers[kind] |= latent;
    }
    void widen(const RulesView& rules, Colour side, Unit unit, Square from,
               Reach& span) const override {
        if (rules.walks().is_pawn(unit.kind) && rules.promotion_squares(side).contains(from))
            Rule::widen(rules, side, unit, from, span);
    }

    bool act(Play& play) const override {
        const Colour owner = type_ == 2 ? opposite(play.side) : play.side;
        const Position& position = type_ == 2 ? play.position() : play.before();
        if (!owes_promotion(play.rules, position, owner)) return true;
        std::vector<Kind> kinds = spare_officers(play.rules, position, owner);
        Squares pawns = latent_pawns(play.rules, position, owner);
        // In type 3 a pawn that has moved did so as the piece that it now turns out to be.
        if (type_ == 3 && pawns.contains(play.from())) {
            std::erase_if(kinds, [&](Kind kind) {
                const Reach reach =
                    play.rules.plain_walk(kind, owner, play.from(), position.occupied());
                return !(play.victim.exists() ? reach.attacked() : reach.moves())
                            .contains(play.arrival);
            });
            if (kinds.empty() || play.at(play.mover).kind != play.unit.kind) return false;
            pawns = Squares::of(play.mover);
        }
        const Square square = play.choose(pawns);
        play.transform(square, kinds[std::size_t(play.choose(int(kinds.size())))]);
        return true;
    }

    std::optional<Atoms> atoms(const RulesView& rules,
                               const std::vector<Fact>& facts) const override {
        Atoms atoms{.most_per_move = 1};
        for (const auto [unit, square] : facts)
            if (rules.walks().is_pawn(unit.kind) &&
                (type_ == 3 || rules.promotion_squares(unit.colour()).contains(square)))
                for (const Kind role : officers)
                    atoms.transitions.push_back(
                        {{unit, square}, {unit.as(rules.array().standing_for(role)), square}});
        return atoms;
    }

    bool permit(Play& play) const override {
        for (const Colour side : {white, black}) {
            for (int role = pawn; role <= king; ++role)
                if (spare(play.rules, play.position(), side, Kind(role)) < 0) return false;
            if ((type_ == 2 || (type_ == 3 && side == play.side)) &&
                owes_promotion(play.rules, play.position(), side))
                return false;
        }
        return true;
    }

private:
    int type_;
};

}  // namespace

ConditionRows single_box_rows() {
    return {
        {.names = "SingleBox//NurPartiesatzSteine",
         .rule = "No move may leave a side with more units of a kind than the array has. In type 1 "
                 "a pawn that cannot promote cannot move to the last rank. In types 2 and 3 it "
                 "waits there, and promotes when an officer is captured: at once and at the "
                 "captor's choice in type 2, as part of its own side's next move in type 3.",
         .reading = "In type 1 a pawn that cannot promote gives no check on the last rank. In type "
                    "3 a waiting pawn already checks as any officer that it could become.",
         .options = "Type1*|Type2|Type3",
         .make = make<SingleBox>},
    };
}

}  // namespace retroproof
