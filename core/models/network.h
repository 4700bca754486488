#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "core/base/matrix.h"

namespace akin {

// A linear layer, x weight^T + bias, or the scale and shift of a layer norm.
struct Affine {
  std::span<const float> weight;
  std::span<const float> bias;
};

// y = x + scale1 * output(attention(norm1(x))),  z = y + scale2 * fc2(gelu(fc1(norm2(y))))
struct TransformerLayer {
  Affine norm1, query, key, value, output;
  Affine norm2, fc1, fc2;
  std::span<const float> scale1, scale2;  // Empty: 1.
};

// A transformer encoder with heads of 64 channels, as plain numbers.
struct Transformer {
  std::shared_ptr<const void> owner;  // Keeps the weights in memory.
  Affine embedding;                   // Applied to the input, unless it is empty.
  Matrix positions;                   // Added next; tokens by channels.
  std::vector<TransformerLayer> layers;
  Affine final_norm;
  bool tanh_gelu = false;  // Whether GELU is approximated by tanh.
};

// A transformer that is ready to run. The code behind it lies in a module of its own (runtime/), so
// that only work that needs the runtime's large libraries pays for loading them.
class Network {
 public:
  virtual ~Network() = default;
  // One token a row, in and out. Thread-safe; the result does not depend on the number of threads.
  virtual Matrix Run(const Matrix& input) = 0;
};

// The module's one entry point. Up to `threads` inputs run at once.
extern "C" Network* AkinMakeNetwork(const Transformer& transformer, int threads);

// It does not exist in a build without the runtime.
std::filesystem::path NetworkModuleFile();

// Takes up to a second. It is never destroyed, since the runtime's static objects would go first.
Network& LoadNetwork(const Transformer& transformer, int threads);

// The same layers for the few rows that follow a network, on the calling thread.
Matrix ApplyLinear(const Affine& layer, const MatrixView& rows);
Matrix ApplyLayerNorm(const Affine& norm, const MatrixView& rows);

inline constexpr Eigen::Index kHeadSize = 64;
inline constexpr float kNormEpsilon = 1e-6F;

}  // namespace akin
