#pragma once

#include <map>
#include <memory>

#include "core/features/extractor.h"

namespace akin {

// One picture's pixels and what the extractors have found in them. They share one decoding, and
// each runs at most once. Use it from one thread at a time.
class Description {
 public:
  // Without the `original`'s pixels, the extractors that need them cannot run.
  explicit Description(Bytes thumbnail, cv::Mat3b original = {});

  // Takes these pixels in place of a thumbnail's, and has no Thumbnail().
  static Description OfPixels(cv::Mat3b pixels);

  const Bytes& Thumbnail() const { return thumbnail_; }
  // Gives it values that were stored.
  void Add(FamilyIndex family, FeatureSet features) { features_[family] = std::move(features); }
  // Runs the extractor, and those that it depends on, where their values are missing. Null if one
  // of them cannot run.
  const FeatureSet* Features(FamilyIndex family);

 private:
  friend class ExtractorInput;

  const cv::Mat3b& ThumbnailPixels();

  Bytes thumbnail_;
  cv::Mat3b original_;
  cv::Mat3b thumbnail_pixels_;
  std::shared_ptr<Canvas> canvas_;
  std::map<FamilyIndex, FeatureSet> features_;
};

// What one extractor may see of a picture.
class ExtractorInput {
 public:
  ExtractorInput(Description& picture, const Extractor& extractor)
      : picture_(picture), extractor_(extractor) {}

  // Upright sRGB: the thumbnail, or the original shrunk to a larger Extractor::input_side.
  cv::Mat3b Pixels();
  // The thumbnail at the working size, with the intermediate images that families share.
  Canvas& Working();
  // One of Extractor::depends_on.
  const FeatureSet& Dependency(std::string_view key);

 private:
  Description& picture_;
  const Extractor& extractor_;
};

}  // namespace akin
