#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/base/types.h"
#include "core/features/extractor.h"
#include "core/image/copies/verdict.h"
#include "core/store/search_request.h"

namespace akin {

// Says that a result is verified to be the same photo as an example.
struct SamePhoto {
  std::filesystem::path example;  // Its file; empty for a pasted picture.
  Differences differences = 0;    // Of the result from the example.
};

struct Hit {
  PictureId picture = 0;
  float score = 0;                   // From 0 to 1; higher is better.
  std::vector<PictureId> stacked;    // Pictures folded under this one, by date and path.
  std::optional<SamePhoto> copy_of;  // In plain searches only, where such hits come first.
  std::optional<Area> box;           // Where its match lies.
};

// Each hit's picture, followed by those stacked under it.
inline std::vector<PictureId> PicturesOf(std::span<const Hit> hits) {
  std::vector<PictureId> pictures;
  for (const Hit& hit : hits) {
    pictures.push_back(hit.picture);
    pictures.insert(pictures.end(), hit.stacked.begin(), hit.stacked.end());
  }
  return pictures;
}

struct FamilyShare {
  FamilyIndex family = 0;
  float share = 0;  // The shares in one list sum to 1.
};

struct RegionOfPicture {
  PictureId picture = 0;
  int region = 0;
};

// An original axis within a selected one. Without a family or a codeword, it is the similarity of
// whole pictures in all families at once.
struct AxisTerm {
  enum class Kind { kWhole, kPlaces, kWords };

  std::optional<int> codeword;  // In the family's codebook, or else in that of the regions.
  std::optional<FamilyIndex> family;
  Kind kind = Kind::kWhole;
  std::string_view measure;  // One of SignatureOptions::measures, in place of the whole family.
  float coefficient = 1;     // Negative where less of it means more relevant.
};

// An axis that boosting selected in this round.
struct SelectedAxis {
  bool combined = false;
  float weight = 0;             // Its share of the boosted score.
  std::vector<AxisTerm> terms;  // The largest few, largest first.
};

struct SearchResult {
  std::vector<Hit> hits;             // Best first, without the query and the marked pictures.
  std::size_t likely_matches = 0;    // The proposed cut-off: how many hits seem to be matches.
  std::vector<FamilyShare> weights;  // Each family's share of the score, largest first.
  std::vector<SelectedAxis> axes;    // In the order of selection.
  std::size_t searched = 0;  // Pictures looked at: for words, those that their model has read.
};

// Why one picture got its score.
struct Explanation {
  std::vector<FamilyShare> families;  // What spoke for the picture, largest first.
  std::vector<float> regions;         // How much each of its regions counted, from 0 to 1.
  Example most_similar;               // Among the query and the pictures marked relevant.
};

}  // namespace akin
