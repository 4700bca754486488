#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace akin {

class Canvas;
struct Patches;

// Where a family's values come from.
enum class Source {
  kPixels,    // `extract`, at indexing. Stored.
  kCodebook,  // The regions' fuzzy memberships, under the collection's codebook.
  kPatches,   // The Fisher vector of `patches`, under the collection's patch vocabulary.
  kLearned,   // A pretrained model, if installed. Stored.
};

// One way to describe a picture as a vector; Euclidean distance means difference.
struct Family {
  std::string_view key;      // In the store, options and JSON.
  std::string_view label;    // A plain name for the window.
  std::string_view tooltip;  // One plain sentence.
  int version = 1;           // Raise it when the values change; they are then computed again.
  int signature_size = 0;    // Values kept for search. 0: only compared in recommendation.
  Source source = Source::kPixels;
  std::vector<float> (*extract)(Canvas&) = nullptr;
  Patches (*patches)(Canvas&) = nullptr;
};

// A position in Families().
using FamilyIndex = std::size_t;

std::span<const Family> Families();
std::optional<FamilyIndex> FindFamily(std::string_view key);

}  // namespace akin
