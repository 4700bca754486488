#include "core/models/runtime/graph.h"

#include <openvino/op/add.hpp>
#include <openvino/op/constant.hpp>
#include <openvino/op/gelu.hpp>
#include <openvino/op/matmul.hpp>
#include <openvino/op/multiply.hpp>
#include <openvino/op/mvn.hpp>
#include <openvino/op/parameter.hpp>
#include <openvino/op/reshape.hpp>
#include <openvino/op/scaled_dot_product_attention.hpp>
#include <openvino/op/transpose.hpp>

namespace akin {
namespace {

namespace op = ov::op;
using Node = ov::Output<ov::Node>;
using Integers = std::vector<std::int64_t>;

template <class Operator, class... Arguments>
Node Make(const Arguments&... arguments) {
  return std::make_shared<Operator>(arguments...);
}

Node List(const Integers& values) {
  return Make<op::v0::Constant>(ov::element::i64, ov::Shape{values.size()}, values);
}

Node Add(const Node& a, const Node& b) { return Make<op::v1::Add>(a, b); }

Node Reshape(const Node& x, const Integers& shape) {
  return Make<op::v1::Reshape>(x, List(shape), false);
}

Node SwapTokensAndHeads(const Node& x) { return Make<op::v1::Transpose>(x, List({0, 2, 1, 3})); }

Node Attend(const Node& queries, const Node& keys, const Node& values) {
  const auto width = static_cast<std::int64_t>(queries.get_shape().back());
  const auto heads = [&](const Node& joined) {
    return SwapTokensAndHeads(Reshape(joined, {1, -1, width / kHeadSize, kHeadSize}));
  };
  const ov::OutputVector inputs = {heads(queries), heads(keys), heads(values)};
  const Node mixed = Make<op::v13::ScaledDotProductAttention>(inputs, false);
  return Reshape(SwapTokensAndHeads(mixed), {1, -1, width});
}

// Between the layers, values have the shape 1 x tokens x width.
class GraphBuilder {
 public:
  explicit GraphBuilder(const Transformer& transformer) : transformer_(transformer) {}

  std::shared_ptr<ov::Model> Build() const {
    const Affine& embedding = transformer_.embedding;
    const Matrix& positions = transformer_.positions;
    const std::size_t tokens = positions.rows();
    const std::size_t width = positions.cols();
    const bool embeds = !embedding.weight.empty();
    const auto input = std::make_shared<op::v0::Parameter>(
        ov::element::f32, ov::Shape{1, tokens, embeds ? embedding.weight.size() / width : width});
    Node x = Add(embeds ? Linear(input, embedding) : Node(input),
                 Make<op::v0::Constant>(ov::element::f32, ov::Shape{1, tokens, width},
                                        static_cast<const void*>(positions.data())));
    for (const TransformerLayer& layer : transformer_.layers) x = Layer(x, layer);
    return std::make_shared<ov::Model>(ov::OutputVector{Norm(x, transformer_.final_norm)},
                                       ov::ParameterVector{input});
  }

 private:
  Node Share(std::span<const float> values, const ov::Shape& shape) const {
    return Make<op::v0::Constant>(ov::element::f32, shape, static_cast<const void*>(values.data()),
                                  std::const_pointer_cast<void>(transformer_.owner));
  }

  Node Row(std::span<const float> values) const { return Share(values, {1, 1, values.size()}); }

  Node Scale(const Node& x, std::span<const float> factors) const {
    return factors.empty() ? x : Make<op::v1::Multiply>(x, Row(factors));
  }

  Node Linear(const Node& x, const Affine& layer) const {
    const std::size_t outputs = layer.bias.size();
    const Node matrix = Share(layer.weight, {outputs, layer.weight.size() / outputs});
    return Add(Make<op::v0::MatMul>(x, matrix, false, true), Row(layer.bias));
  }

  Node Norm(const Node& x, const Affine& norm) const {
    const Node standard =
        Make<op::v6::MVN>(x, List({2}), true, kNormEpsilon, op::MVNEpsMode::INSIDE_SQRT);
    return Add(Scale(standard, norm.weight), Row(norm.bias));
  }

  Node Layer(const Node& x, const TransformerLayer& layer) const {
    using enum op::GeluApproximationMode;
    const Node normed = Norm(x, layer.norm1);
    const Node mixed =
        Attend(Linear(normed, layer.query), Linear(normed, layer.key), Linear(normed, layer.value));
    const Node y = Add(x, Scale(Linear(mixed, layer.output), layer.scale1));
    const Node hidden = Make<op::v7::Gelu>(Linear(Norm(y, layer.norm2), layer.fc1),
                                           transformer_.tanh_gelu ? TANH : ERF);
    return Add(y, Scale(Linear(hidden, layer.fc2), layer.scale2));
  }

  const Transformer& transformer_;
};

}  // namespace

std::shared_ptr<ov::Model> BuildGraph(const Transformer& transformer) {
  return GraphBuilder(transformer).Build();
}

}  // namespace akin
