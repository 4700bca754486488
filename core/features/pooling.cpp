#include "core/features/pooling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/vectorise.h"

namespace akin {
namespace {

// Averages `count` rows of `width` values into `side` rows, with triangular weights.
AKIN_VECTORISED void PoolRows(const float* rows, int count, int width, int side, float* pooled) {
  const float span = static_cast<float>(count) / side;
  const float reach = std::max(span, 1.0F);
  for (int band = 0; band < side; ++band) {
    const float centre = (band + 0.5F) * span - 0.5F;
    const int last = std::min(count - 1, static_cast<int>(centre + reach));
    float* sums = pooled + band * width;
    float total = 0;
    for (int y = std::max(0, static_cast<int>(centre - reach + 1)); y <= last; ++y) {
      const float weight = 1 - std::abs(y - centre) / reach;
      const float* row = rows + y * width;
      total += weight;
#pragma omp simd
      for (int x = 0; x < width; ++x) sums[x] += weight * row[x];
    }
    for (int x = 0; x < width; ++x) sums[x] /= total;
  }
}

}  // namespace

std::vector<float> PoolOnGrid(const cv::Mat& map, int side) {
  CV_Assert(map.isContinuous() && map.depth() == CV_32F);
  const int channels = map.channels();
  const int width = map.cols * channels;
  std::vector<float> bands(side * width);
  PoolRows(map.ptr<float>(), map.rows, width, side, bands.data());
  std::vector<float> cells(side * side * channels);
  for (int band = 0; band < side; ++band) {
    PoolRows(&bands[band * width], map.cols, channels, side, &cells[band * side * channels]);
  }
  return cells;
}

void TakeRootShares(std::span<float> counts) {
  const float total = std::reduce(counts.begin(), counts.end());
  if (total <= 0) return;
  for (float& count : counts) count = std::sqrt(count / total);
}

}  // namespace akin
