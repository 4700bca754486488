#include "core/features/description.h"

#include <algorithm>

#include "core/features/canvas.h"

namespace akin {

Description::Description(Bytes thumbnail, cv::Mat3b original)
    : thumbnail_(std::move(thumbnail)), original_(std::move(original)) {}

Description Description::OfPixels(cv::Mat3b pixels) {
  Description description{Bytes()};
  description.thumbnail_pixels_ = std::move(pixels);
  return description;
}

const FeatureSet* Description::Features(FamilyIndex family) {
  if (const auto known = features_.find(family); known != features_.end()) return &known->second;
  const Extractor& extractor = Extractors()[family];
  if ((extractor.NeedsOriginal() && original_.empty()) || !extractor.IsAvailable()) return nullptr;
  for (const std::string_view key : extractor.depends_on) {
    if (Features(FindFamily(key).value()) == nullptr) return nullptr;
  }
  ExtractorInput input(*this, extractor);
  return &features_.emplace(family, extractor.extract(input)).first->second;
}

const cv::Mat3b& Description::ThumbnailPixels() {
  if (thumbnail_pixels_.empty()) thumbnail_pixels_ = DecodeThumbnail(thumbnail_);
  return thumbnail_pixels_;
}

cv::Mat3b ExtractorInput::Pixels() {
  if (!extractor_.NeedsOriginal()) return picture_.ThumbnailPixels();
  const cv::Mat3b& original = picture_.original_;
  const bool fits = std::max(original.cols, original.rows) <= extractor_.input_side;
  return fits ? original : ScaleToSide(original, extractor_.input_side);
}

Canvas& ExtractorInput::Working() {
  if (!picture_.canvas_) picture_.canvas_ = std::make_shared<Canvas>(picture_.ThumbnailPixels());
  return *picture_.canvas_;
}

const FeatureSet& ExtractorInput::Dependency(std::string_view key) {
  CV_Assert(std::ranges::count(extractor_.depends_on, key) == 1);
  return picture_.features_.at(FindFamily(key).value());
}

}  // namespace akin
