// A condition as a value: a row of the catalogue, and the words that vary it.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "board/squares.h"

namespace retroproof {

class Rule;
class Setup;

// One row of the catalogue.
struct ConditionRow {
    // Popeye's name, as "English/French/German". A spelling that is left out is the English one.
    std::string_view names;
    // For another name of a member of a family: that member, such as "Circe Mirror". The rest of
    // the row is then left empty.
    std::string_view means = {};

    std::string_view rule = {};
    std::string_view reading = {};  // what was chosen where print is silent
    // The words that may follow the name. Of those joined by | at most one may be given, and one
    // marked * is the default. <squares>, <numbers>, <pieces> and <words> after a word say that it
    // takes such values, and at the start that the name does. With White|Black among them, the rule
    // binds only that side.
    std::string_view options = {};
    std::string_view example = {};  // of the values, where the name needs some
    std::unique_ptr<Rule> (*make)(Setup&) = nullptr;

    std::string_view name() const { return names.substr(0, names.find('/')); }
};
using ConditionRows = std::vector<ConditionRow>;

// The name or the words of a condition make no sense. The message says why.
class BadCondition : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

class Condition {
public:
    // From English words spelt in full, such as "Circe Mirror RexInclusive". Other spellings are
    // the business of `notation`. Throws BadCondition.
    Condition(std::string_view words);
    Condition(const char* words) : Condition(std::string_view(words)) {}

    // Of a row that need not be in the catalogue, and must outlive it.
    explicit Condition(const ConditionRow& row) : row_(&row) { settle(); }

    // One for all ways to state it, and one that Popeye reads if it has the condition.
    const std::string& name() const { return name_; }
    // Never one that only `means` another.
    const ConditionRow& row() const { return *row_; }

    // Was the word given, or is it a default that holds?
    bool has(std::string_view word) const;
    // The values after a word, or after the name.
    std::vector<std::string> values(std::string_view word = {}) const;
    Squares squares(std::string_view word = {}) const;
    std::optional<double> number(std::string_view word = {}, std::size_t index = 0) const;

    // The same, with these values after a word or the name in place of any that it has.
    Condition with(std::string_view word, const std::vector<std::string>& values) const;

    bool operator==(const Condition& other) const { return name_ == other.name_; }

private:
    struct Given {
        std::string_view word;
        std::vector<std::string> values;
        bool is_default = false;
    };

    void take(std::string_view word);
    void settle();

    const ConditionRow* row_ = nullptr;
    std::vector<Given> given_{1};  // first the name's own values
    std::string name_;
};

// One word of `ConditionRow::options`.
struct ConditionOption {
    std::string_view word;    // empty for the name itself
    std::string_view values;  // such as "<squares>", or empty
    int group = 0;
    bool is_default = false;
};
std::vector<ConditionOption> options_of(const ConditionRow& row);

}  // namespace retroproof
