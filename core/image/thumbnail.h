#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <span>

#include "core/base/types.h"

namespace akin {

inline constexpr int kThumbnailSide = 256;

class BadThumbnail : public Error {
 public:
  using Error::Error;
};

// Pixels are upright sRGB, in the order red, green, blue, throughout Akin.
// Larger pictures are first shrunk to fit kThumbnailSide.
Bytes EncodeThumbnail(const cv::Mat3b& pixels);
Bytes EncodeJpeg(const cv::Mat3b& pixels, int quality);
cv::Mat3b DecodeThumbnail(std::span<const std::uint8_t> jpeg);  // Throws BadThumbnail.

// Scales up or down, keeping the shape, until the longer side has this length.
cv::Mat3b ScaleToSide(const cv::Mat3b& pixels, int side);

}  // namespace akin
