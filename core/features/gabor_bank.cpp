#include "core/features/gabor_bank.h"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/base/vectorise.h"
#include "core/image/segmentation/luv.h"
#include "core/image/segmentation/working_size.h"

namespace akin {
namespace {

// One small filter serves every scale, on a pyramid.
constexpr int kRadius = 4;
constexpr float kSigma = 2;
constexpr float kFrequency = 2 * std::numbers::pi_v<float> / 4;

// Half of a Gaussian times a wave. The cosine part is even and the sine part odd.
struct Taps {
  std::array<float, kRadius + 1> cosine{};
  std::array<float, kRadius + 1> sine{};
};

Taps MakeTaps(float frequency) {
  Taps taps;
  for (int i = 0; i <= kRadius; ++i) {
    const float bell = std::exp(-0.5F * i * i / (kSigma * kSigma)) / (2.5F * kSigma);
    taps.cosine[i] = bell * std::cos(frequency * i);
    taps.sine[i] = bell * std::sin(frequency * i);
  }
  return taps;
}

inline float Even(const float* centre, int step, const Taps& taps) {
  float sum = taps.cosine[0] * centre[0];
  for (int i = 1; i <= kRadius; ++i) sum += taps.cosine[i] * (centre[i * step] + centre[-i * step]);
  return sum;
}

inline float Odd(const float* centre, int step, const Taps& taps) {
  float sum = 0;
  for (int i = 1; i <= kRadius; ++i) sum += taps.sine[i] * (centre[i * step] - centre[-i * step]);
  return sum;
}

// The filter is separable, and a direction and its mirror image share all four real products.
// Energy changes slowly, so every second row is enough.
AKIN_VECTORISED void FilterPair(const cv::Mat1f& padded, const Taps across, const Taps down,
                                cv::Mat1f& energy, cv::Mat1f& mirrored) {
  const int stride = padded.cols;
  const int width = energy.cols;
  std::array<float, kWorkingSide + 2 * kRadius> even;
  std::array<float, kWorkingSide + 2 * kRadius> odd;
  for (int y = 0; y < energy.rows; ++y) {
    const float* row = padded[2 * y + kRadius];
#pragma omp simd
    for (int x = 0; x < stride; ++x) {
      even[x] = Even(row + x, stride, down);
      odd[x] = Odd(row + x, stride, down);
    }
    float* first = energy[y];
    float* second = mirrored[y];
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      const float cc = Even(&even[x + kRadius], 1, across);
      const float sc = Odd(&even[x + kRadius], 1, across);
      const float cs = Even(&odd[x + kRadius], 1, across);
      const float ss = Odd(&odd[x + kRadius], 1, across);
      first[x] = std::sqrt((cc - ss) * (cc - ss) + (sc + cs) * (sc + cs));
      second[x] = std::sqrt((cc + ss) * (cc + ss) + (sc - cs) * (sc - cs));
    }
  }
}

}  // namespace

GaborEnergies FilterWithGaborBank(const cv::Mat1f& plane) {
  CV_Assert(plane.cols <= kWorkingSide);
  GaborEnergies energies;
  cv::Mat1f level = plane;
  for (int scale = 0; scale < kGaborScales; ++scale) {
    // Without the local mean, a flat area gives no response.
    cv::Mat1f blurred;
    cv::GaussianBlur(level, blurred, {5, 5}, 0);
    const cv::Mat1f padded = Pad(level - blurred, kRadius);
    cv::Mat1f* maps = &energies[scale * kGaborDirections];
    for (int i = 0; i < kGaborDirections; ++i) maps[i].create(level.rows / 2, level.cols);
    for (int i = 0; i <= kGaborDirections / 2; ++i) {
      const float angle = std::numbers::pi_v<float> * i / kGaborDirections;
      FilterPair(padded, MakeTaps(kFrequency * std::cos(angle)),
                 MakeTaps(kFrequency * std::sin(angle)), maps[i],
                 maps[(kGaborDirections - i) % kGaborDirections]);
    }
    level = Halve(blurred);
  }
  return energies;
}

}  // namespace akin
