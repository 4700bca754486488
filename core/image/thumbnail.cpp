#include "core/image/thumbnail.h"

#include <fmt/core.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>
#include <opencv2/imgproc.hpp>

namespace akin {
namespace {

constexpr int kQuality = 88;

using Codec = std::unique_ptr<void, decltype(&tjDestroy)>;

void Check(int status, const Codec& codec) {
  if (status != 0)
    throw BadThumbnail(fmt::format("Bad thumbnail: {}.", tjGetErrorStr2(codec.get())));
}

}  // namespace

Bytes EncodeThumbnail(const cv::Mat3b& pixels) {
  const bool large = std::max(pixels.cols, pixels.rows) > kThumbnailSide;
  return EncodeJpeg(large ? ScaleToSide(pixels, kThumbnailSide) : pixels, kQuality);
}

Bytes EncodeJpeg(const cv::Mat3b& pixels, int quality) {
  const Codec codec(tjInitCompress(), tjDestroy);
  unsigned long size = tjBufSize(pixels.cols, pixels.rows, TJSAMP_420);
  Bytes buffer(size);
  unsigned char* start = buffer.data();
  Check(tjCompress2(codec.get(), pixels.data, pixels.cols, static_cast<int>(pixels.step),
                    pixels.rows, TJPF_RGB, &start, &size, TJSAMP_420, quality, TJFLAG_NOREALLOC),
        codec);
  return {start, start + size};
}

cv::Mat3b DecodeThumbnail(std::span<const std::uint8_t> jpeg) {
  const Codec codec(tjInitDecompress(), tjDestroy);
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int colour_space = 0;
  Check(tjDecompressHeader3(codec.get(), jpeg.data(), jpeg.size(), &width, &height, &subsampling,
                            &colour_space),
        codec);
  if (std::max(width, height) > kThumbnailSide) {
    throw BadThumbnail(fmt::format("Bad thumbnail: {}x{} pixels is too large.", width, height));
  }
  cv::Mat3b pixels(height, width);
  Check(tjDecompress2(codec.get(), jpeg.data(), jpeg.size(), pixels.data, width, 0, height,
                      TJPF_RGB, 0),
        codec);
  return pixels;
}

cv::Mat3b ScaleToSide(const cv::Mat3b& pixels, int side) {
  const double scale = static_cast<double>(side) / std::max(pixels.cols, pixels.rows);
  const cv::Size size(std::max(1, cvRound(pixels.cols * scale)),
                      std::max(1, cvRound(pixels.rows * scale)));
  cv::Mat3b scaled;
  cv::resize(pixels, scaled, size, 0, 0, scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
  return scaled;
}

}  // namespace akin
