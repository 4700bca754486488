// SigLIP 2 base (Tschannen and others, 2025), whose two towers put pictures and words in one space.

#include <ranges>

#include "core/features/jseg_regions.h"
#include "core/models/patch_grid.h"
#include "core/models/siglip_text_centre.h"
#include "core/models/tokeniser.h"
#include "core/models/weights.h"

namespace akin::siglip {
namespace {

constexpr std::array<ModelPart, 2> kParts = {{
    {"tokenizer.model", 4'241'003,
     "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2", 0x1c1d105e8f035f8d},
    {kWeightsName, 1'500'800'904,
     "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b", 0x409328ff90124746},
}};

constexpr ModelInfo kModel = {
    .key = "words",
    .family = "words",
    .purpose = "searches by words, in many languages",
    .name = "google/siglip2-base-patch16-224",
    .revision = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    .title = "SigLIP 2 base",
    .publisher = "Google",
    .licence = "Apache-2.0",
    .parts = kParts,
    .quantised = {kQuantisedName, 387'174'408,
                  "832aab7228be630c8e8cde7750b42d7aa69e83152c017dbe7779943c1896113e",
                  0xb1b278fbb2d4aa70},
    .replaces = "siglip-base-patch16-224"};

constexpr int kLayers = 12;
constexpr Eigen::Index kWidth = 768;
constexpr Eigen::Index kHeads = kWidth / kHeadSize;
constexpr PatchGrid kGrid = {14, 16, {0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}};
constexpr TextFormat kText = {.length = 64, .end = 1, .padding = 0};

constexpr float kTextCentreShare = 0.7F;  // More loses words for light and colour.
constexpr int kWindowsASide = 5;
constexpr float kWindowSide = 0.22F;
// Within a part of the picture, the attention is flattened by this power: a few patches would
// otherwise speak for all of it.
constexpr float kPlaceAttention = 0.75F;

const Weights& InstalledWeights() {
  static const Weights weights(kModel);
  return weights;
}

FeedForward FeedForwardOf(const Weights& layer, const std::string& norm) {
  return {layer.Norm(norm), layer.Layer("mlp.fc1"), layer.Layer("mlp.fc2")};
}

Transformer Architecture(const Weights& tower, const std::string& final_norm) {
  Transformer transformer{.positions = tower.Rows("embeddings.position_embedding.weight", kWidth),
                          .final_norm = tower.Norm(final_norm)};
  for (int number = 0; number < kLayers; ++number) {
    const Weights layer = tower / "encoder.layers" / std::to_string(number);
    transformer.layers.push_back({.norm = layer.Norm("layer_norm1"),
                                  .query = layer.Layer("self_attn.q_proj"),
                                  .key = layer.Layer("self_attn.k_proj"),
                                  .value = layer.Layer("self_attn.v_proj"),
                                  .output = layer.Layer("self_attn.out_proj"),
                                  .feed_forward = FeedForwardOf(layer, "layer_norm2")});
  }
  return transformer;
}

// The image tower's head, in which one learned query attends to the patches. Each row of `masks`
// multiplies that attention, taken to its power, and gives one unit vector. Keys and values are
// linear in the patches, so the query is moved through the one and the other is applied after the
// mixing.
Matrix PoolByAttention(const Weights& head, const Matrix& patches, const Matrix& masks,
                       const Vector& powers) {
  const auto weight = head.Rows("attention.in_proj_weight", kWidth);  // Query, key and value.
  const auto bias = head.Rows("attention.in_proj_bias", kWidth);
  const RowVector query =
      DotProducts(head.Rows("probe", kWidth), weight.topRows(kWidth)) + bias.row(0);
  Matrix mixed(masks.rows(), kWidth);
  for (Eigen::Index first = 0; first < kHeads * kHeadSize; first += kHeadSize) {
    const Matrix probe =
        Multiply(query.segment(first, kHeadSize), weight.middleRows(kWidth + first, kHeadSize));
    const RowVector logits = DotProducts(probe, patches) / std::sqrt(float{kHeadSize});
    Matrix shares = powers * (logits.array() - logits.maxCoeff()).matrix();
    Exponentiate(Values(shares));
    shares.array() *= masks.array();
    for (auto row : shares.rowwise()) row /= row.sum();
    mixed.middleCols(first, kHeadSize) =
        DotProducts(Multiply(shares, patches), weight.middleRows(2 * kWidth + first, kHeadSize));
  }
  Matrix pooled = head.Layer("attention.out_proj")(mixed.rowwise() + bias.row(2));
  pooled += FeedForwardOf(head, "layernorm")(pooled);
  NormaliseRows(pooled);
  return pooled;
}

// Small things seldom get a region of their own, so a grid of windows follows the regions.
std::vector<Place> WindowsAndWhole() {
  constexpr float kStride = (1 - kWindowSide) / (kWindowsASide - 1);
  std::vector<Place> places;
  for (int row = 0; row < kWindowsASide; ++row) {
    for (int column = 0; column < kWindowsASide; ++column) {
      places.push_back({{kStride * column, kStride * row, kWindowSide, kWindowSide}});
    }
  }
  places.emplace_back();
  return places;
}

FeatureSet Extract(ExtractorInput& input) {
  const Weights tower = InstalledWeights() / "vision_model";
  static const Transformer transformer = Architecture(tower, "post_layernorm");
  const Matrix patches =
      transformer(tower.EmbedPatches("embeddings.patch_embedding", kGrid.Cut(input.Pixels())));
  const FeatureSet& regions = input.Dependency(kJseg);
  const std::vector<Place> windows = WindowsAndWhole();
  FeatureSet features{.places = regions.places, .coarse = true};
  features.places.insert(features.places.end(), windows.begin(), windows.end());
  Matrix masks(std::ssize(features.places), kGrid.Patches());
  masks << kGrid.Coverage(regions.region_map, std::ssize(regions.places)), kGrid.Coverage(windows);
  Vector powers = Vector::Constant(masks.rows(), kPlaceAttention);
  powers.tail(1).setOnes();
  features.local = PoolByAttention(tower / "head", patches, masks, powers);
  features.global = features.local.bottomRows(1);
  return features;
}

// The last token stands for the text.
RowVector EmbedText(std::string_view text) {
  static const Tokeniser tokeniser(kModel, kParts.front(), kText);
  const std::vector<int> tokens = tokeniser.Encode(text);
  const Weights tower = InstalledWeights() / "text_model";
  static const Transformer transformer = Architecture(tower, "final_layer_norm");
  const QuantisedWeights vocabulary = tower.Quantised("embeddings.token_embedding");
  Matrix rows(std::ssize(tokens), kWidth);
  for (const auto [i, token] : std::views::enumerate(tokens)) rows.row(i) = vocabulary.Row(token);
  return tower.Layer("head")(transformer(std::move(rows)).bottomRows(1)).normalized();
}

const ModelRegistration kRegistration(kModel, [] {
  return Extractor{
      .label = "Meaning",
      .tooltip = "What the picture is about, as words would describe it.",
      .version = 2,
      .input_side = kGrid.InputSide(),
      .depends_on = {kJseg},
      .signature = {.size = 256,
                    .local = LocalEncoding::kProjection,
                    .local_size = 256,
                    .extra_places = kWindowsASide * kWindowsASide + 1,
                    .place_weight = 3},
      .extract = Extract,
      .embed_text = EmbedText,
      .text_centre = kTextCentreShare / 1000 *
                     Eigen::RowVectorXi::Map(kMeanOfPrompts.data(), kWidth).cast<float>()};
});

}  // namespace
}  // namespace akin::siglip
