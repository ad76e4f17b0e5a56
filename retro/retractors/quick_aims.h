// Quick proofs that the side to move has no mate in one, or no selfmate in one.
#pragma once

#include "retro/unmoves/quick_rules.h"

namespace retroproof::retractors {

// Both are false only if the aim cannot be met, whatever the rights. The defender's units on
// `unknown` may be of any kind but a king.
bool may_mate(const QuickRules& rules, const Position& position, Squares unknown = {});
bool may_force_selfmate(const QuickRules& rules, const Position& position, Squares unknown = {});

// Where a quiet move, no check and no king's move, must end to leave the other side only checks.
Squares spoiling_squares(const QuickRules& rules, const Position& position, Squares unknown = {});

}  // namespace retroproof::retractors
