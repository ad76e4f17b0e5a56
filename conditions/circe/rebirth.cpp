#include "conditions/circe/rebirth.h"

#include <cmath>
#include <set>

namespace retroproof {
namespace {

// The move's own vector. Castling adds the rook's to the king's, and a swap has none.
Square carried(Play& play, Square square, int sense) {
    if (play.type() == Move::swap) return square;
    const Square from = play.from();
    int files = file_of(play.arrival) - file_of(from);
    if (play.type() == Move::castling)
        files += file_of(play.rook_arrival()) - file_of(play.partner());
    return play.rules.walks().surface().shifted(square, sense * files,
                                                sense * (rank_of(play.arrival) - rank_of(from)));
}

// Has the unit no move without a capture?
bool is_caged(const RulesView& rules, Position position, Colour owner, Square square) {
    position.to_move = owner;
    position.close_en_passant();
    return !rules.has_move(position, Squares::of(square), ~position.occupied());
}

bool has_cage(Play& play, Unit unit, Colour owner) {
    const RulesView& rules = play.rules;
    Position position = play.position();
    if (play.side == owner && play.mover != no_square) position.clear(play.mover);
    for (const Square square : ~(position.occupied() | rules.holes(position))) {
        const auto cages_as = [&](Kind kind) {
            position.replace(square, unit.as(kind));
            return is_caged(rules, position, owner, square);
        };
        if (rules.walks().is_pawn(unit.kind) && rules.promotion_squares(owner).contains(square)
                ? std::ranges::any_of(rules.walks().promotions(), cages_as)
                : cages_as(unit.kind))
            return true;
        position.clear(square);
    }
    return false;
}

// A neutral unit is reborn as one of the side that has lost it, or that has captured with it.
Colour owner_of(const Rebirth& rebirth, const Play& play, Unit unit) {
    const bool is_movers = rebirth.of_captor || rebirth.timing == Rebirth::next_move;
    return !unit.is_neutral() ? unit.colour() : is_movers ? play.side : opposite(play.side);
}

std::pair<int, int> shift_of(const Condition& condition) {
    const auto step = [&](std::size_t index) {
        const double value = condition.number("Shift", index).value_or(0);
        if (condition.values("Shift").size() != 2 || std::abs(value) > 7 || value != int(value))
            throw BadCondition("Shift needs two whole numbers from -7 to 7: files, then ranks");
        return int(value);
    };
    return {step(0), step(1)};
}

}  // namespace

Rebirth::Rebirth(Setup& setup, bool is_of_captor) : of_captor(is_of_captor) {
    for (const auto& [word, meant] : {std::pair("File", file),
                                      {"Rank", rank},
                                      {"Diagram", diagram},
                                      {"Symmetry", symmetry},
                                      {"VerticalSymmetry", vertical_symmetry},
                                      {"HorizontalSymmetry", horizontal_symmetry},
                                      {"Antipodes", antipodes},
                                      {"CaptureSquare", capture_square},
                                      {"PWC", exchange},
                                      {"Equipollents", equipollents},
                                      {"Parrain", equipollents},
                                      {"ContraParrain", equipollents},
                                      {"Super", anywhere},
                                      {"Squares", listed},
                                      {"Cage", cage},
                                      {"Take&Make", make}})
        if (setup.has(word)) place = meant;
    if (setup.has("Strict") || (setup.has("April") && !is_chosen())) occupied = move_is_illegal;
    if (setup.has("Assassin")) occupied = occupant_is_lost;
    if (setup.has("Parachute")) occupied = occupant_is_hidden;
    if (setup.has("Volcanic")) occupied = unit_is_hidden;
    if (setup.has("LastMove") || setup.has("Parrain") || setup.has("ContraParrain"))
        timing = next_move;
    if (setup.has("WaitCapture")) timing = next_capture;
    mirror = setup.has("Mirror") || setup.has("ContraParrain");
    diametral = setup.has("Diametral");
    vertical_mirror = setup.has("VerticalMirror");
    couscous = setup.has("Couscous");
    clone = setup.has("Clone");
    turncoats = setup.has("Turncoats");
    includes_kings = setup.has("RexInclusive");
    if (setup.has("Shift")) std::tie(files, ranks) = shift_of(setup.condition);
    if (!is_fixed() && (diametral || vertical_mirror || setup.has("Shift")))
        throw BadCondition(setup.condition.name() +
                           " is not defined: only a fixed square is moved");
    promotes = couscous || setup.has("April") || ranks != 0 || place >= exchange ||
               place == symmetry || place == vertical_symmetry || place == antipodes;
    if (setup.has("April")) {
        kinds = 0;
        for (const Kind kind : setup.kinds("April")) kinds |= 1U << kind;
        if (kinds == 0)
            throw BadCondition("April needs the pieces that are reborn, as in April S B");
    }
    if (place == listed) choices = setup.condition.squares("Squares");
    if (choices.empty()) throw BadCondition("Squares needs some, as in Circe Squares d4e5");
    if (setup.has("Chameleon")) next_kind = chameleon_kinds(setup, "Chameleon");
    if (setup.has("Einstein") || setup.has("ReversalEinstein"))
        next_kind = einstein_kinds(setup.array, setup.has("Einstein") == of_captor);
    if (setup.has("Frischauf")) promoted = setup.mark();
    if (place == diagram) setup.keep_origins();
    if (occupied >= occupant_is_hidden)
        underworld.emplace(setup, place == diagram ? Underworld::origins
                                  : promoted       ? Underworld::marks
                                                   : Underworld::untagged);
    // A rule that binds the captors of one side does not see its victims promote.
    const bool is_one_sided = setup.has("White") || setup.has("Black");
    if ((place == cage && occupied >= occupant_is_lost) ||
        (is_one_sided && (underworld || timing != at_once || (promoted && of_captor == couscous))))
        throw BadCondition(setup.condition.name() + " is not defined");
}

Square Rebirth::fixed_square(const RulesView& rules, const Basis& basis) const {
    const Square at = basis.square;
    Colour side = mirror ? opposite(basis.side) : basis.side;
    if (place == rank) side = rank_of(at) % 2 == 0 ? white : black;
    const bool is_promoted = promoted && (basis.tag & *promoted) != 0;
    const Square usual = rules.home(side, is_promoted ? Kind(kind_slots - 1) : basis.kind, at);
    const std::array squares{usual,
                             square_at(file_of(at), rank_of(usual)),
                             square_at(file_of(usual), rank_of(at)),
                             Square(basis.tag & 63),
                             Square(at ^ 63),
                             Square(at ^ 7),
                             Square(at ^ 56),
                             Square(at ^ 36),
                             at};
    const auto square = Square(squares[place] ^ (diametral ? 63 : 0) ^ (vertical_mirror ? 7 : 0));
    return shifted(square, files, side == white ? ranks : -ranks);
}

Square Rebirth::fixed_square(const RulesView& rules, const Position& position, Colour side,
                             Kind kind, Square square) const {
    return fixed_square(rules, {side, kind, square, rules.slots().tag(position, square)});
}

Squares Rebirth::possible_squares(const RulesView& rules, Colour side, Kind kind) const {
    if (!is_fixed() || couscous || promoted || place == diagram) return choices;
    Squares found;
    for (const Square square : Squares::all())
        found |= Squares::maybe(fixed_square(rules, {side, kind, square}));
    return found;
}

Square Rebirth::square_in(Play& play, Basis basis, Square tagged, Unit reborn) const {
    if (is_fixed()) {
        if (timing != at_once && tagged == no_square)
            basis.tag = play.waiting_tags.front();
        else if (place == diagram)
            basis.tag = play.origin(tagged);
        if (promoted && (timing == at_once || tagged != no_square) &&
            play.is_marked(tagged, *promoted))
            basis.tag |= *promoted;
        return fixed_square(play.rules, basis);
    }
    if (place == exchange) return play.from();
    if (place == equipollents) return carried(play, basis.square, mirror ? -1 : 1);
    Squares options = choices;
    // A pawn makes in the direction of the side that has lost a unit, even if it is the captor.
    if (place == make)
        options = play.quiet_moves(reborn.as(basis.kind),
                                   of_captor ? opposite(play.side) : owner_of(*this, play, reborn),
                                   basis.square);
    if (play.is_board_known() && occupied < occupant_is_lost)
        options -= (play.position().occupied() | play.rules.holes(play.position())) -
                   (of_captor ? Squares::of(play.mover) : Squares());
    const bool may_stay_away = occupied != move_is_illegal &&
                               (place == anywhere || place == cage || !play.is_board_known());
    return options.empty() || (may_stay_away && play.choose(2) == 0) ? no_square
                                                                     : play.choose(options);
}

Fact Rebirth::of_victim(Play& play, Pending victim, Colour owner, Kind captor) const {
    const bool clones = clone && timing == at_once && !play.rules.is_royal(play.unit);
    const Unit unit = victim.unit.as(clones ? play.unit.kind : next_kind[victim.unit.kind]);
    if (couscous && play.mover != no_square)
        return {unit, square_in(play, {opposite(owner), captor, victim.square}, play.mover, unit)};
    return {unit, square_in(play, {owner, unit.kind, victim.square}, no_square, unit)};
}

bool Rebirth::may_fail(Play& play, Unit unit, Square square) const {
    if (occupied == move_is_illegal) return false;
    if (square != no_square) return !is_chosen() && occupied == unit_is_lost;
    if (place != cage) return place != make;
    return !play.is_board_known() || !has_cage(play, unit, owner_of(*this, play, unit));
}

bool Rebirth::make_room(Play& play, Square square) const {
    if (play.is_free(square)) return true;
    if (square == no_square || (occupied != occupant_is_lost && occupied != occupant_is_hidden))
        return false;
    const Unit occupant = play.at(square);
    if (!occupant.exists() || (!underworld && play.rules.is_royal(occupant) &&
                               (!play.tests_check || occupant.belongs_to(play.side))))
        return false;
    if (underworld) underworld->hide(play, {occupant, square}, play.tag(square), true);
    play.remove(Squares::of(square));
    return true;
}

bool Rebirth::hide(Play& play, Fact reborn, std::uint8_t tag) const {
    if (!underworld || occupied != unit_is_hidden || !play.at(reborn.square).exists()) return false;
    const std::vector<Unit> forms = forms_of(play.rules, reborn.unit, reborn.square);
    reborn.unit = forms[std::size_t(play.choose(int(forms.size())))];
    underworld->hide(play, reborn, tag, false);
    play.note({Effect::hidden, reborn.square, reborn.unit});
    return true;
}

bool Rebirth::settle(Play& play, Square square) const {
    if (promotes) play.promote_if_due(square);
    const Colour owner = owner_of(*this, play, play.at(square));
    if (turncoats && !play.rules.is_royal(play.at(square))) play.recolour(Squares::of(square));
    return place != cage || !play.is_board_known() ||
           is_caged(play.rules, play.position(), owner, square);
}

std::vector<Unit> Rebirth::forms_of(const RulesView& rules, Unit unit, Square square) const {
    std::vector<Unit> forms{unit};
    for (const Colour side : {white, black}) {
        if (!promotes || !unit.belongs_to(side) || !rules.walks().is_pawn(unit.kind) ||
            !rules.promotion_squares(side).contains(square))
            continue;
        if (!unit.is_neutral()) forms.clear();
        for (const Kind kind : rules.walks().promotions())
            forms.push_back({kind, unit.colours, unit.royal || kind == king});
    }
    if (turncoats && !rules.is_royal(unit))
        for (Unit& form : forms) form = form.recoloured();
    return forms;
}

std::optional<Atoms> Rebirth::atoms(const RulesView& rules, const std::vector<Fact>& facts) const {
    const bool is_plain = !underworld && occupied != occupant_is_lost;
    Atoms atoms{.most_per_move = is_plain ? 1 : 64, .keeps_victims = true};
    Squares used;
    for (Unit last; const Fact& fact : facts) {
        if (std::exchange(last, fact.unit) == fact.unit || !concerns(rules, fact.unit)) continue;
        for (int kind = pawn; kind < rules.walks().kind_end(); ++kind) {
            const bool is_cloned =
                clone && (kind != king || !rules.is_royal(Unit::of(white, king)));
            if (kind != next_kind[fact.unit.kind] && !is_cloned) continue;
            const Squares squares = possible_squares(rules, fact.unit.colour(), Kind(kind)) |
                                    (fact.unit.is_neutral() || of_captor
                                         ? possible_squares(rules, white, Kind(kind)) |
                                               possible_squares(rules, black, Kind(kind))
                                         : Squares());
            used |= squares;
            for (const Square square : squares)
                for (const Unit form : forms_of(rules, fact.unit.as(Kind(kind)), square))
                    atoms.transitions.push_back({{fact.unit}, {form, square}});
        }
    }
    // A victim may change before it waits, and then comes back as what it has become.
    if (occupied == unit_is_hidden || (clone && timing != at_once)) {
        atoms.most_per_move = std::max(atoms.most_per_move, 2);
        std::set<std::pair<int, int>> changed;
        for (const auto& [before, after] : std::vector(atoms.transitions)) {
            if (before.unit == after.unit) continue;
            atoms.transitions.push_back({{after.unit}, after});
            if (changed.emplace(before.unit.code(), after.unit.code()).second)
                atoms.transitions.push_back({before, {after.unit}});
        }
    }
    for (const Fact& fact : facts) {
        const bool is_covered = used.contains(fact.square) && occupied == occupant_is_hidden;
        if (is_covered || of_captor) atoms.transitions.push_back({fact, {fact.unit}});
        if (is_covered) atoms.transitions.push_back({{fact.unit}, fact});
        if (used.contains(fact.square) && occupied == occupant_is_lost)
            atoms.transitions.push_back({fact, {}});
    }
    return atoms;
}

}  // namespace retroproof
