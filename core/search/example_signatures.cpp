#include "core/search/example_signatures.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <opencv2/imgproc.hpp>

#include "core/features/jseg_regions.h"
#include "core/features/region_features.h"
#include "core/models/installation.h"
#include "core/search/searcher.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

// The pixels of the region map that a part covers.
cv::Mat1b MaskOfPart(const Example& part, const cv::Mat1b& region_map) {
  cv::Mat1b mask(region_map.size(), 0);
  for (const int region : part.regions) mask |= region_map == region;
  if (part.area) {
    const auto [x, y, width, height] = *part.area;
    const cv::Point first(cvFloor(x * mask.cols), cvFloor(y * mask.rows));
    const cv::Point end(cvCeil((x + width) * mask.cols), cvCeil((y + height) * mask.rows));
    mask(cv::Rect(first, end) & cv::Rect({}, mask.size())) = 255;
  }
  if (cv::countNonZero(mask) == 0) throw Error("The chosen part lies outside its picture.");
  return mask;
}

// A region counts by its area within the part, and far less if much of it lies outside, for then it
// is background.
Vector RegionWeights(const cv::Mat1b& mask, const FeatureSet& picture) {
  Eigen::ArrayXf inside = Eigen::ArrayXf::Zero(std::ssize(picture.places));
  Eigen::ArrayXf areas = inside + 1e-6F;
  for (int i = 0, end = mask.size().area(); i < end; ++i) {
    ++areas[picture.region_map.data[i]];
    inside[picture.region_map.data[i]] += mask.data[i] != 0 ? 1 : 0;
  }
  const Eigen::ArrayXf weights = inside * (inside / areas).cube();
  return weights / weights.sum();
}

Bytes CropThumbnail(const Bytes& thumbnail, const cv::Mat1b& mask) {
  const cv::Mat3b pixels = DecodeThumbnail(thumbnail);
  const cv::Rect box = cv::boundingRect(mask);
  const double across = static_cast<double>(pixels.cols) / mask.cols;
  const double down = static_cast<double>(pixels.rows) / mask.rows;
  const cv::Rect scaled(cv::Point(cvFloor(box.x * across), cvFloor(box.y * down)),
                        cv::Point(cvCeil(box.br().x * across), cvCeil(box.br().y * down)));
  return EncodeThumbnail(pixels(scaled & cv::Rect({}, pixels.size())));
}

std::uint64_t HashOfExample(const Example& example) {
  const Area area = example.area.value_or(Area{0, 0, 0, 0});
  const std::string text =
      fmt::format("{} {} {} {} {} [{}] {}", example.picture.value_or(0), area.x, area.y, area.width,
                  area.height, fmt::join(example.regions, " "), example.words);
  return XXH3_64bits_withSeed(example.thumbnail.data(), example.thumbnail.size(),
                              XXH3_64bits(text.data(), text.size()));
}

}  // namespace

std::shared_ptr<const ExampleSignature> ExampleSignatures::FromTable(const Example& example,
                                                                     bool complete) const {
  if (!example.picture || example.IsPart() || !example.thumbnail.empty()) return nullptr;
  const std::optional<TableRow> row = table_.Find(*example.picture);
  if (!row) return nullptr;
  for (const FamilyIndex family : MembersOf(table_.Families() & ~table_.Present(*row))) {
    if (complete && table_.CanEncode(family) && Extractors()[family].IsAvailable()) return nullptr;
  }
  return std::make_shared<ExampleSignature>(ExampleSignature{table_.At(*row)});
}

std::shared_ptr<const ExampleSignature> ExampleSignatures::Computed(const Example& example) {
  const std::uint64_t key = HashOfExample(example);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = computed_.find(key); known != computed_.end()) return known->second;
  }
  auto signature = std::make_shared<const ExampleSignature>(Compute(example));
  const std::scoped_lock lock(mutex_);
  if (computed_.size() >= 2 * kMostExamples) computed_.clear();
  return computed_[key] = std::move(signature);
}

ExampleSignature ExampleSignatures::EncodeWords(const std::string& words) const {
  const ModelInfo& model = ModelForWords();
  if (!ModelInstalled(model)) {
    throw Error(fmt::format(
        "Searching by words needs the {}words model ({} MB). `akin-cli model install {}` fetches "
        "it.",
        HasReplacedModel(model) ? "new " : "", model.DownloadSize() / 1'000'000, model.key));
  }
  const FamilyIndex family = model.Family();
  if (!table_.CanEncode(family)) {
    throw Error("The model for words has not read any picture yet. Update the collection first.");
  }
  const Extractor& extractor = Extractors()[family];
  const LocalEncoder& encoder = *table_.EncoderOf(family).local;
  const RowVector text = extractor.embed_text(words) - extractor.text_centre;
  const FamilyBlock last = table_.Layout().back();
  return {{RowVector::Zero(last.offset + last.size), FamilySet().set(family)},
          {{family, encoder.Places()->MeanLength() * encoder.Projection()->ProjectDirection(text)}},
          text.dot(encoder.Projection()->mean)};
}

// A model reads the picture again with the part as its only region, so that it sees the part in its
// setting. Otherwise the part is the mean of the regions in it.
ExampleSignature ExampleSignatures::EncodePart(const Example& example, Description& picture) const {
  const FeatureSet& regions = *picture.Features(JsegFamily());
  const cv::Mat1b mask = MaskOfPart(example, regions.region_map);
  const Vector weights = RegionWeights(mask, regions);
  Description parted(picture.Thumbnail());
  parted.Add(JsegFamily(), {.places = std::vector<Place>(cv::countNonZero(~mask) > 0 ? 2 : 1),
                            .region_map = ~mask / 255});
  ExampleSignature part{table_.Encode(picture, table_.Families())};
  for (const auto& [family, places] : part.signature.local) {
    const LocalEncoder& encoder = *table_.EncoderOf(family).local;
    if (!ListsRegions(family)) continue;
    const bool is_model = Extractors()[family].IsPretrained();
    if (const FeatureSet* features = is_model ? parted.Features(family) : nullptr) {
      part.places[family] = encoder.Projection()->Project(features->local.topRows(1));
    } else if (places.rows() >= weights.size()) {
      part.places[family] =
          weights.transpose() * encoder.Places()->Vectors(places.topRows(weights.size()));
    }
  }
  Description crop(CropThumbnail(picture.Thumbnail(), mask));
  if (part.places.empty()) return {table_.Encode(crop, table_.Families())};
  part.signature.memberships = table_.Encode(crop, FamilySet().set(RegionsFamily())).memberships;
  return part;
}

ExampleSignature ExampleSignatures::Compute(const Example& example) const {
  if (!example.words.empty()) return EncodeWords(example.words);
  const FamilySet families = table_.Families();
  Description picture = example.thumbnail.empty()
                            ? LoadDescription(collection_, example.picture.value(),
                                              FamilySet(families).set(JsegFamily()))
                            : Description(example.thumbnail);
  if (example.IsPart()) return EncodePart(example, picture);
  return {table_.Encode(picture, families)};
}

}  // namespace akin
