#include "core/models/linear.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/base/vectorise.h"
#include "core/models/level_products.h"

namespace akin {
namespace {

using Eigen::Index;

struct LevelRange {
  float top;
  int zero;
  float deviations;  // The top level is at least so many times the root mean square.
};

constexpr LevelRange kWeightLevels = {kTopWeight, 0, 0};
// Five deviations cost little precision, and let nine in ten of AVX2's sums stay in 16 bits.
constexpr LevelRange kInputLevels = {127, kInputZero, 5};

using Eight [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = float;

// (a, b) <- (a + b, a - b) for those of 64 values that lie so far apart.
template <int kApart>
[[gnu::always_inline]] inline void Butterflies(Eight* block) {
  constexpr auto sign = [](int lane) { return (lane & kApart) == 0 ? 1.0F : -1.0F; };
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) {
    Eight& a = block[i];
    if constexpr (kApart < 8) {
      const Eight signs = {sign(0), sign(1), sign(2), sign(3), sign(4), sign(5), sign(6), sign(7)};
      a = signs * a + __builtin_shufflevector(a, a, 0 ^ kApart, 1 ^ kApart, 2 ^ kApart, 3 ^ kApart,
                                              4 ^ kApart, 5 ^ kApart, 6 ^ kApart, 7 ^ kApart);
    } else if ((8 * i & kApart) == 0) {
      Eight& b = block[i + kApart / 8];
      const Eight sum = a + b;
      b = a - b;
      a = sum;
    }
  }
}

// x <- 8 x H, in blocks of 64. H is its own inverse.
constexpr float kTurnGain = 8;
[[gnu::always_inline]] inline void Turn(float* values, Index size) {
  for (Index first = 0; first < size; first += 64) {
    auto* block = reinterpret_cast<Eight*>(values + first);
    Butterflies<16>(block);
    Butterflies<32>(block);
    Butterflies<4>(block);
    Butterflies<8>(block);
    Butterflies<1>(block);
    Butterflies<2>(block);
  }
}

// Turns the values, and writes them as multiples of the returned step. Weights meet no
// inexact product that is added to, so every processor rounds them alike.
AKIN_VECTORISED float TurnAndRound(float* __restrict values, Index size, LevelRange range,
                                   std::uint8_t* __restrict levels) {
  Turn(values, size);
  float largest = 1e-20F;
  float squares = 0;
#pragma omp simd simdlen(32) reduction(max : largest) reduction(+ : squares)
  for (Index i = 0; i < size; ++i) {
    const float magnitude = std::abs(values[i]);
    largest = magnitude > largest ? magnitude : largest;
    squares += magnitude * magnitude;
  }
  largest = std::max(largest, range.deviations * std::sqrt(squares / size));
  const float scale = range.top / largest;
  for (Index i = 0; i < size; ++i) {
    levels[i] = static_cast<int>(std::rint(values[i] * scale)) + range.zero;
  }
  return largest / range.top / kTurnGain;
}

AKIN_VECTORISED void ScaleProducts(const std::int32_t* __restrict products, Index size, float step,
                                   const float* steps, const float* sums, const float* bias,
                                   float* __restrict values) {
  for (Index i = 0; i < size; ++i) {
    values[i] =
        (static_cast<float>(products[i]) - kInputZero * sums[i]) * steps[i] * step + bias[i];
  }
}

}  // namespace

RowVector QuantisedWeights::Row(Index row) const {
  const Index width = std::ssize(levels) / std::ssize(steps);
  RowVector values = RowsView<std::int8_t>(&levels[row * width], 1, width).cast<float>();
  Turn(values.data(), width);
  return values * (steps[row] / kTurnGain);
}

WeightQuantisation::WeightQuantisation(const MatrixView& weights)
    : levels(weights.rows(), weights.cols()), steps(weights.rows()) {
  for (Index i = 0; i < weights.rows(); ++i) {
    RowVector row = weights.row(i);
    steps[i] = TurnAndRound(row.data(), row.size(), kWeightLevels,
                            reinterpret_cast<std::uint8_t*>(&levels(i, 0)));
  }
  sums = levels.cast<int>().rowwise().sum().cast<float>();
}

QuantisedInput::QuantisedInput(Matrix rows)
    : levels_(rows.rows(), rows.cols()), steps_(rows.rows()) {
  for (Index i = 0; i < rows.rows(); ++i) {
    steps_[i] = TurnAndRound(&rows(i, 0), rows.cols(), kInputLevels, &levels_(i, 0));
  }
}

// In blocks of outputs that stay in the cache.
Matrix QuantisedInput::Times(const QuantisedWeights& weights, std::span<const float> bias) const {
  constexpr std::size_t kBlock = 384;
  const Index rows = levels_.rows();
  const Index width = levels_.cols();
  Matrix outputs(rows, std::ssize(bias));
  ParallelBlocks(bias.size(), kBlock, [&](Index first, Index count) {
    const Rows<std::int32_t> products =
        LevelProducts(levels_, {&weights.levels[first * width], count, width});
    for (Index i = 0; i < rows; ++i) {
      ScaleProducts(&products(i, 0), count, steps_[i], &weights.steps[first], &weights.sums[first],
                    &bias[first], &outputs(i, first));
    }
  });
  return outputs;
}

}  // namespace akin
