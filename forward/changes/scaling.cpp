#include "forward/changes/scaling.h"

#include <algorithm>
#include <cmath>

namespace retroproof {
namespace {

// The price of a white and a black move together rises from 8 to about 300.
constexpr float first_price_of_moves = 8;
constexpr float rise_per_stage = 1.5F;
constexpr int stages = 10;
// One position is much like the last, so it starts at this stage, with the prices that that had.
constexpr int early_stage = 3;
constexpr int passes_per_stage = 12;
// A step that gains less is left out for the stage, during which no price may drift far.
constexpr float least_gain = -10;
constexpr float least_times = 4.5e-5F;
constexpr float most_drift = 5;
// Most steps are not needed, so one that gains nothing is taken less than once.
constexpr float bias = -2;
// A price is moved past the point of balance, since its neighbours will follow.
constexpr float overshoot = 1.6F;
// Of a unit on a square, in prices of the two moves.
constexpr float highest_price = 8;

// The factor f with in * f - out / f = wanted.
float balancing_factor(float in, float out, float wanted) {
    const float root = std::sqrt(wanted * wanted + 4 * in * out);
    return wanted >= 0 ? (wanted + root) / (2 * in) : 2 * out / (root - wanted);
}

}  // namespace

void Scaling::start(std::vector<int> wanted) {
    wanted_ = std::move(wanted);
    prices_ = early_prices_;
    stage_ = prices_.empty() ? 0 : early_stage;
    if (prices_.empty()) prices_.assign(2, first_price_of_moves / 2);
    prices_.resize(wanted_.size());
}

bool Scaling::refine() {
    if (stage_ == stages) return false;
    if (stage_ > 0)
        for (float& price : prices_) price *= rise_per_stage;
    select_steps();
    for (int pass = 0; pass < passes_per_stage; ++pass) {
        balance_moves();
        balance_rows();
    }
    work_ += passes_per_stage * (2 * entries_.size() + 10 * prices_.size());
    judge_prices();
    if (stage_++ == early_stage) {
        early_prices_ = prices_;
        for (float& price : early_prices_) price /= rise_per_stage;
    }
    return true;
}

void Scaling::select_steps() {
    const SparseMatrix& columns = equation_.columns();
    selected_at_ = prices_;
    columns_.clear();
    times_.clear();
    starts_.assign(2 * prices_.size() + 2, 0);
    for (int column = 0; column < columns.lines(); ++column) {
        float gain = bias;
        for (const auto [row, count] : columns[column]) gain += float(count) * prices_[row];
        if (gain < least_gain) continue;
        columns_.push_back(column);
        times_.push_back(std::exp(std::min(gain, 20.0F)));
        for (const auto [row, count] : columns[column])
            starts_[2 * row + (count < 0 ? 3 : 2)] += std::abs(count);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::uint32_t step = 0; step < columns_.size(); ++step)
        for (const auto [row, count] : columns[columns_[step]])
            for (int copy = std::abs(count); copy > 0; --copy)
                entries_[starts_[2 * row + (count < 0 ? 2 : 1)]++] = step;
    work_ += 2 * columns.terms() + 6 * entries_.size();
}

float Scaling::total(std::span<const std::uint32_t> steps) const {
    float sum = least_times;
#pragma omp simd reduction(+ : sum)
    for (std::size_t at = 0; at < steps.size(); ++at)  // NOLINT(modernize-loop-convert): for OpenMP
        sum += times_[steps[at]];
    return sum;
}

void Scaling::multiply(std::span<const std::uint32_t> steps, float factor) {
    for (const std::uint32_t step : steps) times_[step] *= factor;
}

// Both sides are to have as many to spare.
void Scaling::balance_moves() {
    const float whites = total(steps_of(white, true));
    const float blacks = total(steps_of(black, true));
    const float factor = std::clamp(
        balancing_factor(blacks, whites, float(wanted_[white] - wanted_[black])), 0.1F, 10.0F);
    prices_[white] += std::log(factor);
    prices_[black] -= std::log(factor);
    multiply(steps_of(white, true), 1 / factor);
    multiply(steps_of(black, true), factor);
    least_spare_ = -float(wanted_[white]) - whites / factor;
}

void Scaling::balance_rows() {
    const float highest = highest_price * (prices_[white] + prices_[black]);
    const auto limited = std::size_t(equation_.position_rows());
    imbalance_ = 0;
    for (std::size_t row = 2; row < prices_.size(); ++row) {
        if (wanted_[row] == 0 && starts_[2 * row] == starts_[2 * row + 2]) continue;
        const float in = total(steps_of(row, false));
        const float out = total(steps_of(row, true));
        if (std::abs(prices_[row]) < 0.999F * highest || row >= limited)
            imbalance_ += std::abs(in - out - float(wanted_[row]));
        float shift = std::log(balancing_factor(in, out, float(wanted_[row])));
        if (std::abs(shift) < 0.002F) continue;
        shift = std::abs(shift) < 1 ? shift * overshoot : std::clamp(shift, -8.0F, 8.0F);
        shift = std::clamp(prices_[row] + shift, selected_at_[row] - most_drift,
                           selected_at_[row] + most_drift) -
                prices_[row];
        if (row < limited)
            shift = std::clamp(prices_[row] + shift, -highest, highest) - prices_[row];
        prices_[row] += shift;
        const float factor = std::exp(shift);
        multiply(steps_of(row, false), factor);
        multiply(steps_of(row, true), 1 / factor);
    }
}

void Scaling::judge_prices() {
    std::vector<float> valid = prices_;
    equation_.set_payers(valid);
    double worth = 0;
    for (std::size_t row = 0; row < valid.size(); ++row)
        worth += wanted_[row] == 0 ? 0 : wanted_[row] * double(valid[row]);
    most_spare_ = -worth / std::max(valid[white] + valid[black], 1e-3F);
    least_spare_ -= imbalance_;
    work_ += 2 * equation_.columns().terms();
}

}  // namespace retroproof
