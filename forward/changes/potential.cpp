#include "forward/changes/potential.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace retroproof {
namespace {

constexpr int weight_of_moves = PotentialFinder::weight_of_moves;
constexpr int heaviest = 10 * weight_of_moves;
// In moves. Rounding would lose less of a lack.
constexpr double least_lack = 0.1;

// Calls `visit(column)` for each column, and then again for those that have a row which it passed
// to `note`, with the sign `sense`.
template <class Visit>
std::uint64_t until_settled(const SparseMatrix& by_row, int columns, int sense,
                            const Visit& visit) {
    std::deque<int> changed;
    std::vector<std::uint8_t> waits(std::size_t(by_row.lines()));
    const auto note = [&](int row) {
        if (std::exchange(waits[row], 1) == 0) changed.push_back(row);
    };
    auto visits = std::uint64_t(columns);
    for (int column = 0; column < columns; ++column) visit(column, note);
    for (; !changed.empty(); changed.pop_front()) {
        waits[changed.front()] = 0;
        for (const auto [column, count] : by_row[changed.front()])
            if (sense * count > 0) visit(column, note);
        visits += by_row[changed.front()].size() / 2;
    }
    return 12 * visits;
}

}  // namespace

PotentialFinder::PotentialFinder(StateEquation equation, const Passage& whole, Fixed fixed)
    : equation_(std::move(equation)),
      by_row_(equation_.columns().transposed(equation_.rows())),
      whole_(whole),
      fixed_(fixed),
      scaling_(equation_) {}

std::size_t PotentialFinder::bytes_for(const StateEquation& equation) {
    return 30 * equation.columns().terms();
}

int PotentialFinder::weight(const Potential& potential, const Position& position) const {
    int sum = 0;
    equation_.for_each_row(position, [&](int row) { sum += potential[row]; });
    return sum;
}

bool PotentialFinder::limit_spare_moves(std::array<int, 2>& spare) {
    const std::optional<Potential> potential = for_whole();
    if (!potential) return true;
    const int left = margin(*potential, whole_);
    if (left < 0) return false;
    for (const Colour side : {white, black})
        if (const int move = equation_.weight_of_move(*potential, side); move > 0)
            spare[side] = std::min(spare[side], left / move);
    return true;
}

int PotentialFinder::margin(const Potential& potential, const Passage& passage) const {
    int sum = 0;
    for_each_row(passage, first, [&](int row) { sum += potential[row]; });
    for_each_row(passage, last, [&](int row) { sum -= potential[row]; });
    for (const Colour side : {white, black})
        sum += passage.moves[side] * equation_.weight_of_move(potential, side);
    return sum;
}

void PotentialFinder::start(const Passage& passage) {
    std::vector<int> wanted(std::size_t(equation_.rows()));
    for_each_row(passage, first, [&](int row) { --wanted[row]; });
    for_each_row(passage, last, [&](int row) { ++wanted[row]; });
    for (const Colour side : {white, black}) wanted[side] = -passage.moves[side];
    for (const auto [row, count] : equation_.allowances())
        wanted[row] = -count * (passage.moves[white] + passage.moves[black]);
    scaling_.start(std::move(wanted));
}

std::optional<Potential> PotentialFinder::for_whole() {
    for (;;) {
        const int columns = equation_.columns().lines();
        start(whole_);
        while (scaling_.refine() && scaling_.most_spare() > -least_lack) continue;
        times_ = {};
        scaling_.for_each_taken([&](int column, float times) {
            equation_.events_of(column).for_each_number([&](int event) { times_[event] += times; });
        });
        std::optional<Potential> found = checked_prices();
        if (!found || margin(*found, whole_) < 0 || 10 * equation_.columns().lines() >= 8 * columns)
            return found;
    }
}

std::optional<Potential> PotentialFinder::against(const Position& position,
                                                  std::array<int, 2> moves) {
    constexpr double wanted = -least_lack;
    const Passage part = fixed_ == last ? Passage{position, whole_.to, moves}
                                        : Passage{whole_.from, position, moves};
    start(part);
    // More stages than are needed give a stricter potential.
    for (int more = 4; scaling_.refine();)
        if (scaling_.most_spare() < wanted ? more-- == 0 : scaling_.least_spare() > wanted) break;
    if (scaling_.most_spare() >= wanted + least_lack / 2) return {};
    std::optional<Potential> found = checked_prices();
    return found && margin(*found, part) < 0 ? found : std::nullopt;
}

std::vector<int> PotentialFinder::losses(const Potential& weights) {
    const SparseMatrix& columns = equation_.columns();
    std::vector<int> found(std::size_t(columns.lines()));
    for (int column = 0; column < columns.lines(); ++column)
        for (const auto [row, count] : columns[column]) found[column] -= count * weights[row];
    work_ += 2 * columns.terms();
    return found;
}

std::optional<Potential> PotentialFinder::checked_prices() {
    const std::vector<float>& prices = scaling_.prices();
    const float scale = weight_of_moves / (prices[white] + prices[black]);
    Potential weights;
    for (const float price : prices)
        weights.push_back(
            int(std::lround(std::fmin(std::fmax(price * scale, -heaviest), heaviest))));
    equation_.set_payers(weights);
    tighten(weights);

    const std::vector<int> lost = losses(weights);
    if (std::ranges::any_of(lost, [](int loss) { return loss < 0; })) return {};
    // After the first few, there is seldom anything left to strike out.
    if (++found_ < 12 || found_ % 8 == 0) strike_out(lost, margin(weights, whole_));
    return weights;
}

// The equation leaves open the weights of whatever neither position has. Each is moved against a
// position that has it, until some step would gain. That is a search for shortest paths, in which a
// step that would gain on several rows shares out what it can afford.
void PotentialFinder::tighten(Potential& weights) {
    const SparseMatrix& columns = equation_.columns();
    const int sense = fixed_ == last ? -1 : 1;
    std::vector<int> shifts(weights.size());
    for (std::size_t row = 2; row < weights.size(); ++row)
        shifts[row] = std::clamp(heaviest - sense * weights[row], 0, 2 * heaviest);
    for (const auto [row, count] : equation_.allowances()) shifts[row] = 0;
    for_each_row(whole_, fixed_, [&](int row) { shifts[row] = 0; });

    const std::vector<int> room = losses(weights);
    work_ += until_settled(by_row_, columns.lines(), -sense, [&](int column, const auto& note) {
        int afforded = room[column];
        int wanted = 0;
        int sharers = 0;
        for (const auto [row, count] : columns[column]) {
            const int gained = sense * count * shifts[row];
            afforded -= std::min(gained, 0);
            wanted += std::max(gained, 0);
            sharers += gained > 0 ? std::abs(count) : 0;
        }
        if (wanted <= afforded || afforded < 0) return;
        for (const auto [row, count] : columns[column]) {
            if (sense * count < 0 || shifts[row] <= afforded / sharers) continue;
            shifts[row] = afforded / sharers;
            note(row);
        }
    });
    for (std::size_t row = 0; row < weights.size(); ++row) weights[row] += sense * shifts[row];
}

// By row: the least that a game loses to bring it about from the first position, or to turn it into
// what the last one has. Of a step's several rows only the dearest counts, as they may share a
// past.
std::vector<int> PotentialFinder::least_losses(const std::vector<int>& losses, Fixed end,
                                               int most) {
    const SparseMatrix& columns = equation_.columns();
    const int sense = end == first ? -1 : 1;
    std::vector<int> least(std::size_t(equation_.rows()), most);
    std::fill_n(least.begin(), 2, 0);
    std::fill(least.begin() + equation_.position_rows(),
              least.begin() + equation_.first_shared_row(), 0);
    for_each_row(whole_, end, [&](int row) { least[row] = 0; });
    work_ += until_settled(by_row_, columns.lines(), sense, [&](int column, const auto& note) {
        int before = 0;
        for (const auto [row, count] : columns[column])
            before = std::max(before, sense * count > 0 ? least[row] : 0);
        for (const auto [row, count] : columns[column]) {
            if (sense * count > 0 || least[row] <= before + losses[column]) continue;
            least[row] = before + losses[column];
            note(row);
        }
    });
    return least;
}

// The losses of a game's steps add up to no more than its margin. So a step is in no game if that
// is less than its own loss with the least that must come before and after it.
void PotentialFinder::strike_out(const std::vector<int>& losses, int margin) {
    const std::vector<int> before = least_losses(losses, first, margin + 1);
    const std::vector<int> after = least_losses(losses, last, margin + 1);
    const SparseMatrix& columns = equation_.columns();
    const int known = columns.lines();
    equation_.keep_columns([&](int column) {
        std::array<int, 2> most{};
        for (const auto [row, count] : columns[column])
            most[count > 0] = std::max(most[count > 0], (count > 0 ? after : before)[row]);
        return most[0] + losses[column] + most[1] <= margin;
    });
    if (columns.lines() < known) by_row_ = columns.transposed(equation_.rows());
    work_ += 6 * columns.terms();
}

}  // namespace retroproof
