#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/features/description.h"
#include "core/store/collection.h"
#include "core/store/query.h"

namespace akin {

// Thumbnails, and features by picture, extractor and recipe. Values of an outdated recipe count as
// missing.

// Empty if the picture is not in the collection.
Bytes LoadThumbnail(const Collection& collection, PictureId id);

// With the stored values of these families and of all that they depend on; it computes the others
// when asked. Throws Error if the picture is not in the collection.
Description LoadDescription(const Collection& collection, PictureId id, FamilySet families,
                            cv::Mat3b original = {});

// Only what is stored, and so quick.
std::optional<FeatureSet> LoadFeatures(const Collection& collection, PictureId id,
                                       FamilyIndex family);

// JSEG's regions of a picture of the collection. Throws Error if it is not there.
FeatureSet LoadRegions(const Collection& collection, PictureId id);

// The stored form of RecipeOf.
std::int64_t HashRecipe(std::string_view recipe);

struct PackedFeatures {
  std::string_view extractor;
  std::int64_t recipe = 0;
  Bytes data;
};

// Runs these families' extractors, but for those that cannot run.
std::vector<PackedFeatures> ExtractPacked(Description& picture, FamilySet families);

// Those of a picture with this fingerprint, and so with the same thumbnail. Nothing unless that
// covers every family and none needs the original.
std::optional<std::vector<PackedFeatures>> LoadFeaturesOfCopy(const Collection& collection,
                                                              std::uint64_t fingerprint,
                                                              FamilySet families);

// Replaces features. Use it inside a WriteTransaction.
class FeatureWriter {
 public:
  explicit FeatureWriter(Collection& collection);

  void Write(PictureId id, std::span<const PackedFeatures> features);

 private:
  Query remove_;
  Query add_;
};

// The same for one picture, whose revision it raises.
void SaveFeatures(Collection& collection, PictureId id, std::span<const PackedFeatures> features);

// The families, among these, that each picture lacks. Pictures that lack none are left out.
// Remembers which families are complete, so that the next call looks only at what has changed.
std::map<PictureId, FamilySet> FindMissingFeatures(Collection& collection, FamilySet families);

}  // namespace akin
