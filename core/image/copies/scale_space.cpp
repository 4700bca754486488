#include "core/image/copies/scale_space.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/vectorise.h"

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

// sigma^4 (Lxx Lyy - Lxy^2), and 0 along the edges.
AKIN_VECTORISED cv::Mat1f HessianDeterminant(const cv::Mat1f& level, float sigma) {
  cv::Mat1f response(level.size(), 0.0F);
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
AKIN_VECTORISED void FlagPeaks(const cv::Mat1f* levels, int y, std::uint8_t* flags) {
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

AKIN_VECTORISED void SampleBilinear(const cv::Mat1f& level, cv::Point2f first, cv::Point2f step,
                                    cv::Mat1f& patch) {
  const float right = static_cast<float>(level.cols) - 1.001F;
  const float bottom = static_cast<float>(level.rows) - 1.001F;
  const float* pixels = level[0];
  const int width = level.cols;
  const int side = patch.cols;
  for (int row = 0; row < side; ++row) {
    const cv::Point2f start = first + cv::Point2f(-step.y, step.x) * row;
    float* out = patch[row];
#pragma omp simd
    for (int column = 0; column < side; ++column) {
      const float x = std::min(std::max(start.x + step.x * column, 0.0F), right);
      const float y = std::min(std::max(start.y + step.y * column, 0.0F), bottom);
      const int left = static_cast<int>(x);
      const int top = static_cast<int>(y);
      const int at = top * width + left;
      const float upper = pixels[at] + (x - left) * (pixels[at + 1] - pixels[at]);
      const float lower =
          pixels[at + width] + (x - left) * (pixels[at + width + 1] - pixels[at + width]);
      out[column] = upper + (y - top) * (lower - upper);
    }
  }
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
    std::vector<std::uint8_t> flags(levels[0].cols);
    for (int i = 1; i <= kLevelsPerOctave; ++i) {
      const cv::Mat1f& r = responses[i];
      for (int y = 2; y + 2 < r.rows; ++y) {
        FlagPeaks(&responses[i - 1], y, flags.data());
        for (auto flag = flags.begin(); (flag = std::find(flag, flags.end(), 1)) != flags.end();) {
          const int x = static_cast<int>(flag++ - flags.begin());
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
  const float sigma = 0.7F * std::hypot(step.x, step.y);
  const int level = std::min(cvRound(kLevelsPerOctave * std::log2(sigma / kFirstSigma)),
                             static_cast<int>(octaves_.size()) * kLevelsPerOctave - 1);
  const int octave = std::max(level, 0) / kLevelsPerOctave;
  const cv::Mat1f& source =
      level < -1 ? unblurred_ : octaves_[octave][std::max(level, 0) % kLevelsPerOctave];
  const cv::Point2f corner =
      centre - cv::Point2f(step.x - step.y, step.y + step.x) * ((patch.cols - 1) / 2.0F);
  SampleBilinear(source, corner / (1 << octave), step / (1 << octave), patch);
}

}  // namespace akin
