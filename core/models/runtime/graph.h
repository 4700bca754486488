#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <openvino/core/model.hpp>
#include <string>
#include <vector>

#include "core/models/network.h"

// The pieces of a transformer, as OpenVINO's operators over the publisher's weights. Between the
// layers, values have the shape 1 x tokens x width.
namespace akin::graph {

namespace op = ov::op;
using Node = ov::Output<ov::Node>;
using Integers = std::vector<std::int64_t>;
using Model = std::shared_ptr<ov::Model>;

template <class Operator, class... Arguments>
Node Make(const Arguments&... arguments) {
  return std::make_shared<Operator>(arguments...);
}

Node Constant(const float* values, const ov::Shape& shape);  // Copies them.
Node List(const Integers& values);
Node Add(const Node& a, const Node& b);
Node Times(const Node& a, const Node& b);
Node Reshape(const Node& x, const Integers& shape);

// From RGB bytes to standardised values, a patch a row, in the order channel, y, x.
Node Patches(const Node& pixels, int patch_side, int grid_side, const std::array<float, 3>& mean,
             const std::array<float, 3>& deviation);

// Scaled dot-product attention, in heads of 64 channels.
Node Attend(const Node& queries, const Node& keys, const Node& values);

// The weights under one name, such as "encoder.layer.3."; `/` goes further down.
class Weights {
 public:
  explicit Weights(const Tensors& tensors, std::string prefix = {})
      : tensors_(tensors), prefix_(std::move(prefix)) {}

  Weights operator/(const std::string& name) const {
    return Weights(tensors_, prefix_ + name + ".");
  }

  std::span<const float> Values(const std::string& name) const;
  Node Rows(const std::string& name, std::size_t width) const;  // 1 x rows x width.

  // x weight^T + bias. The values are shared, not copied.
  Node Linear(const Node& x, std::span<const float> weight, std::span<const float> bias) const;
  Node Linear(const Node& x, const std::string& name) const;
  Node Norm(const Node& x, const std::string& name) const;

 private:
  Node Share(std::span<const float> values, const ov::Shape& shape) const;

  const Tensors& tensors_;
  std::string prefix_;
};

Model Dinov2(const Weights& weights);
Model SiglipImage(const Weights& weights);
Model SiglipText(const Weights& weights);

}  // namespace akin::graph
