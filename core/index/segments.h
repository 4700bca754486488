#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/index/encoder.h"
#include "core/ml/selection/recommendation.h"
#include "core/store/collection.h"
#include "core/store/query.h"

namespace akin {

// The index has one segment a family: an encoder, and the signatures that it made. A picture that a
// segment lacks is searched by the others. Searches use the published segment while the next one is
// being filled.
struct IndexSegment {
  std::int64_t id = 0;
  FamilyIndex family = 0;
  std::string recipe;                // Of the features that it was trained on.
  std::int64_t trained_at = 0;       // The collection's revision then.
  bool provisional = false;          // Trained in haste; the end of an update replaces it.
  std::vector<std::int64_t> sample;  // The fingerprints that it stands for, rising.

  // An outdated segment is still searched, but nothing can be added to it.
  bool IsCurrent() const { return recipe == RecipeOf(family); }
};

using Segments = std::map<FamilyIndex, IndexSegment>;

enum class Publication { kFilling, kPublished };

// Without those of extractors that this program lacks.
Segments LoadSegments(const Collection& collection, Publication publication);
Encoder LoadEncoder(const Collection& collection, const IndexSegment& segment);

// Replaces any segment of its family that is still being filled, and returns its id.
std::int64_t AddSegment(Collection& collection, const IndexSegment& segment,
                        const Encoder& encoder);

// Searches use these from now on, and all others are dropped. Their signatures reflect `revision`.
void PublishSegments(Collection& collection, const Segments& segments, std::int64_t revision);

// The collection's revision that the published signatures reflect.
std::int64_t IndexRevision(const Collection& collection);

// Of the published segments' families.
Recommendation LoadRecommendation(const Collection& collection);
void SaveRecommendation(Collection& collection, const Recommendation& recommendation);

struct FingerprintedPicture {
  PictureId id = 0;
  std::int64_t fingerprint = 0;

  auto operator<=>(const FingerprintedPicture&) const = default;
};

// The first pictures by fingerprint, which is a random order, that have the family's features; one
// of each set of copies.
std::vector<FingerprintedPicture> SampleOfFamily(const Collection& collection, FamilyIndex family,
                                                 std::size_t count);

// Those changed after `revision` that have the segment's features, but no signature in it.
std::vector<FingerprintedPicture> PicturesToEncode(const Collection& collection,
                                                   const IndexSegment& segment,
                                                   std::int64_t revision);

// Use it inside a WriteTransaction.
class SignatureWriter {
 public:
  explicit SignatureWriter(Collection& collection)
      : add_(collection, "REPLACE INTO signatures VALUES (?, ?, ?)") {}

  void Write(PictureId picture, const IndexSegment& segment, const Bytes& signature) {
    add_.Restart(picture, segment.id, signature).Run();
  }

 private:
  Query add_;
};

}  // namespace akin
