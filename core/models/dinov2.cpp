// DINOv2 small (Oquab and others, 2023), which finds pictures of the same thing.

#include <opencv2/imgproc.hpp>

#include "core/features/jseg_regions.h"
#include "core/ml/leftovers.h"
#include "core/models/patch_grid.h"
#include "core/models/weights.h"

namespace akin::dinov2 {
namespace {

constexpr std::array<ModelPart, 1> kParts = {{
    {kWeightsName, 88'249'960, "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
     0x4a6b7c7cdf7e45fa},
}};

constexpr ModelInfo kModel = {
    .key = "subject",
    .family = "learned",
    .purpose = "recognises what pictures show",
    .name = "facebook/dinov2-small",
    .revision = "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    .title = "DINOv2 small",
    .publisher = "Meta AI",
    .licence = "Apache-2.0",
    .parts = kParts,
    .quantised = {kQuantisedName, 24'988'160,
                  "1f97a1d01b611217e0dc3fbedaa0d6468f3017752846d9b472715376c3fabf5c",
                  0xf9edd6087d82b812}};

constexpr int kLayers = 12;
constexpr int kWidth = 384;
// As fine a grid as the thumbnail allows. Sky and walls then merge, and small things stay.
constexpr std::array<int, kLayers> kMerges = {0, 0, 0, 70, 0, 60, 0, 50};
constexpr PatchGrid kGrid = {18, 14, {0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F}};
// Small things seldom get a region of their own, so the patches that no region describes are
// gathered into so many further places.
constexpr int kLeftovers = 10;

// The class token, whose input is zero, then the patches' positions. Those were trained on a grid
// of 37 x 37, and are resampled as the publisher does.
Matrix Positions(const Weights& embeddings) {
  constexpr int kTrainedSide = 37;
  Matrix trained = embeddings.Rows("position_embeddings", kWidth);
  Matrix positions(1 + kGrid.Patches(), kWidth);
  positions.row(0) = trained.row(0) + embeddings.Rows("cls_token", kWidth);
  const cv::Mat from(kTrainedSide, kTrainedSide, CV_32FC(kWidth), &trained(1, 0));
  cv::Mat to(kGrid.patches_a_side, kGrid.patches_a_side, from.type(), &positions(1, 0));
  cv::resize(from, to, to.size(), 0, 0, cv::INTER_CUBIC);
  return positions;
}

Transformer Architecture(const Weights& weights) {
  Transformer transformer{.positions = Positions(weights / "embeddings"),
                          .final_norm = weights.Norm("layernorm")};
  for (int number = 0; number < kLayers; ++number) {
    const Weights layer = weights / "encoder.layer" / std::to_string(number);
    transformer.layers.push_back(
        {.norm = layer.Norm("norm1"),
         .query = layer.Layer("attention.attention.query"),
         .key = layer.Layer("attention.attention.key"),
         .value = layer.Layer("attention.attention.value"),
         .output = layer.Layer("attention.output.dense"),
         .feed_forward = {layer.Norm("norm2"), layer.Layer("mlp.fc1"), layer.Layer("mlp.fc2")},
         .scale1 = layer.Values("layer_scale1.lambda1"),
         .scale2 = layer.Values("layer_scale2.lambda1"),
         .merges = kMerges.at(number)});
  }
  return transformer;
}

// With u(x) = x / |x|:
//   whole picture  u(u(class token) + u(mean of the patches) / 2): the subject and its setting
//   region         u(u(class token) / 4 + u(the patches, each by how much the region covers it))
FeatureSet Extract(ExtractorInput& input) {
  static const Weights weights(kModel);
  static const Transformer transformer = Architecture(weights);
  Matrix tokens(1 + kGrid.Patches(), kWidth);
  tokens << RowVector::Zero(kWidth),
      weights.EmbedPatches("embeddings.patch_embeddings.projection", kGrid.Cut(input.Pixels()));
  tokens = transformer(std::move(tokens));
  const auto patches = tokens.bottomRows(kGrid.Patches());
  const RowVector sum = patches.colwise().sum();

  const FeatureSet& regions = input.Dependency(kJseg);
  Matrix pooled = Multiply(kGrid.Coverage(regions.region_map, std::ssize(regions.places)), patches);
  NormaliseRows(pooled);
  const Matrix leftovers = ClusterLeftovers(patches.rowwise().normalized(), pooled, kLeftovers);
  const RowVector subject = tokens.row(0).normalized();
  FeatureSet features{.global = (subject + sum.normalized() / 2).normalized(),
                      .local = Matrix(pooled.rows() + kLeftovers + 1, kWidth),
                      .places = regions.places,
                      .coarse = true};
  features.local << pooled.rowwise() + subject / 4,
      Multiply(leftovers, patches).rowwise().normalized().rowwise() + subject / 4, features.global;
  NormaliseRows(features.local);
  for (const auto members : leftovers.rowwise()) features.places.push_back({kGrid.Around(members)});
  features.places.emplace_back();
  return features;
}

const ModelRegistration kRegistration(kModel, [] {
  return Extractor{.label = "Subject",
                   .tooltip = "What the picture shows, as the image model recognises it.",
                   .version = 3,
                   .input_side = kGrid.InputSide(),
                   .depends_on = {kJseg},
                   .signature = {.size = 256,
                                 .local = LocalEncoding::kProjection,
                                 .local_size = 256,
                                 .extra_places = kLeftovers + 1},
                   .extract = Extract};
});

}  // namespace
}  // namespace akin::dinov2
