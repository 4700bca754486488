#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "core/base/types.h"

namespace akin {

// A blob of the thumbnail, described so that turning, mirroring, scaling and grading change little.
struct Keypoint {
  // The signs of the patch's DCT coefficients, the most stable in the lowest bits.
  std::uint64_t descriptor = 0;
  std::uint32_t unsure : 31 = 0;   // Which of the lowest bits would change first.
  std::uint32_t mirrored : 1 = 0;  // The patch was mirrored before it was described.
  std::uint8_t x = 0;
  std::uint8_t y = 0;
  std::uint8_t scale = 0;  // 32 log2(sigma).
  std::uint8_t angle = 0;  // In 256ths of a turn.

  bool operator==(const Keypoint&) const = default;
};

// What is stored of a picture to find its copies and edits, and to align them: at most 2.6 KB.
struct CopySignature {
  cv::Size size;   // The thumbnail's.
  Keypoint whole;  // Describes the whole frame, for pictures with few blobs.
  std::vector<Keypoint> keypoints;
};

CopySignature ComputeCopySignature(const cv::Mat3b& thumbnail);

Bytes PackCopySignature(const CopySignature& signature);
CopySignature UnpackCopySignature(std::span<const std::uint8_t> bytes);  // Throws if cut short.

// 100 times the root mean square step between neighbouring pixels, over the standard deviation. It
// falls with blur and ignores exposure. It compares pictures of one scene at one size, no others.
float Sharpness(const cv::Mat3b& picture);

}  // namespace akin
