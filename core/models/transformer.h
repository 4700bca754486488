#pragma once

#include <span>
#include <vector>

#include "core/models/linear.h"

namespace akin {

inline constexpr Eigen::Index kHeadSize = 64;

struct LayerNorm {
  Matrix operator()(Matrix rows) const;

  std::span<const float> weight;
  std::span<const float> bias;
};

// fc2(gelu(fc1(norm(x))))
struct FeedForward {
  Matrix operator()(Matrix rows) const;

  LayerNorm norm;
  Linear fc1, fc2;
};

// y = x + scale1 * output(attention(norm(x))),  z = y + scale2 * feed_forward(y)
struct TransformerLayer {
  LayerNorm norm;
  Linear query, key, value, output;
  FeedForward feed_forward;
  std::span<const float> scale1, scale2;  // Empty: 1.
  Eigen::Index merges = 0;                // Pairs of tokens in y that become one.
};

// A transformer encoder over weights that outlive it. Thread-safe.
struct Transformer {
  // One token a row, in and out.
  Matrix operator()(Matrix tokens) const;

  Matrix positions;  // Added to the tokens.
  std::vector<TransformerLayer> layers;
  LayerNorm final_norm;
};

}  // namespace akin
