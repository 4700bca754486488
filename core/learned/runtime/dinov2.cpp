// DINOv2 (Oquab et al., 2023) as a graph of OpenVINO's operators, over the publisher's weights.

#include <algorithm>
#include <mutex>
#include <opencv2/imgproc.hpp>
#include <openvino/op/add.hpp>
#include <openvino/op/concat.hpp>
#include <openvino/op/constant.hpp>
#include <openvino/op/convert.hpp>
#include <openvino/op/gelu.hpp>
#include <openvino/op/matmul.hpp>
#include <openvino/op/multiply.hpp>
#include <openvino/op/mvn.hpp>
#include <openvino/op/reshape.hpp>
#include <openvino/op/scaled_dot_product_attention.hpp>
#include <openvino/op/transpose.hpp>
#include <openvino/runtime/core.hpp>

#include "core/learned/network.h"

namespace akin {
namespace {

namespace op = ov::op;
using Node = ov::Output<ov::Node>;
using Integers = std::vector<std::int64_t>;

constexpr int kLayers = 12;
constexpr int kHeads = 6;
constexpr float kNormEpsilon = 1e-6F;
constexpr int kTrainedGridSide = 37;  // The position embeddings are for 518 x 518 pixels.
constexpr std::array<float, 3> kPixelMean = {0.485F, 0.456F, 0.406F};
constexpr std::array<float, 3> kPixelDeviation = {0.229F, 0.224F, 0.225F};

constexpr int kGrid = Network::kGridSide;
constexpr int kPatch = Network::kPatchSide;
constexpr int kWidth = Network::kTokenSize;

template <class Operator, class... Arguments>
Node Make(const Arguments&... arguments) {
  return std::make_shared<Operator>(arguments...);
}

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

Node Transpose(const Node& x, const Integers& order) {
  return Make<op::v1::Transpose>(x, List(order));
}

// Between the layers, values have the shape 1 x tokens x kWidth.
class GraphBuilder {
 public:
  explicit GraphBuilder(const Tensors& tensors) : tensors_(tensors) {}

  std::shared_ptr<ov::Model> Build() const {
    const auto pixels = std::make_shared<op::v0::Parameter>(
        ov::element::u8, ov::Shape{Network::kInputSide, Network::kInputSide, 3});
    Node x = Tokens(pixels);
    for (int layer = 0; layer < kLayers; ++layer) {
      x = Layer(x, "encoder.layer." + std::to_string(layer));
    }
    return std::make_shared<ov::Model>(ov::OutputVector{Norm(x, "layernorm")},
                                       ov::ParameterVector{pixels});
  }

 private:
  Node Row(const std::string& name) const {
    const std::span<const float> values = tensors_.at(name);
    return Constant(values.data(), {1, 1, values.size()});
  }

  Node Linear(const Node& x, const std::string& name) const {
    const std::span<const float> weight = tensors_.at(name + ".weight");
    const std::size_t outputs = tensors_.at(name + ".bias").size();
    const Node matrix = Constant(weight.data(), {outputs, weight.size() / outputs});
    return Add(Make<op::v0::MatMul>(x, matrix, false, true), Row(name + ".bias"));
  }

  Node Norm(const Node& x, const std::string& name) const {
    const Node standard =
        Make<op::v6::MVN>(x, List({2}), true, kNormEpsilon, op::MVNEpsMode::INSIDE_SQRT);
    return Add(Times(standard, Row(name + ".weight")), Row(name + ".bias"));
  }

  // Standardised pixels, a patch a row, in the order channel, y, x.
  static Node Patches(const Node& pixels) {
    std::array<float, 3> scale{};
    std::array<float, 3> shift{};
    for (std::size_t c = 0; c < 3; ++c) {
      scale[c] = 1 / (255 * kPixelDeviation[c]);
      shift[c] = -kPixelMean[c] / kPixelDeviation[c];
    }
    const Node real = Make<op::v0::Convert>(pixels, ov::element::f32);
    const Node standard =
        Add(Times(real, Constant(scale.data(), {3})), Constant(shift.data(), {3}));
    const Node tiles = Reshape(standard, {kGrid, kPatch, kGrid, kPatch, 3});
    return Reshape(Transpose(tiles, {0, 2, 4, 1, 3}), {1, kGrid * kGrid, -1});
  }

  // The class token's embedding, then the patches', resampled to this grid as the publisher does.
  Node Positions() const {
    const std::span<const float> trained = tensors_.at("embeddings.position_embeddings");
    std::vector<float> positions(Network::kTokenCount * kWidth);
    std::copy_n(trained.begin(), kWidth, positions.begin());
    const cv::Mat from(kTrainedGridSide, kTrainedGridSide, CV_32FC(kWidth),
                       const_cast<float*>(&trained[kWidth]));
    cv::Mat to(kGrid, kGrid, from.type(), &positions[kWidth]);
    cv::resize(from, to, to.size(), 0, 0, cv::INTER_CUBIC);
    return Constant(positions.data(), {1, Network::kTokenCount, kWidth});
  }

  Node Tokens(const Node& pixels) const {
    const Node patches = Linear(Patches(pixels), "embeddings.patch_embeddings.projection");
    const ov::OutputVector parts = {Row("embeddings.cls_token"), patches};
    return Add(Make<op::v0::Concat>(parts, 1), Positions());
  }

  Node Attention(const Node& x, const std::string& name) const {
    const auto heads = [&](const std::string& part) {
      const Node joined = Linear(x, name + ".attention." + part);
      return Transpose(Reshape(joined, {1, -1, kHeads, kWidth / kHeads}), {0, 2, 1, 3});
    };
    const ov::OutputVector inputs = {heads("query"), heads("key"), heads("value")};
    const Node mixed = Make<op::v13::ScaledDotProductAttention>(inputs, false);
    return Linear(Reshape(Transpose(mixed, {0, 2, 1, 3}), {1, -1, kWidth}), name + ".output.dense");
  }

  Node Layer(const Node& x, const std::string& name) const {
    const Node attended = Attention(Norm(x, name + ".norm1"), name + ".attention");
    const Node y = Add(x, Times(attended, Row(name + ".layer_scale1.lambda1")));
    const Node hidden = Make<op::v7::Gelu>(Linear(Norm(y, name + ".norm2"), name + ".mlp.fc1"));
    return Add(y, Times(Linear(hidden, name + ".mlp.fc2"), Row(name + ".layer_scale2.lambda1")));
  }

  const Tensors& tensors_;
};

// Each picture runs on one thread of its own (a stream). OpenVINO picks the vector instructions,
// and bfloat16 where the processor has it.
class OpenVinoNetwork final : public Network {
 public:
  OpenVinoNetwork(const Tensors& tensors, int threads)
      : model_(core_.compile_model(GraphBuilder(tensors).Build(), "CPU", ov::num_streams(threads),
                                   ov::inference_num_threads(threads),
                                   ov::hint::enable_hyper_threading(true),
                                   ov::hint::enable_cpu_pinning(false))) {}

  void Run(const std::uint8_t* pixels, float* tokens) override {
    ov::InferRequest request = TakeRequest();
    std::copy_n(pixels, kInputSide * kInputSide * 3,
                request.get_input_tensor().data<std::uint8_t>());
    request.start_async();
    request.wait();
    std::copy_n(request.get_output_tensor().data<float>(), kTokenCount * kTokenSize, tokens);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(request));
  }

 private:
  ov::InferRequest TakeRequest() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return model_.create_infer_request();
    ov::InferRequest request = std::move(idle_.back());
    idle_.pop_back();
    return request;
  }

  ov::Core core_;
  ov::CompiledModel model_;
  std::mutex mutex_;
  std::vector<ov::InferRequest> idle_;
};

}  // namespace

void AkinMakeNetwork(const Tensors& tensors, int threads, std::unique_ptr<Network>& network) {
  network = std::make_unique<OpenVinoNetwork>(tensors, threads);
}

}  // namespace akin
