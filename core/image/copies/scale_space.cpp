#include "core/image/copies/scale_space.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <string>

#include "core/base/vectorise.h"
#include "core/image/copies/sampling.h"

namespace akin {
namespace {

constexpr int kLevelsPerOctave = 3;
constexpr float kFirstSigma = 1.3F;
constexpr float kSigmaOfPixels = 0.5F;
constexpr float kLeastBlobContrast = 0.7F;
constexpr int kLeastOctaveSide = 12;

float SigmaOfLevel(float level) { return kFirstSigma * std::exp2(level / kLevelsPerOctave); }

cv::Mat1f BlurFurther(const cv::Mat1f& picture, float from_sigma, float to_sigma) {
  const double sigma = std::sqrt(to_sigma * to_sigma - from_sigma * from_sigma);
  const int side = 2 * cvCeil(2.5 * sigma) + 1;
  cv::Mat1f blurred;
  cv::GaussianBlur(picture, blurred, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
  return blurred;
}

cv::Mat1f EveryOtherPixel(const cv::Mat1f& picture) {
  cv::Mat1f half((picture.rows + 1) / 2, (picture.cols + 1) / 2);
  for (int y = 0; y < half.rows; ++y) {
    for (int x = 0; x < half.cols; ++x) half(y, x) = picture(2 * y, 2 * x);
  }
  return half;
}

// sigma^4 (Lxx Lyy - Lxy^2). The outermost pixels are left unset.
AKIN_VECTORISED cv::Mat1f HessianDeterminant(const cv::Mat1f& level, float sigma) {
  cv::Mat1f response(level.size());
  const float norm = sigma * sigma * sigma * sigma;
  const int last = level.cols - 1;
  for (int y = 1; y + 1 < level.rows; ++y) {
    const float* above = level[y - 1];
    const float* row = level[y];
    const float* below = level[y + 1];
    float* out = response[y];
#pragma omp simd
    for (int x = 1; x < last; ++x) {
      const float xx = row[x - 1] + row[x + 1] - 2 * row[x];
      const float yy = above[x] + below[x] - 2 * row[x];
      const float xy = (above[x - 1] - above[x + 1] - below[x - 1] + below[x + 1]) / 4;
      out[x] = norm * (xx * yy - xy * xy);
    }
  }
  return response;
}

// Flags the places in row y that exceed their six nearest neighbours in space and scale.
AKIN_VECTORISED void FlagPeaks(const cv::Mat1f* levels, int y, char* flags) {
  const float* row = levels[1][y];
  const float* above = levels[1][y - 1];
  const float* below = levels[1][y + 1];
  const float* finer = levels[0][y];
  const float* coarser = levels[2][y];
  const int last = levels[1].cols - 2;
#pragma omp simd
  for (int x = 2; x < last; ++x) {
    const float v = row[x];
    flags[x] = (v > kLeastBlobContrast * kLeastBlobContrast) & (v > row[x - 1]) &
               (v >= row[x + 1]) & (v > above[x]) & (v >= below[x]) & (v > finer[x]) &
               (v >= coarser[x]);
  }
}

bool ExceedsDiagonals(const cv::Mat1f& level, int x, int y) {
  return level(y, x) >= std::max({level(y - 1, x - 1), level(y - 1, x + 1), level(y + 1, x - 1),
                                  level(y + 1, x + 1)});
}

// Where the parabola through three values peaks, relative to the middle one.
float PeakOffset(float before, float peak, float after) {
  return (after - before) / (2 * (2 * peak - before - after));
}

AKIN_VECTORISED void SampleLevel(const cv::Mat1f& level, cv::Point2f corner, cv::Point2f step,
                                 cv::Mat1f& patch) {
  const cv::Point2f down(-step.y, step.x);
  if (patch.cols == ScaleSpace::kSmallPatch) {
    return SampleSquare<ScaleSpace::kSmallPatch>(level, corner, step, down, patch[0]);
  }
  CV_Assert(patch.cols == ScaleSpace::kLargePatch);
  SampleSquare<ScaleSpace::kLargePatch>(level, corner, step, down, patch[0]);
}

}  // namespace

ScaleSpace::ScaleSpace(const cv::Mat1b& grey) {
  grey.convertTo(unblurred_, CV_32F);
  cv::Mat1f first = BlurFurther(unblurred_, kSigmaOfPixels, kFirstSigma);
  while (std::min(first.rows, first.cols) >= kLeastOctaveSide) {
    std::vector<cv::Mat1f>& levels = octaves_.emplace_back(1, first);
    for (int i = 1; i < kLevelsPerOctave + 2; ++i) {
      levels.push_back(BlurFurther(levels.back(), SigmaOfLevel(i - 1), SigmaOfLevel(i)));
    }
    first = EveryOtherPixel(levels[kLevelsPerOctave]);
  }
}

std::vector<Blob> ScaleSpace::FindBlobs() const {
  std::vector<Blob> blobs;
  float pixel = 1;
  for (const std::vector<cv::Mat1f>& levels : octaves_) {
    std::vector<cv::Mat1f> responses;
    responses.reserve(levels.size());
    for (const cv::Mat1f& level : levels) {
      responses.push_back(HessianDeterminant(level, SigmaOfLevel(responses.size())));
    }
    std::string flags(levels[0].cols, '\0');
    for (int i = 1; i <= kLevelsPerOctave; ++i) {
      const cv::Mat1f& r = responses[i];
      for (int y = 2; y + 2 < r.rows; ++y) {
        FlagPeaks(&responses[i - 1], y, flags.data());
        const std::string_view row(flags);
        for (int x = 0; (x = static_cast<int>(row.find('\1', x + 1))) > 0;) {
          if (!ExceedsDiagonals(r, x, y)) continue;
          const float peak = r(y, x);
          const cv::Point2f centre(x + PeakOffset(r(y, x - 1), peak, r(y, x + 1)),
                                   y + PeakOffset(r(y - 1, x), peak, r(y + 1, x)));
          const float level = i + PeakOffset(responses[i - 1](y, x), peak, responses[i + 1](y, x));
          blobs.push_back({centre * pixel, SigmaOfLevel(level) * pixel, std::sqrt(peak)});
        }
      }
    }
    pixel *= 2;
  }
  return blobs;
}

void ScaleSpace::Sample(cv::Point2f centre, cv::Point2f step, cv::Mat1f& patch) const {
  const float sigma = 0.7F * std::sqrt(step.dot(step));
  const int level = std::min(cvRound(kLevelsPerOctave * std::log2(sigma / kFirstSigma)),
                             static_cast<int>(octaves_.size()) * kLevelsPerOctave - 1);
  const int octave = std::max(level, 0) / kLevelsPerOctave;
  const cv::Mat1f& source =
      level < -1 ? unblurred_ : octaves_[octave][std::max(level, 0) % kLevelsPerOctave];
  const cv::Point2f corner =
      centre - cv::Point2f(step.x - step.y, step.y + step.x) * ((patch.cols - 1) / 2.0F);
  SampleLevel(source, corner / (1 << octave), step / (1 << octave), patch);
}

}  // namespace akin
