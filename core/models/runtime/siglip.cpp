// SigLIP's two towers (Zhai and others, 2023).

#include <openvino/op/gather.hpp>
#include <openvino/op/gelu.hpp>

#include "core/models/runtime/graph.h"

namespace akin::graph {
namespace {

constexpr int kSiglipLayers = 12;
constexpr std::size_t kSiglipWidth = siglip::kEmbeddingSize;

Node AddPerceptron(const Node& x, const Weights& weights, const std::string& norm) {
  const Node hidden = weights.Linear(weights.Norm(x, norm), "mlp.fc1");
  return Add(
      x, weights.Linear(Make<op::v7::Gelu>(hidden, op::GeluApproximationMode::TANH), "mlp.fc2"));
}

Node SiglipEncoder(const Node& tokens, const Weights& tower) {
  Node x = Add(tokens, tower.Rows("embeddings.position_embedding.weight", kSiglipWidth));
  for (int number = 0; number < kSiglipLayers; ++number) {
    const Weights layer = tower / "encoder.layers" / std::to_string(number);
    const Weights attention = layer / "self_attn";
    const Node normed = layer.Norm(x, "layer_norm1");
    const Node mixed =
        Attend(attention.Linear(normed, "q_proj"), attention.Linear(normed, "k_proj"),
               attention.Linear(normed, "v_proj"));
    x = AddPerceptron(Add(x, attention.Linear(mixed, "out_proj")), layer, "layer_norm2");
  }
  return x;
}

// One learned query gathers the patches into a vector.
Node PoolByAttention(const Node& patches, const Weights& head) {
  const auto project = [&](const Node& x, std::size_t third) {
    constexpr std::size_t kArea = kSiglipWidth * kSiglipWidth;
    return head.Linear(
        x, head.Values("attention.in_proj_weight").subspan(third * kArea, kArea),
        head.Values("attention.in_proj_bias").subspan(third * kSiglipWidth, kSiglipWidth));
  };
  const Node mixed = Attend(project(head.Rows("probe", kSiglipWidth), 0), project(patches, 1),
                            project(patches, 2));
  return AddPerceptron(head.Linear(mixed, "attention.out_proj"), head, "layernorm");
}

Node PickRows(const Node& rows, const Node& positions) {
  return Make<op::v8::Gather>(rows, positions, List({1}));
}

}  // namespace

Model SiglipImage(const Weights& weights) {
  const Weights tower = weights / "vision_model";
  const auto pixels = std::make_shared<op::v0::Parameter>(
      ov::element::u8, ov::Shape{siglip::kInputSide, siglip::kInputSide, 3});
  const Node patches = Patches(pixels, siglip::kPatchSide, siglip::kGridSide, {0.5F, 0.5F, 0.5F},
                               {0.5F, 0.5F, 0.5F});
  const Node x = SiglipEncoder(tower.Linear(patches, "embeddings.patch_embedding"), tower);
  const Node pooled = PoolByAttention(tower.Norm(x, "post_layernorm"), tower / "head");
  return std::make_shared<ov::Model>(ov::OutputVector{pooled}, ov::ParameterVector{pixels});
}

Model SiglipText(const Weights& weights) {
  const Weights tower = weights / "text_model";
  const auto ids =
      std::make_shared<op::v0::Parameter>(ov::element::i32, ov::Shape{siglip::kTextLength});
  const Node tokens = PickRows(tower.Rows("embeddings.token_embedding.weight", kSiglipWidth), ids);
  const Node last = PickRows(SiglipEncoder(tokens, tower), List({siglip::kTextLength - 1}));
  const Node pooled = tower.Linear(tower.Norm(last, "final_layer_norm"), "head");
  return std::make_shared<ov::Model>(ov::OutputVector{pooled}, ov::ParameterVector{ids});
}

}  // namespace akin::graph
