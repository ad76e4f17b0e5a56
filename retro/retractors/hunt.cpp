// The search where White keeps to forcing play. Black keeps all his defences, so a win is a win.
// A failure says only that there is none in the class, and is kept apart in the table.
#include <algorithm>

#include "retro/retractors/search.h"

namespace retroproof::retractors {

bool RetractorSearch::has_few_replies(const Choices& options) {
    const int most = mode_.hunt->replies;
    int replies = 0;
    for (std::size_t index = 0; int(options.size() - index) > most - replies; ++index) {
        replies += int(std::ranges::any_of(options[index], [&](const Unmove& unmove) {
            return legality_.passes_glance(unmove.before);
        }));
        if (replies > most) return false;
    }
    return true;
}

int RetractorSearch::defend_in_hunt(int depth, int exceptions) {
    const bool binds = is_forced(history_.current());
    if (!binds && (exceptions == 0 || repeats_refutation(depth, exceptions - 1))) return fails;
    const Choices options = choices();
    const int left = exceptions - int(!binds || !has_few_replies(options));
    return left < 0 ? fails : beat_all(options, depth, left);
}

Finding RetractorSearch::hunt(int depth, int exceptions) {
    const Key key = exact_key(depth, hunt_tag(exceptions));
    if (const auto known = findings_.find(key); known && holds_now(*known)) return {};

    Finding finding = attack(depth - 1, exceptions);
    if (finding.length == fails) {
        ++nodes_;
        const Choices options = choices(
            [&](const Unmove& unmove) { return exceptions > 0 || is_forced(unmove.before); });
        finding = first_win(options, in_given_order(options), depth, [&](const Candidate& next) {
            return offer(options[next.index], depth, exceptions, next.familiarity);
        });
        if (finding.length != fails)
            finding =
                win(choices().index_of(options[finding.choice].front()).value(), finding.length);
    }
    if (finding.length != fails)
        remember(depth, finding);
    else if (!watch_.expired())
        findings_.store(key, stamped(depth, finding));
    return finding;
}

}  // namespace retroproof::retractors
