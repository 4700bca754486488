#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/models/model_info.h"
#include "core/models/transformer.h"

namespace akin {

// An installed model's tensors under one name, such as "encoder.layer.3"; `/` goes further down.
// What it returns is valid while any copy of it lives.
class Weights {
 public:
  explicit Weights(const ModelInfo& model);  // Throws Error if they are damaged.

  Weights operator/(const std::string& name) const;

  std::span<const float> Values(const std::string& name) const;
  Eigen::Map<const Matrix> Rows(const std::string& name, Eigen::Index width) const;
  QuantisedWeights Quantised(const std::string& name) const;
  Linear Layer(const std::string& name) const;
  LayerNorm Norm(const std::string& name) const;
  // Applies the convolution of that name, whose stride is a patch, to patches.
  Matrix EmbedPatches(const std::string& name, const Matrix& patches) const;

 private:
  struct Tensors;

  std::shared_ptr<const Tensors> tensors_;
  std::string prefix_;
};

}  // namespace akin
