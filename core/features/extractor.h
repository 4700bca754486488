#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/features/feature_set.h"
#include "core/image/thumbnail.h"
#include "core/ml/codebook/fuzzy_codebook.h"

namespace akin {

class Canvas;
class ExtractorInput;

// How the window groups the families.
enum class FeatureGroup { kSubject, kColour, kLight, kTexture, kComposition };

enum class Schedule {
  kAtImport,  // Quick: runs while the file is read, and is stored.
  kDeferred,  // Slow: runs once the pictures can be searched without it, and is stored.
  kOnDemand,  // Cheaper to compute than to store: runs whenever its values are needed.
};

// What the index learns from the local vectors of a collection.
enum class LocalEncoding {
  kNone,
  kProjection,     // Each is reduced and gets a codeword, so that a search can go by any place.
  kFuzzyCodebook,  // The same, and their memberships in the codewords become the global vector.
  kFisherVector,   // They are not kept; their Fisher vector becomes the global vector.
};

// How an extractor's values become its part of a picture's signature.
struct SignatureOptions {
  int size = 0;  // The global vector is reduced to this many values. 0: it is not searched.
  LocalEncoding local = LocalEncoding::kNone;
  int local_size = 0;               // Each local vector is reduced to this many values.
  std::vector<ColumnBlock> blocks;  // For kFuzzyCodebook, if columns differ in their units.
  // So many places follow JSEG's regions. The last of them is the whole picture.
  int extra_places = 0;
  float place_weight = 1;  // How far its places are trusted, beside those of other models.
  // The names of the global values, if each means something alone. They are then standardised and
  // not reduced, and are original axes of boosting.
  std::span<const std::string_view> measures;
};

// A feature family or a pretrained model. Euclidean distance between its vectors means difference.
// docs/architecture.md shows how to add one.
struct Extractor {
  std::string_view key;      // In the store, options and JSON.
  std::string_view label;    // A plain name for the window.
  std::string_view tooltip;  // One plain sentence.
  FeatureGroup group = FeatureGroup::kSubject;
  int version = 1;  // Raise it when the values change; they are then computed again.
  // The longer side of the pixels that it needs. Up to kThumbnailSide it gets the stored thumbnail,
  // and so runs while the originals are offline.
  int input_side = kThumbnailSide;
  std::vector<std::string_view> depends_on;  // Keys. A change to one makes its values stale too.
  Schedule schedule = Schedule::kAtImport;
  SignatureOptions signature;
  std::function<FeatureSet(ExtractorInput&)> extract;  // Thread-safe.

  // The rest is for pretrained models.
  std::string_view model_title;
  std::function<bool()> is_available;
  // A unit vector in the space of the global vectors, if the model reads words.
  std::function<RowVector(std::string_view)> embed_text;
  RowVector text_centre;  // What the vectors of all words share, and tells no picture from another.

  bool IsAvailable() const { return !is_available || is_available(); }
  bool IsPretrained() const { return !model_title.empty(); }
  bool IsSearched() const { return signature.size > 0; }
  bool IsStored() const { return schedule != Schedule::kOnDemand; }
  bool NeedsOriginal() const { return input_side > kThumbnailSide; }
};

// A constant of this type registers an extractor, in place of any with the same key.
struct ExtractorRegistration {
  explicit ExtractorRegistration(Extractor (*make)()) noexcept;
};
// The same, for tests. Nothing may be reading the registry meanwhile.
void RegisterExtractor(Extractor extractor);

// By key. A FamilyIndex is a position in it.
std::span<const Extractor> Extractors();
std::optional<FamilyIndex> FindFamily(std::string_view key);

// By FamilyIndex.
using FamilySet = std::bitset<64>;

FamilySet FamiliesWhere(const std::function<bool(const Extractor&)>& holds);
std::vector<FamilyIndex> MembersOf(FamilySet families);

// Names the extractor's version and those of all that it depends on, as in "regions:1(jseg:1)".
std::string RecipeOf(FamilyIndex family);

// For a family that gives one vector from the picture at the working size.
std::function<FeatureSet(ExtractorInput&)> FromCanvas(
    std::function<std::vector<float>(Canvas&)> describe);

}  // namespace akin
