#include "core/models/linear.h"

#include <oneapi/dnnl/dnnl.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/types.h"
#include "core/base/vectorise.h"

extern "C" void omp_set_num_threads(int count);

namespace akin {
namespace {

using Eigen::Index;

constexpr int kInputZero = 128;  // The level that stands for 0 in an input.

// Mixes the four quarters of each block.
template <Index kQuarter>
[[gnu::always_inline]] inline void MixQuarters(float* values, Index size) {
  for (Index block = 0; block < size / (4 * kQuarter); ++block) {
    float* x = values + block * 4 * kQuarter;
    for (Index i = 0; i < kQuarter; ++i) {
      const float plus_first = x[i] + x[i + kQuarter];
      const float minus_first = x[i] - x[i + kQuarter];
      const float plus_last = x[i + 2 * kQuarter] + x[i + 3 * kQuarter];
      const float minus_last = x[i + 2 * kQuarter] - x[i + 3 * kQuarter];
      x[i] = plus_first + plus_last;
      x[i + kQuarter] = minus_first + minus_last;
      x[i + 2 * kQuarter] = plus_first - plus_last;
      x[i + 3 * kQuarter] = minus_first - minus_last;
    }
  }
}

// x <- 8 x H, in blocks of 64. H is its own inverse.
constexpr float kTurnGain = 8;
[[gnu::always_inline]] inline void Turn(float* values, Index size) {
  MixQuarters<16>(values, size);
  MixQuarters<4>(values, size);
  MixQuarters<1>(values, size);
}

// Turns the values, and writes them as multiples of the returned step, up to `top`, around `zero`.
// No product is added to, so every processor rounds alike.
AKIN_VECTORISED float TurnAndRound(float* __restrict values, Index size, float top, int zero,
                                   std::uint8_t* __restrict levels) {
  Turn(values, size);
  float largest = 1e-20F;
#pragma omp simd reduction(max : largest)
  for (Index i = 0; i < size; ++i) {
    const float magnitude = std::abs(values[i]);
    largest = magnitude > largest ? magnitude : largest;
  }
  const float scale = top / largest;
  for (Index i = 0; i < size; ++i) {
    levels[i] = static_cast<std::uint8_t>(static_cast<int>(std::rint(values[i] * scale)) + zero);
  }
  return largest / top / kTurnGain;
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
    steps[i] =
        TurnAndRound(row.data(), row.size(), 63, 0, reinterpret_cast<std::uint8_t*>(&levels(i, 0)));
  }
  sums = levels.cast<int>().rowwise().sum().cast<float>();
}

QuantisedInput::QuantisedInput(Matrix rows)
    : levels_(rows.rows(), rows.cols()), steps_(rows.rows()) {
  for (Index i = 0; i < rows.rows(); ++i) {
    steps_[i] = TurnAndRound(&rows(i, 0), rows.cols(), 127, kInputZero, &levels_(i, 0));
  }
}

// In blocks of outputs that stay in the cache.
Matrix QuantisedInput::Times(const QuantisedWeights& weights, std::span<const float> bias) const {
  constexpr std::size_t kBlock = 384;
  const Index rows = levels_.rows();
  const Index width = levels_.cols();
  Matrix outputs(rows, std::ssize(bias));
  ParallelBlocks(bias.size(), kBlock, [&](Index first, Index count) {
    constexpr std::int32_t kNoOffset = 0;
    const auto products = std::make_unique_for_overwrite<std::int32_t[]>(rows * count);
    omp_set_num_threads(1);  // Of oneDNN, when this thread calls it.
    if (dnnl_gemm_u8s8s32('N', 'T', 'F', rows, count, width, 1, levels_.data(), width, 0,
                          &weights.levels[first * width], width, 0, 0, products.get(), count,
                          &kNoOffset) != dnnl_success) {
      throw Error("oneDNN failed to run a model's layer.");
    }
    for (Index i = 0; i < rows; ++i) {
      ScaleProducts(&products[i * count], count, steps_[i], &weights.steps[first],
                    &weights.sums[first], &bias[first], &outputs(i, first));
    }
  });
  return outputs;
}

}  // namespace akin
