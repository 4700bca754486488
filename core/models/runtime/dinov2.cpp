// DINOv2 (Oquab and others, 2023).

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <openvino/op/concat.hpp>
#include <openvino/op/gelu.hpp>

#include "core/models/runtime/graph.h"

namespace akin::graph {
namespace {

constexpr int kDinoLayers = 12;
constexpr int kDinoWidth = dinov2::kTokenSize;
constexpr int kTrainedGridSide = 37;  // The position embeddings are for 518 x 518 pixels.

// The class token's embedding, then the patches', resampled to this grid as the publisher does.
Node DinoPositions(std::span<const float> trained) {
  std::vector<float> positions(dinov2::kTokenCount * kDinoWidth);
  std::copy_n(trained.begin(), kDinoWidth, positions.begin());
  const cv::Mat from(kTrainedGridSide, kTrainedGridSide, CV_32FC(kDinoWidth),
                     const_cast<float*>(&trained[kDinoWidth]));
  cv::Mat to(dinov2::kGridSide, dinov2::kGridSide, from.type(), &positions[kDinoWidth]);
  cv::resize(from, to, to.size(), 0, 0, cv::INTER_CUBIC);
  return Constant(positions.data(), {1, dinov2::kTokenCount, kDinoWidth});
}

Node DinoTokens(const Node& pixels, const Weights& weights) {
  const Node patches = Patches(pixels, dinov2::kPatchSide, dinov2::kGridSide,
                               {0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F});
  const ov::OutputVector parts = {weights.Rows("cls_token", kDinoWidth),
                                  weights.Linear(patches, "patch_embeddings.projection")};
  return Add(Make<op::v0::Concat>(parts, 1), DinoPositions(weights.Values("position_embeddings")));
}

Node DinoLayer(const Node& x, const Weights& weights) {
  const Node normed = weights.Norm(x, "norm1");
  const Weights inner = weights / "attention.attention";
  const Node mixed = Attend(inner.Linear(normed, "query"), inner.Linear(normed, "key"),
                            inner.Linear(normed, "value"));
  const Node y = Add(x, Times(weights.Linear(mixed, "attention.output.dense"),
                              weights.Rows("layer_scale1.lambda1", kDinoWidth)));
  const Node hidden = Make<op::v7::Gelu>(weights.Linear(weights.Norm(y, "norm2"), "mlp.fc1"));
  return Add(y, Times(weights.Linear(hidden, "mlp.fc2"),
                      weights.Rows("layer_scale2.lambda1", kDinoWidth)));
}

}  // namespace

Model Dinov2(const Weights& weights) {
  const auto pixels = std::make_shared<op::v0::Parameter>(
      ov::element::u8, ov::Shape{dinov2::kInputSide, dinov2::kInputSide, 3});
  Node x = DinoTokens(pixels, weights / "embeddings");
  for (int layer = 0; layer < kDinoLayers; ++layer) {
    x = DinoLayer(x, weights / "encoder.layer" / std::to_string(layer));
  }
  return std::make_shared<ov::Model>(ov::OutputVector{weights.Norm(x, "layernorm")},
                                     ov::ParameterVector{pixels});
}

}  // namespace akin::graph
