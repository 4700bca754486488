#include "core/models/runtime/graph.h"

#include <openvino/op/add.hpp>
#include <openvino/op/constant.hpp>
#include <openvino/op/convert.hpp>
#include <openvino/op/matmul.hpp>
#include <openvino/op/multiply.hpp>
#include <openvino/op/mvn.hpp>
#include <openvino/op/reshape.hpp>
#include <openvino/op/scaled_dot_product_attention.hpp>
#include <openvino/op/transpose.hpp>

namespace akin::graph {
namespace {

constexpr std::int64_t kHeadSize = 64;
constexpr float kNormEpsilon = 1e-6F;

Node Transpose(const Node& x, const Integers& order) {
  return Make<op::v1::Transpose>(x, List(order));
}

}  // namespace

Node Constant(const float* values, const ov::Shape& shape) {
  return Make<op::v0::Constant>(ov::element::f32, shape, static_cast<const void*>(values));
}

Node List(const Integers& values) {
  return Make<op::v0::Constant>(ov::element::i64, ov::Shape{values.size()}, values);
}

Node Add(const Node& a, const Node& b) { return Make<op::v1::Add>(a, b); }
Node Times(const Node& a, const Node& b) { return Make<op::v1::Multiply>(a, b); }

Node Reshape(const Node& x, const Integers& shape) {
  return Make<op::v1::Reshape>(x, List(shape), false);
}

Node Patches(const Node& pixels, int patch_side, int grid_side, const std::array<float, 3>& mean,
             const std::array<float, 3>& deviation) {
  std::array<float, 3> scale{};
  std::array<float, 3> shift{};
  for (std::size_t c = 0; c < 3; ++c) {
    scale[c] = 1 / (255 * deviation[c]);
    shift[c] = -mean[c] / deviation[c];
  }
  const Node real = Make<op::v0::Convert>(pixels, ov::element::f32);
  const Node standard = Add(Times(real, Constant(scale.data(), {3})), Constant(shift.data(), {3}));
  const Node tiles = Reshape(standard, {grid_side, patch_side, grid_side, patch_side, 3});
  return Reshape(Transpose(tiles, {0, 2, 4, 1, 3}), {1, grid_side * grid_side, -1});
}

Node Attend(const Node& queries, const Node& keys, const Node& values) {
  const auto width = static_cast<std::int64_t>(queries.get_shape().back());
  const auto heads = [&](const Node& joined) {
    return Transpose(Reshape(joined, {1, -1, width / kHeadSize, kHeadSize}), {0, 2, 1, 3});
  };
  const ov::OutputVector inputs = {heads(queries), heads(keys), heads(values)};
  const Node mixed = Make<op::v13::ScaledDotProductAttention>(inputs, false);
  return Reshape(Transpose(mixed, {0, 2, 1, 3}), {1, -1, width});
}

std::span<const float> Weights::Values(const std::string& name) const {
  return tensors_.by_name.at(prefix_ + name);
}

Node Weights::Share(std::span<const float> values, const ov::Shape& shape) const {
  return Make<op::v0::Constant>(ov::element::f32, shape, static_cast<const void*>(values.data()),
                                tensors_.owner);
}

Node Weights::Rows(const std::string& name, std::size_t width) const {
  return Share(Values(name), {1, Values(name).size() / width, width});
}

Node Weights::Linear(const Node& x, std::span<const float> weight,
                     std::span<const float> bias) const {
  const Node matrix = Share(weight, {bias.size(), weight.size() / bias.size()});
  return Add(Make<op::v0::MatMul>(x, matrix, false, true), Share(bias, {1, 1, bias.size()}));
}

Node Weights::Linear(const Node& x, const std::string& name) const {
  return Linear(x, Values(name + ".weight"), Values(name + ".bias"));
}

Node Weights::Norm(const Node& x, const std::string& name) const {
  const std::size_t width = x.get_shape().back();
  const Node standard =
      Make<op::v6::MVN>(x, List({2}), true, kNormEpsilon, op::MVNEpsMode::INSIDE_SQRT);
  return Add(Times(standard, Rows(name + ".weight", width)), Rows(name + ".bias", width));
}

}  // namespace akin::graph
