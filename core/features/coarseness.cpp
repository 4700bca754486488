#include "core/features/coarseness.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/base/vectorise.h"
#include "core/image/segmentation/working_size.h"

namespace akin {
namespace {

constexpr std::array<int, kCoarsenessSizes> kSizes{1, 2, 3, 4, 5, 6, 8, 10, 13, 16};
constexpr int kLargestWindow = kSizes.back();

// `sums` points into an integral image, at the upper left corner of the row's first pixel.
AKIN_VECTORISED void BestInRow(const int* sums, int stride, int width, float* contrasts,
                               int* best) {
  for (int k = 0; k < kCoarsenessSizes; ++k) {
    const int size = kSizes[k];
    const int before = size / 2;
    const int after = size - before;
    const float scale = 1.0F / (size * size);
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      const auto bend = [&](int offset, int step) {
        return sums[x + offset + step] - 2 * sums[x + offset] + sums[x + offset - step];
      };
      const int across = std::abs(bend(after * stride, size) - bend(-before * stride, size));
      const int down = std::abs(bend(after, size * stride) - bend(-before, size * stride));
      const float contrast = scale * (across > down ? across : down);
      const float so_far = contrasts[x];
      const int wins = contrast >= so_far ? k : 0;  // On a tie the larger does.
      best[x] = std::max(int{best[x]}, int{wins});
      contrasts[x] = contrast > so_far ? contrast : so_far;
    }
  }
}

}  // namespace

cv::Mat1b BestWindowSizes(const cv::Mat1f& plane) {
  cv::Mat1b grey;
  plane.convertTo(grey, CV_8U, 2.55);
  cv::Mat1i sums;
  cv::integral(Pad(grey, kLargestWindow), sums, CV_32S);
  cv::Mat1b sizes(plane.size());
  std::vector<float> contrasts;
  std::vector<int> best;
  for (int y = 0; y < plane.rows; ++y) {
    contrasts.assign(plane.cols, 0);
    best.assign(plane.cols, 0);
    BestInRow(sums[y + kLargestWindow] + kLargestWindow, sums.cols, plane.cols, contrasts.data(),
              best.data());
    std::ranges::copy(best, sizes[y]);
  }
  return sizes;
}

}  // namespace akin
