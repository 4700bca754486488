#pragma once

#include <cstddef>
#include <span>

// The values of the `learned` family: one vector for the whole picture, then a shorter one for each
// region. Each has unit length. docs/model.md gives the formulas.
namespace akin {

// The family's version. Raise it when the weights, the input or the pooling change; every picture
// is then embedded again.
inline constexpr int kLearnedVersion = 1;

inline constexpr std::size_t kLearnedSize = 384;
inline constexpr std::size_t kLearnedRegionSize = 128;

// Empty if the values are.
inline std::span<const float> LearnedWhole(std::span<const float> values) {
  return values.first(values.empty() ? 0 : kLearnedSize);
}

// One row of kLearnedRegionSize for each of Description::regions. Empty if the values are.
inline std::span<const float> LearnedRegions(std::span<const float> values) {
  return values.subspan(LearnedWhole(values).size());
}

}  // namespace akin
