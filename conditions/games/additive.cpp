// Oppo-Additive chess: a unit may join an enemy instead of capturing it.
//
// A pair stands on the board as its white part, and its tag is the kind of the black one.
#include "conditions/atoms.h"
#include "conditions/catalogue.h"
#include "conditions/setup.h"

namespace retroproof {
namespace {

constexpr std::string_view part_letters = " PSBRQ";
constexpr std::uint8_t part_bits = 7;

// As in Se4 Pc5.
Position stated_parts(const Condition& condition, std::string_view word) {
    Position parts;
    for (const std::string& value : condition.values(word)) {
        const std::size_t kind = part_letters.find(value[0], pawn);
        const Square square =
            value.size() == 3 ? square_at(value[1] - 'a', value[2] - '1') : no_square;
        if (kind == std::string_view::npos || square == no_square)
            throw BadCondition("OppoAdditive: " + value +
                               " is no black part of a pair, such as Se4");
        parts.replace(square, Unit::of(black, Kind(kind)));
    }
    return parts;
}

class Additive final : public Rule {
public:
    explicit Additive(Setup& setup)
        : Rule({.hooks = adds_moves | spreads | defines_check | begins,
                .decides = "how a pawn promotes",
                .excludes = every_hook}),
          first_(stated_parts(setup.condition, {})),
          last_(stated_parts(setup.condition, "Diagram")) {
        setup.keep_tags();
        layout_ = setup.layout();
    }

    void begin(const RulesView& /*rules*/, Position& start) const override {
        for (const Square square : first_.occupied() & start.occupied())
            layout_.add_to_tag(start, square, first_.kind_at(square));
    }
    std::string objection(const Position& start) const override {
        if (!has_only_orthodox_units(start)) return "pairs are not supported with fairy pieces";
        const Squares alone = first_.occupied() - (start.units(white) - start.royals());
        return alone.any() ? "the pair on " + name_of(alone.first()) + " has no white part" : "";
    }
    bool fits_diagram(const Position& position) const override {
        return black_parts(position).same_board(last_);
    }
    std::vector<std::string> diagram_values(const Position& position) const override {
        const Position parts = black_parts(position);
        std::vector<std::string> values;
        for (const Square square : parts.occupied())
            values.push_back(part_letters[parts.kind_at(square)] + name_of(square));
        return values;
    }
    Unit hidden_mover(const Position& position, Square square) const override {
        return position.to_move == black ? black_parts(position).at(square) : Unit();
    }

    void add_moves(const RulesView& rules, const Position& position, Square from,
                   MoveVisitor visit) const override {
        const Colour side = position.to_move;
        const Squares pairs = layout_.tagged(position, part_bits);
        const Unit shown = position.at(from);
        const bool is_hidden = side == black && pairs.contains(from);
        if (!is_hidden && !shown.belongs_to(side)) return;
        const Kind walk = is_hidden ? Kind(layout_.tag(position, from)) : shown.kind;
        const Reach reach = rules.plain_walk(walk, side, from, position.occupied());
        const Squares victims =
            reach.attacked() & (position.units(opposite(side)) - position.royals());
        if (!pairs.contains(from) && !shown.royal)
            for (const Square to : victims - pairs)
                offer(rules, shown, {from, to, no_kind, Move::special, to}, visit);
        if (side == white)
            for (const Square to : reach.attacked() & pairs) offer(rules, shown, {from, to}, visit);
        if (!is_hidden) return;
        const Squares double_steps = reach.steps - king_attacks(from);
        for (const Square to : (reach.moves() - position.occupied()) | victims)
            offer(rules, shown,
                  {from, to, no_kind, double_steps.contains(to) ? Move::double_step : Move::plain},
                  visit);
        if (reach.captures.meets(Squares::maybe(position.en_passant)))
            visit({from, position.en_passant, no_kind, Move::en_passant});
    }

    // To the board, each is a quiet move, after which a unit may vanish.
    void list_added_moves(const RulesView& rules, Colour side, Unit unit, Square from,
                          MoveVisitor visit) const override {
        Squares targets;
        if (unit.belongs_to(side))
            targets = rules.span_of(unit.kind, side, from).attacked();
        else if (side == black && !unit.royal)
            targets = attacks(queen, side, from, {}) | knight_attacks(from);
        for (const Square to : targets)
            offer(rules, unit, {from, to, no_kind, Move::special}, visit);
    }
    std::optional<Atoms> atoms(const RulesView& rules,
                               const std::vector<Fact>& facts) const override {
        Atoms atoms = removals(rules, facts, 1);
        // A white unit that is joined stays where a black one has come.
        for (const Fact& fact : facts)
            if (fact.unit.belongs_to(white)) atoms.transitions.push_back({fact, fact});
        return atoms;
    }

    bool act(Play& play) const override {
        Position& position = play.position();
        const Square to = play.arrival;
        if (play.type() == Move::special) {
            const Unit joined = play.before().at(to);
            play.set_tag(to, play.side == white ? joined.kind : position.kind_at(to));
            if (play.side == black) position.replace(to, joined);
        }
        if (play.tag(to) == pawn && play.rules.promotion_squares(black).contains(to)) {
            const Kind kind = officers[std::size_t(play.choose(officers.size()))];
            play.set_tag(to, kind);
            play.note({Effect::transformed, to, Unit::of(black, kind), Unit::of(black, pawn)});
        }
        if (play.type() == Move::double_step && play.side == white &&
            Squares::of(to).beside().meets(black_parts(play.before()).units(pawn)))
            position.en_passant = behind(white, to);
        return true;
    }

    Squares checkers(const RulesView& rules, const Position& position, Colour side) const override {
        Squares found = rules.royal_attackers(position, side);
        for (const Square square : side == white ? layout_.tagged(position, part_bits) : Squares())
            if (rules
                    .plain_walk(Kind(layout_.tag(position, square)), black, square,
                                position.occupied())
                    .attacked()
                    .meets(position.royals(white)))
                found |= square;
        return found;
    }

private:
    // With each promotion of the unit that the board shows.
    static void offer(const RulesView& rules, Unit shown, Move move, MoveVisitor visit) {
        if (shown.kind != pawn || !rules.promotion_squares(shown.colour()).contains(move.to))
            return visit(move);
        for (const Kind kind : officers) {
            move.promotion = kind;
            visit(move);
        }
    }

    Position black_parts(const Position& position) const {
        Position parts;
        for (const Square square : layout_.tagged(position, part_bits))
            parts.put(square, Unit::of(black, Kind(layout_.tag(position, square))));
        return parts;
    }

    Position first_, last_;
    SlotLayout layout_;
};

}  // namespace

ConditionRows additive_rows() {
    return {
        {.names = "OppoAdditive",
         .rule = "A unit that could capture may instead join its target for good. Each side moves "
                 "the pair, and checks with it, by its own part. A pawn in a pair promotes on its "
                 "last rank, whoever has brought it there.",
         .reading =
             "A pair captures, is captured whole by either side, and never joins again. "
             "Kings and en passant make no pairs, and a joined rook cannot castle. In a list "
             "of pieces, a pair's square is named for both colours. A board shows the white "
             "part; the black ones follow the condition's name, after Diagram if a game is "
             "to reach them.",
         .options = "<words> Diagram<words>",
         .make = make<Additive>},
    };
}

}  // namespace retroproof
