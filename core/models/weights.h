#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "core/models/model_info.h"
#include "core/models/network.h"

namespace akin {

// An installed model's tensors under one name, such as "encoder.layer.3"; `/` goes further down.
class Weights {
 public:
  explicit Weights(const ModelInfo& model);  // Throws Error if they are damaged.

  Weights operator/(const std::string& name) const;

  std::span<const float> Values(const std::string& name) const;
  Eigen::Map<const Matrix> Rows(const std::string& name, Eigen::Index width) const;
  Affine Layer(const std::string& name) const;

  // Keeps the values in memory.
  std::shared_ptr<const void> Owner() const { return tensors_; }

 private:
  struct Tensors;

  std::shared_ptr<const Tensors> tensors_;
  std::string prefix_;
};

}  // namespace akin
