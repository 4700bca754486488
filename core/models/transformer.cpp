#include "core/models/transformer.h"

#include <cmath>
#include <numbers>

#include "core/base/parallel.h"
#include "core/base/quick_exp.h"
#include "core/base/vectorise.h"
#include "core/models/token_merging.h"

namespace akin {
namespace {

using Eigen::Index;

AKIN_VECTORISED void Standardise(float* __restrict values, Index size, const float* weight,
                                 const float* bias) {
  constexpr float kEpsilon = 1e-6F;
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (Index i = 0; i < size; ++i) sum += values[i];
  const float mean = sum / size;
  float squares = 0;
#pragma omp simd reduction(+ : squares)
  for (Index i = 0; i < size; ++i) squares += (values[i] - mean) * (values[i] - mean);
  const float scale = 1 / std::sqrt(squares / size + kEpsilon);
  for (Index i = 0; i < size; ++i) values[i] = (values[i] - mean) * scale * weight[i] + bias[i];
}

// GELU by tanh: x / (1 + exp(-2 sqrt(2 / pi) (x + 0.044715 x^3))).
AKIN_VECTORISED void Gelu(float* values, Index size) {
  constexpr float kSlope = -2 * std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
  for (Index i = 0; i < size; ++i) {
    const float x = values[i];
    values[i] = x / (1 + QuickExp(kSlope * x * (1 + 0.044715F * x * x)));
  }
}

// Each logit becomes size * exp((logit - largest) / sqrt(kHeadSize)). Returns their sum.
AKIN_VECTORISED float WeighTokens(float* __restrict logits, const float* sizes, Index count) {
  const float scale = 1 / std::sqrt(float{kHeadSize});
  float largest = logits[0];
#pragma omp simd reduction(max : largest)
  for (Index i = 0; i < count; ++i) largest = logits[i] > largest ? logits[i] : largest;
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (Index i = 0; i < count; ++i) {
    logits[i] = sizes[i] * QuickExp(scale * (logits[i] - largest));
    sum += logits[i];
  }
  return sum;
}

Matrix Attend(const TransformerLayer& layer, const MergingTokens& tokens) {
  const QuantisedInput input(layer.norm(tokens.rows));
  Matrix mixed = layer.query(input);  // Each head's result replaces its queries.
  const Matrix keys = layer.key(input);
  const Matrix values = layer.value(input);
  ParallelBlocks(mixed.cols(), kHeadSize, [&](Index first, Index size) {
    Matrix shares = DotProducts(mixed.middleCols(first, size), keys.middleCols(first, size));
    Vector sums(shares.rows());
    for (Index i = 0; i < shares.rows(); ++i) {
      sums[i] = WeighTokens(&shares(i, 0), tokens.sizes.data(), shares.cols());
    }
    mixed.middleCols(first, size) =
        sums.cwiseInverse().asDiagonal() * Multiply(shares, values.middleCols(first, size));
  });
  return layer.output(std::move(mixed));
}

void AddScaled(Matrix& rows, const Matrix& change, std::span<const float> scale) {
  if (scale.empty()) {
    rows += change;
  } else {
    rows += change * AsRow(scale).asDiagonal();
  }
}

}  // namespace

Matrix LayerNorm::operator()(Matrix rows) const {
  for (auto row : rows.rowwise()) Standardise(row.data(), row.size(), weight.data(), bias.data());
  return rows;
}

Matrix FeedForward::operator()(Matrix rows) const {
  Matrix hidden = fc1(norm(std::move(rows)));
  Gelu(hidden.data(), hidden.size());
  return fc2(std::move(hidden));
}

Matrix Transformer::operator()(Matrix tokens) const {
  MergingTokens state(std::move(tokens += positions));
  for (const TransformerLayer& layer : layers) {
    AddScaled(state.rows, Attend(layer, state), layer.scale1);
    state.Merge(layer.merges);
    AddScaled(state.rows, layer.feed_forward(state.rows), layer.scale2);
  }
  return final_norm(state.Unmerged());
}

}  // namespace akin
