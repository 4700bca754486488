#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "core/image/copies/alignment.h"

namespace akin {

// Collections store these numbers.
enum class Likeness : std::uint8_t {
  kDifferent = 0,
  kBurst = 1,  // Another frame of the same moment.
  kEdit = 2,   // Cropped, turned, graded or framed.
  kCopy = 3,   // The same picture, saved again, at any size.
};

// How a picture differs from another of the same photo. Collections store these bits.
enum Difference : std::uint16_t {
  // Opposites, two by two.
  kCropped = 1 << 0,
  kUncropped = 1 << 1,
  kSmaller = 1 << 2,
  kLarger = 1 << 3,
  kMarked = 1 << 4,  // It has a watermark or words on it.
  kUnmarked = 1 << 5,
  kFramed = 1 << 6,  // It has a border, a caption or a screen around it.
  kUnframed = 1 << 7,
  kGrey = 1 << 8,
  kColoured = 1 << 9,
  // These hold both ways.
  kTurned = 1 << 10,
  kMirrored = 1 << 11,
  kRecoloured = 1 << 12,
  kStretched = 1 << 13,
};
using Differences = std::uint16_t;

// Words for the user, such as "cropped" and "mirrored".
std::vector<std::string_view> NamesOf(Differences differences);

// How the other picture differs from this one.
Differences Reversed(Differences differences);

struct Verdict {
  Likeness likeness = Likeness::kDifferent;
  Differences differences = 0;  // Of the second picture from the first.

  bool operator==(const Verdict&) const = default;
};

inline constexpr std::chrono::seconds kLongestBurstGap{2};
inline constexpr int kVerifyingSide = 1600;  // Shows one changed digit on a page.

struct ComparedPicture {
  cv::Mat3b thumbnail;
  cv::Size size;                                    // The original's.
  std::optional<std::chrono::local_seconds> taken;  // By the camera's clock.
  // The original, shrunk to fit kVerifyingSide, or nothing if it cannot be read now.
  std::function<cv::Mat3b()> read_original;
};

// Compares two pictures place by place; `map` is from Align(). Thumbnails settle most pairs of
// photos. Pages, screens and other flat pictures need their originals: without them there is no
// verdict yet. When in doubt, the two are different. docs/duplicates.md gives the rules.
std::optional<Verdict> Verify(const ComparedPicture& first, const ComparedPicture& second,
                              const PixelMap& map);

}  // namespace akin
