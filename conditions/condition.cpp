#include "conditions/condition.h"

#include <algorithm>
#include <cstdlib>

#include "conditions/catalogue.h"

namespace retroproof {
namespace {

std::vector<std::string_view> words_of(std::string_view text, char separator = ' ') {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(separator));
        if (!word.empty()) words.push_back(word);
        text.remove_prefix(std::min(text.size(), word.size() + 1));
    }
    return words;
}

}  // namespace

std::vector<ConditionOption> options_of(const ConditionRow& row) {
    std::vector<ConditionOption> options{{}};
    int group = 0;
    for (const std::string_view choices : words_of(row.options)) {
        ++group;
        for (std::string_view word : words_of(choices, '|')) {
            const std::size_t bracket = std::min(word.find('<'), word.size());
            const std::string_view values = word.substr(bracket);
            word = word.substr(0, bracket);
            const bool is_default = word.ends_with('*');
            word.remove_suffix(is_default ? 1 : 0);
            if (word.empty())
                options.front().values = values;
            else
                options.push_back({word, values, group, is_default});
        }
    }
    return options;
}

Condition::Condition(std::string_view words) {
    std::vector<std::string_view> list = words_of(words);
    const ConditionRow* row = list.empty() ? nullptr : find_condition(list.front());
    if (row == nullptr) throw BadCondition("there is no condition " + std::string(words));
    list.erase(list.begin());
    if (!row->means.empty()) {
        const std::vector<std::string_view> meant = words_of(row->means);
        list.insert(list.begin(), meant.begin() + 1, meant.end());
        row = find_condition(meant.front());
    }
    row_ = row;
    for (const std::string_view word : list) take(word);
    settle();
}

void Condition::take(std::string_view word) {
    const std::vector<ConditionOption> options = options_of(*row_);
    const auto option_for = [&](std::string_view wanted) {
        return std::ranges::find(options, wanted, &ConditionOption::word);
    };
    const auto option = option_for(word);
    const std::string name(row_->name());
    if (option == options.end()) {
        // A value that the last word does not take may be the name's own.
        Given& owner =
            option_for(given_.back().word)->values.empty() ? given_.front() : given_.back();
        if (option_for(owner.word)->values.empty())
            throw BadCondition(name + " does not go with " + std::string(word));
        owner.values.emplace_back(word);
        return;
    }
    for (const Given& other : given_) {
        if (other.word == word) return;
        if (option_for(other.word)->group == option->group)
            throw BadCondition(name + " cannot be both " + std::string(other.word) + " and " +
                               std::string(word));
    }
    given_.push_back({option->word, {}, option->is_default});
}

// Adds the defaults, and puts the words in the order of the row.
void Condition::settle() {
    std::vector<Given> ordered;
    const std::vector<ConditionOption> options = options_of(*row_);
    for (const ConditionOption& option : options) {
        const auto is_rival = [&](const ConditionOption& other) {
            return other.group == option.group && has(other.word);
        };
        if (const auto given = std::ranges::find(given_, option.word, &Given::word);
            given != given_.end())
            ordered.push_back(*given);
        else if (option.is_default && std::ranges::none_of(options, is_rival))
            ordered.push_back({option.word, {}, true});
    }
    given_ = std::move(ordered);

    // Popeye has names of its own for some rules that bind one side.
    std::string_view side = has("White") ? "White" : has("Black") ? "Black" : "";
    const ConditionRow* own =
        side.empty() ? nullptr : find_meaning(std::string(row_->name()) + " " + std::string(side));
    name_ = (own == nullptr ? row_ : own)->name();
    for (const Given& given : given_) {
        if (given.is_default || (own != nullptr && given.word == side)) continue;
        if (!given.word.empty()) name_.append(" ").append(given.word);
        for (const std::string& value : given.values) name_.append(" ").append(value);
    }
    // Both types are common, so problemists always say which.
    if (name_ == "AntiCirce") name_ += " Calvet";
}

Condition Condition::with(std::string_view word, const std::vector<std::string>& values) const {
    Condition changed = *this;
    if (!word.empty()) changed.take(word);
    std::ranges::find(changed.given_, word, &Given::word)->values = values;
    changed.settle();
    return changed;
}

bool Condition::has(std::string_view word) const {
    return std::ranges::count(given_, word, &Given::word) > 0;
}

std::vector<std::string> Condition::values(std::string_view word) const {
    const auto given = std::ranges::find(given_, word, &Given::word);
    return given == given_.end() ? std::vector<std::string>() : given->values;
}

Squares Condition::squares(std::string_view word) const {
    Squares found;
    for (const std::string& value : values(word)) {
        for (std::size_t at = 0; at < value.size(); at += 2) {
            const Square square = square_at(value[at] - 'a', value[at + 1] - '1');
            if (square == no_square)
                throw BadCondition(name_ + ": " + value + " is no list of squares");
            found |= square;
        }
    }
    return found;
}

std::optional<double> Condition::number(std::string_view word, std::size_t index) const {
    const std::vector<std::string> given = values(word);
    if (index >= given.size()) return {};
    return std::strtod(given[index].c_str(), nullptr);
}

}  // namespace retroproof
