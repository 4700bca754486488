#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/features/families.h"

// The values of the families of Source::kLearned. Each starts with a vector for the whole picture;
// in the `learned` family a shorter one for each region follows. All have unit length.
// docs/model.md gives the formulas.
namespace akin {

// The families' versions. Raise one when the weights, the input or the pooling change; every
// picture is then embedded again.
inline constexpr int kLearnedVersion = 1;
inline constexpr int kWordsVersion = 1;

inline constexpr std::size_t kSubjectSize = 384;
inline constexpr std::size_t kLearnedRegionSize = 128;
inline constexpr std::size_t kWordsSize = 768;

FamilyIndex LearnedFamily();  // Of the subject model.
FamilyIndex WordsFamily();
std::vector<FamilyIndex> LearnedFamilies();  // Both.

// Of the vector for the whole picture.
inline std::size_t LearnedSize(FamilyIndex family) {
  return family == WordsFamily() ? kWordsSize : kSubjectSize;
}

// Empty if the values are.
inline std::span<const float> LearnedWhole(FamilyIndex family, std::span<const float> values) {
  return values.first(values.empty() ? 0 : LearnedSize(family));
}

// Of LearnedFamily(): one row of kLearnedRegionSize for each of Description::regions. Empty if the
// values are.
inline std::span<const float> LearnedRegions(std::span<const float> values) {
  return values.subspan(values.empty() ? 0 : kSubjectSize);
}

}  // namespace akin
