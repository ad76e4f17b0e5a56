// Builds the rules from their conditions.
#include "forward/rules/rules.h"

#include <algorithm>
#include <mutex>

#include "conditions/catalogue.h"
#include "conditions/setup.h"
#include "forward/rules/recent_changes.h"

namespace retroproof {
namespace {

std::vector<std::string_view> decisions_of(const Rule& rule) {
    std::vector<std::string_view> claimed;
    if (!rule.traits().decides.empty()) claimed.push_back(rule.traits().decides);
    if (rule.has(selects)) claimed.emplace_back("which moves a side must prefer");
    if (rule.has(defines_check) || rule.traits().ignores_check)
        claimed.emplace_back("what check is");
    if (rule.has(judges_mate)) claimed.emplace_back("what mate is");
    if (rule.traits().promotion_squares) claimed.emplace_back("where pawns promote");
    if (rule.traits().leaves_victims_pending || rule.traits().has_two_boards)
        claimed.emplace_back("where a unit is when it is not on the one board");
    if (rule.traits().leaves_victims_pending) claimed.emplace_back("how a waiting unit returns");
    return claimed;
}

// Why the two cannot be combined.
std::optional<std::string> conflict(const Rule& one, const Rule& other) {
    const bool share_side =
        (one.binds(white) && other.binds(white)) || (one.binds(black) && other.binds(black));
    if ((one.has(other.traits().excludes) || other.has(one.traits().excludes)) &&
        (share_side || typeid(one) != typeid(other)))
        return "it is not settled how they act together";
    if (!share_side) return {};
    // Of one that takes values, such as squares, the two add up.
    if (one.row == other.row && one.row->options.find('<') == std::string_view::npos)
        return "they are two forms of one condition";
    for (const std::string_view decision : decisions_of(one))
        if (std::ranges::count(decisions_of(other), decision) > 0)
            return "both decide " + std::string(decision);
    return {};
}

// What a rule can do beside its local effects.
Liberty stated_liberties(const Rule& rule) {
    const Traits& traits = rule.traits();
    const bool must_state =
        rule.has(lends_walks | rewalks | adds_moves | leads_on | spreads | concludes) ||
        traits.promotion_squares || traits.captures_own_units || traits.kings_are_not_royal ||
        traits.moves_enemy_units;
    Liberty found = traits.liberties.value_or(must_state ? every_liberty : none);
    if (rule.has(restricts_reach | has_holes | paralyses | restricts | plays_check |
                 confirms_check | defines_check) ||
        traits.ignores_check)
        found = found | check_redefined;
    if (rule.has(restricts_reach | has_holes | paralyses | restricts | watches | permits | selects))
        found = found | moves_restricted;
    return found;
}

}  // namespace

struct Rules::Derived {
    Whereabouts further{};
    bool has_unusual_units = false;
    std::once_flag changes_once, liberties_once;
    std::shared_ptr<const Changes> changes;
    std::atomic<bool> has_liberties = false;
    Liberties liberties = Liberties::unknown();

    // For the same units under other rules.
    std::shared_ptr<Derived> unworked() const {
        auto fresh = std::make_shared<Derived>();
        fresh->further = further;
        fresh->has_unusual_units = has_unusual_units;
        return fresh;
    }
};

Rules::Rules(std::vector<Condition> conditions, const Array& array, WalkTable walks)
    : conditions_(std::move(conditions)),
      derived_(std::make_shared<Derived>()),
      first_derived_(derived_) {
    array_ = array;
    walks_ = std::move(walks);
    std::ranges::sort(conditions_, {}, &Condition::name);
    conditions_.erase(std::unique(conditions_.begin(), conditions_.end()), conditions_.end());
    for (const Condition& condition : conditions_) {
        Setup setup(condition, walks_, array_, slots_);
        std::unique_ptr<Rule> rule = condition.row().make(setup);
        rule->row = &condition.row();
        if (setup.has_asked_for_state) rule->note_memory();
        if (condition.has("White") || condition.has("Black"))
            rule->bind_only(condition.has("White") != rule->traits().side_is_victims ? white
                                                                                     : black);
        for (std::size_t other = 0; other < parts_.size(); ++other)
            if (const auto reason = conflict(*parts_[other], *rule))
                throw BadCondition(conditions_[other].name() + " and " + condition.name() +
                                   " cannot be combined: " + *reason);
        parts_.push_back(std::move(rule));
    }
    // Where a locust lands follows from its own walk and square alone.
    for (std::size_t index = 0; index < parts_.size() && walks_.has_locusts(); ++index)
        if (parts_[index]->has(lends_walks | rewalks | restricts_reach))
            throw BadCondition(conditions_[index].name() +
                               " cannot be combined with locusts or marine pieces");
    for (std::unique_ptr<Rule>& rule : rules_of_pieces(walks_)) {
        for (std::size_t index = 0; index < conditions_.size(); ++index)
            if (parts_[index]->has(rule->traits().excludes))
                throw BadCondition(conditions_[index].name() +
                                   " cannot be combined with orphans or friends");
        if (rule->has(lends_walks) && walks_.has_locusts())
            throw BadCondition("orphans and friends do not go with locusts or marine pieces");
        parts_.push_back(std::move(rule));
    }
    std::ranges::stable_sort(parts_, {}, [](const auto& rule) { return rule->traits().phase; });
    for (const auto& rule : parts_) enlist(*rule);
    if (Surface surface = walks_.surface(); first_rank_pawns_move_) {
        surface.first_rank_pawns_move = true;
        walks_.set_surface(surface);
    }
    choose_fast_paths();
}

void Rules::enlist(const Rule& rule) {
    const Traits& traits = rule.traits();
    for (const auto& [hook, list] : {std::pair(lends_walks, &lenders_),
                                     {rewalks, &rewalkers_},
                                     {has_holes, &hole_makers_},
                                     {paralyses, &paralysers_},
                                     {restricts, &restrictors_},
                                     {adds_moves, &move_adders_},
                                     {leads_on, &leaders_},
                                     {acts | spreads | watches, &actors_},
                                     {concludes, &concluders_},
                                     {plays_check, &check_players_},
                                     {confirms_check, &check_confirmers_},
                                     {permits, &permitters_}})
        if (rule.has(hook)) list->push_back(&rule);
    if (rule.has(judges_mate)) mate_judge_ = &rule;
    for (const Colour side : {white, black}) {
        if (!rule.binds(side)) continue;
        if (rule.has(selects)) selectors_[side] = &rule;
        if (rule.has(defines_check)) check_definers_[side] = &rule;
        if (traits.promotion_squares) promotion_squares_[side] = (*traits.promotion_squares)[side];
    }
    if (rule.has(restricts_reach)) {
        auto table = std::make_shared<std::array<std::array<Squares, 64>, 2>>();
        for (const Colour side : {white, black})
            for (const Square from : Squares::all())
                (*table)[side][from] = reach(side, from) &
                                       (rule.binds(side) ? rule.reach(side, from) : Squares::all());
        reach_ = table;
    }
    if (rule.has(acts | spreads | watches | concludes | permits)) {
        acts_always_ |= traits.occasion == Occasion::any_move;
        acts_on_capture_ |= traits.occasion == Occasion::capture;
        acts_on_check_ |= traits.occasion == Occasion::check;
    }
    const Liberties stated = Liberties::only(stated_liberties(rule));
    rights_return_ |= rule.has(acts) || (rule.has(spreads | concludes) &&
                                         !stated.within(units_vanish | royals_change_kind));
    walks_keep_lines_ &= !rule.has(rewalks | adds_moves) ||
                         !stated.allow(captures_from_home | lines_ignore_units | units_swap);
    shuffles_array_ |= traits.shuffles_array;
    first_rank_pawns_move_ |= traits.first_rank_pawns_move;
    royals_are_captured_ |= traits.royals_are_captured || traits.kings_are_not_royal;
    kings_are_royal_ &= !traits.kings_are_not_royal;
    ignores_check_ |= traits.ignores_check;
    captures_own_units_ |= traits.captures_own_units;
    plays_castling_steps_ |= traits.plays_castling_steps;
    has_royal_pawns_ |= traits.makes_pawns_royal;
    has_two_boards_ |= traits.has_two_boards;
    pawns_enter_first_rank_ |= traits.pawns_enter_first_rank;
    moves_own_units_ &= traits.moves_own_units;
    moves_enemy_units_ |= traits.moves_enemy_units;
    ends_royalty_ |= traits.ends_royalty;
}

void Rules::choose_fast_paths() {
    const bool own_attacks = lenders_.empty() && !reach_ && hole_makers_.empty() &&
                             paralysers_.empty() && restrictors_.empty() && !walks_.has_fairies();
    const bool check_is_attack = check_players_.empty() && check_confirmers_.empty() &&
                                 check_definers_ == decltype(check_definers_){} && !ignores_check_;
    captures_go_on_ = !leaders_.empty() || walks_.has_locusts();
    walks_keep_lines_ &= !walks_.has_fairies() && !captures_go_on_;
    has_plain_lines_ = lenders_.empty() && rewalkers_.empty() && !reach_ && hole_makers_.empty() &&
                       !walks_.has_fairies() &&
                       std::ranges::none_of(restrictors_, [](const Rule* rule) {
                           return rule->traits().sight == Sight::lines;
                       });
    plain_steps_ = rewalkers_.empty() && !walks_.has_fairies();
    plain_walks_ = own_attacks && rewalkers_.empty();
    plain_checks_ = own_attacks && check_is_attack && !has_royal_pawns_ &&
                    std::ranges::all_of(
                        rewalkers_, [](const Rule* rule) { return rule->traits().keeps_attacks; });
    // `is_uneventful` knows an attack only as a check, and carries no tags.
    acts_always_ |= (acts_on_check_ && !check_is_attack) || slots_.tags;
}

Rules Rules::with_array(const Array& array) const {
    Rules copy = *this;
    copy.array_ = array.with_kinds_of(array_);
    if (array != array_) copy.derived_ = derived_->unworked();
    return copy;
}

// Only units that no game from the array has make the hand-written arguments fail.
Rules Rules::admitting(const Position& position) const {
    const Squares strays = walks_.pawns(position) & (Squares::rank(0) | Squares::rank(7));
    const Squares unusual = position.neutrals() | (position.royals() ^ position.units(king));
    if ((strays | unusual).empty() && !walks_.has_fairies()) return *this;
    bool is_admitted = true;
    for (const Square square : position.occupied())
        is_admitted = is_admitted && derived_->further[position.at(square).code()].contains(square);
    if (is_admitted) return *this;
    Rules copy = *this;
    copy.derived_ = copy.first_derived_ = derived_->unworked();
    for (const Square square : position.occupied())
        copy.derived_->further[position.at(square).code()] |= square;
    copy.has_royal_pawns_ |= position.royals().meets(walks_.pawns(position));
    copy.choose_fast_paths();
    for (int kind = pawn; kind < walks_.kind_end() && position.neutrals().any(); ++kind)
        if (kind == array_.standing_for(pawn) || std::ranges::count(walks_.promotions(), kind) > 0)
            copy.derived_->further[Unit::neutral(Kind(kind)).code()] |= d4;
    Position odd = position;
    odd.clear(~unusual);
    copy.derived_->has_unusual_units |=
        unusual.any() && (position.neutrals().any() || !changes().cover(odd));
    return copy;
}

Rules Rules::ending_in(const Position& position) const {
    std::vector<Condition> stated = conditions_;
    for (Condition& condition : stated)
        for (const auto& rule : parts_)
            if (const auto values = rule->diagram_values(position);
                rule->row == &condition.row() && (!values.empty() || condition.has("Diagram")))
                condition = condition.with("Diagram", values);
    if (stated == conditions_) return *this;
    Rules ending(stated, array_.with_kinds_of({}), walks_);
    ending.derived_ = derived_;
    ending.first_derived_ = first_derived_;
    ending.has_royal_pawns_ = has_royal_pawns_;
    ending.choose_fast_paths();
    return ending;
}

Unit Rules::mover_on(const Position& position, Square square) const {
    for (const auto& rule : parts_)
        if (const Unit hidden = rule->hidden_mover(position, square); hidden.exists())
            return hidden;
    return position.at(square);
}

Rules Rules::without_check() const {
    Rules copy = *this;
    copy.ignores_check_ = true;
    copy.choose_fast_paths();
    return copy;
}

Rules Rules::afresh() const {
    Rules copy = *this;
    copy.undecidable_ = std::make_shared<std::atomic<bool>>();
    return copy;
}

const Changes& Rules::changes() const {
    std::call_once(derived_->changes_once,
                   [&] { derived_->changes = shared_changes(*this, derived_->further); });
    return *derived_->changes;
}

Liberties Rules::liberties() const {
    Derived& derived = *first_derived_;
    if (derived.has_liberties.load(std::memory_order_acquire)) return derived.liberties;
    std::call_once(derived.liberties_once, [&] {
        if (walks_.has_fairies() || derived.has_unusual_units) return;
        const bool has_effects =
            std::ranges::any_of(parts_, [](const auto& rule) { return rule->has(acts); });
        derived.liberties = has_effects ? liberties_of(changes(), *this) : Liberties::orthodox();
        for (const auto& rule : parts_)
            derived.liberties = derived.liberties | stated_liberties(*rule);
    });
    derived.has_liberties = true;
    return derived.liberties;
}

Position Rules::begun(Position position) const {
    position.slots = {};
    if (slots_.has_origins) {
        std::size_t index = 0;
        for (const Square square : position.occupied())
            if (index < SlotLayout::most_tagged) position.slots[*slots_.tags + index++] = square;
    }
    for (const auto& rule : parts_)
        if (rule->has(begins)) rule->begin(*this, position);
    return position;
}

void Rules::tidy(Position& position) const {
    if (rights_return_) return;
    for (const Colour side : {white, black})
        if (!position.castling.contains(array_.king_home(side)) ||
            !position.castling.meets(array_.rook_homes(side)))
            position.castling -= Squares::rank(side, 0);
}

}  // namespace retroproof
