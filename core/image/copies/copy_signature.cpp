#include "core/image/copies/copy_signature.h"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cstring>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/base/vectorise.h"
#include "core/image/copies/scale_space.h"

namespace akin {
namespace {

constexpr std::size_t kMostKeypoints = 160;
constexpr int kPatchSide = ScaleSpace::kLargePatch;
constexpr float kPatchRadius = 5;  // In sigmas.
constexpr float kLeastMargin = 3;  // In sigmas, from the picture's edge.
constexpr int kFrequencies = 12;
constexpr int kProbedBits = 20;
constexpr int kUnsureBits = 4;
constexpr int kSpreadCell = 48;  // Pixels.

using Patch = Eigen::Matrix<float, kPatchSide, kPatchSide, Eigen::RowMajor>;
using Spectrum = Eigen::Matrix<float, kFrequencies, kPatchSide, Eigen::RowMajor>;

struct Frequency {
  int down;
  int across;
};

// Low frequencies first. The three lowest and (1, 1) are spent on the patch's angle and mirroring.
// Those that are even both ways come later, since the blob in the middle decides much of them.
std::vector<Frequency> DescribedFrequencies() {
  std::vector<Frequency> all;
  for (int down = 0; down < kFrequencies; ++down) {
    for (int across = 0; across < kFrequencies; ++across) {
      if (down > 1 || across > 1) all.push_back({down, across});
    }
  }
  std::ranges::stable_sort(all, {}, [](Frequency f) {
    return std::hypot(f.down, f.across) + (f.down % 2 == 0 && f.across % 2 == 0 ? 2.5 : 0);
  });
  all.resize(64);
  return all;
}

AKIN_VECTORISED Spectrum Times(const Spectrum& left, const float* patch) {
  Spectrum product;
  for (int row = 0; row < kFrequencies; ++row) {
    std::array<float, kPatchSide> sum{};
    for (int k = 0; k < kPatchSide; ++k) {
#pragma omp simd
      for (int i = 0; i < kPatchSide; ++i) sum[i] += left(row, k) * patch[k * kPatchSide + i];
    }
    std::ranges::copy(sum, &product(row, 0));
  }
  return product;
}

Spectrum Dct(const cv::Mat1f& patch) {
  static const Patch kCosines = Patch::NullaryExpr([](Eigen::Index at, Eigen::Index frequency) {
    return static_cast<float>(std::cos(std::numbers::pi * frequency * (at + 0.5) / kPatchSide));
  });
  static const Spectrum kBasis = kCosines.transpose().topRows<kFrequencies>();
  return Times(Times(kBasis, patch[0]), kCosines.data());
}

// Mirroring a patch top to bottom negates the coefficients of odd vertical frequency.
Keypoint DescribeSpectrum(const Spectrum& spectrum, bool mirrored) {
  static const std::vector<Frequency> kDescribed = DescribedFrequencies();
  Keypoint keypoint{.mirrored = mirrored};
  std::array<float, kProbedBits> margins;
  for (int bit = 0; bit < 64; ++bit) {
    const auto [down, across] = kDescribed[bit];
    const float value = spectrum(down, across) * (mirrored && down % 2 == 1 ? -1.0F : 1.0F);
    keypoint.descriptor |= std::uint64_t{value > 0} << bit;
    if (bit < kProbedBits) margins[bit] = std::abs(value);
  }
  for (int i = 0; i < kUnsureBits; ++i) {
    const auto least = std::ranges::min_element(margins) - margins.begin();
    keypoint.unsure |= 1U << least;
    margins[least] = HUGE_VALF;
  }
  return keypoint;
}

// The direction of the patch's centroid of intensity, under a round window.
float AngleOfBlob(const ScaleSpace& space, const Blob& blob) {
  constexpr int kSide = ScaleSpace::kSmallPatch;
  using Square = Eigen::Matrix<float, kSide, kSide, Eigen::RowMajor>;
  static const Square kMoment = Square::NullaryExpr([](Eigen::Index row, Eigen::Index column) {
    const float x = static_cast<float>(column) - 3.5F;
    const float y = static_cast<float>(row) - 3.5F;
    return x * std::max(0.0F, 1 - (x * x + y * y) / 18);
  });
  Square values;
  cv::Mat1f patch(kSide, kSide, values.data());
  space.Sample(blob.centre, {2 * kPatchRadius * blob.sigma / kSide, 0}, patch);
  return std::atan2(values.cwiseProduct(kMoment.transpose()).sum(),
                    values.cwiseProduct(kMoment).sum());
}

Keypoint DescribeBlob(const ScaleSpace& space, const Blob& blob, cv::Mat1f& patch) {
  const float angle = AngleOfBlob(space, blob);
  const float spacing = 2 * kPatchRadius * blob.sigma / kPatchSide;
  space.Sample(blob.centre, cv::Point2f(std::cos(angle), std::sin(angle)) * spacing, patch);
  const Spectrum spectrum = Dct(patch);
  Keypoint keypoint = DescribeSpectrum(spectrum, spectrum(1, 1) < 0);
  keypoint.x = cv::saturate_cast<std::uint8_t>(blob.centre.x);
  keypoint.y = cv::saturate_cast<std::uint8_t>(blob.centre.y);
  keypoint.scale = cv::saturate_cast<std::uint8_t>(32 * std::log2(blob.sigma));
  keypoint.angle = static_cast<std::uint8_t>(cvRound(angle * 128 / std::numbers::pi));
  return keypoint;
}

// Prefers large blobs, which survive shrinking, and spreads them out, so that any crop has some.
std::vector<Blob> ChooseBlobs(std::vector<Blob> blobs, cv::Size size) {
  std::erase_if(blobs, [&](const Blob& blob) {
    const auto [x, y] = blob.centre;
    return std::min({x, y, size.width - 1 - x, size.height - 1 - y}) < kLeastMargin * blob.sigma;
  });
  for (Blob& blob : blobs) blob.contrast *= blob.sigma;
  std::ranges::sort(blobs, std::greater(), &Blob::contrast);
  cv::Mat1i in_cell(size.height / kSpreadCell + 1, size.width / kSpreadCell + 1, 0);
  for (Blob& blob : blobs) {
    blob.contrast /= ++in_cell(static_cast<int>(blob.centre.y) / kSpreadCell,
                               static_cast<int>(blob.centre.x) / kSpreadCell);
  }
  const auto end = blobs.begin() + std::min(blobs.size(), kMostKeypoints);
  std::ranges::nth_element(blobs, end, std::greater(), &Blob::contrast);
  blobs.erase(end, blobs.end());
  return blobs;
}

struct PackedHeader {
  std::int32_t width;
  std::int32_t height;
  Keypoint whole;
};
static_assert(sizeof(Keypoint) == 16 && sizeof(PackedHeader) == 24);

}  // namespace

CopySignature ComputeCopySignature(const cv::Mat3b& thumbnail) {
  cv::Mat1b grey;
  cv::cvtColor(thumbnail, grey, cv::COLOR_RGB2GRAY);
  CopySignature signature{.size = grey.size()};

  cv::Mat1f patch;
  cv::Mat1b small;
  cv::resize(grey, small, {kPatchSide, kPatchSide}, 0, 0, cv::INTER_AREA);
  small.convertTo(patch, CV_32F);
  signature.whole = DescribeSpectrum(Dct(patch), /*mirrored=*/false);

  const ScaleSpace space(grey);
  for (const Blob& blob : ChooseBlobs(space.FindBlobs(), grey.size())) {
    signature.keypoints.push_back(DescribeBlob(space, blob, patch));
  }
  return signature;
}

Bytes PackCopySignature(const CopySignature& signature) {
  const PackedHeader header{signature.size.width, signature.size.height, signature.whole};
  const auto keypoints = std::as_bytes(std::span(signature.keypoints));
  Bytes bytes(sizeof header + keypoints.size());
  std::memcpy(bytes.data(), &header, sizeof header);
  std::ranges::copy(keypoints, std::as_writable_bytes(std::span(bytes)).begin() + sizeof header);
  return bytes;
}

CopySignature UnpackCopySignature(std::span<const std::uint8_t> bytes) {
  PackedHeader header{};
  if (bytes.size() < sizeof header || (bytes.size() - sizeof header) % sizeof(Keypoint) != 0) {
    throw Error("A picture's keypoints are damaged.");
  }
  std::memcpy(&header, bytes.data(), sizeof header);
  std::vector<Keypoint> keypoints((bytes.size() - sizeof header) / sizeof(Keypoint));
  std::ranges::copy(std::as_bytes(bytes.subspan(sizeof header)),
                    std::as_writable_bytes(std::span(keypoints)).begin());
  return {{header.width, header.height}, header.whole, std::move(keypoints)};
}

float Sharpness(const cv::Mat3b& picture) {
  cv::Mat1b grey;
  cv::cvtColor(picture, grey, cv::COLOR_RGB2GRAY);
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(grey, mean, deviation);
  const cv::Rect inner(0, 0, grey.cols - 1, grey.rows - 1);
  if (inner.empty() || deviation[0] == 0) return 0;
  const double energy = cv::norm(grey(inner), grey(inner + cv::Point(1, 0)), cv::NORM_L2SQR) +
                        cv::norm(grey(inner), grey(inner + cv::Point(0, 1)), cv::NORM_L2SQR);
  return static_cast<float>(100 * std::sqrt(energy / inner.area()) / deviation[0]);
}

}  // namespace akin
