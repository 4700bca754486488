#pragma once

#include <cstdint>
#include <span>

#include "core/base/matrix.h"
#include "core/base/rows.h"

// Linear layers in 8-bit integers. A few channels of a transformer are far larger than the rest,
// and would leave them no levels. So inputs and weights are both turned by a Hadamard matrix H,
// which spreads each channel over 64 and changes no product: (x H) . (w H) = x . w.
namespace akin {

// Turned rows of weights, each as whole multiples of its step.
struct QuantisedWeights {
  std::span<const std::int8_t> levels;
  std::span<const float> steps;
  std::span<const float> sums;  // Of each row's levels.

  RowVector Row(Eigen::Index row) const;  // Turned back.
};

// The same, owned. Levels take 7 bits, since AVX2 adds pairs of products in 16.
struct WeightQuantisation {
  explicit WeightQuantisation(const MatrixView& weights);  // The width is a multiple of 64.

  Rows<std::int8_t> levels;
  Vector steps;
  Vector sums;
};

// Turned inputs, each row with its own step, so that no calibration is needed.
class QuantisedInput {
 public:
  explicit QuantisedInput(Matrix rows);

  // x weights^T + bias. Integer sums make it the same on any number of threads.
  Matrix Times(const QuantisedWeights& weights, std::span<const float> bias) const;

 private:
  Rows<std::uint8_t> levels_;
  Vector steps_;
};

struct Linear {
  Matrix operator()(const QuantisedInput& input) const { return input.Times(weights, bias); }
  Matrix operator()(Matrix rows) const { return (*this)(QuantisedInput(std::move(rows))); }

  QuantisedWeights weights;
  std::span<const float> bias;
};

}  // namespace akin
