#include "core/models/pooling.h"

#include <algorithm>

#include "core/models/learned_values.h"
#include "core/models/network.h"

namespace akin {
namespace {

static_assert(kSubjectSize == dinov2::kTokenSize);

constexpr int kGrid = dinov2::kGridSide;

// The class token says what the subject is, and the patches add its setting.
constexpr float kPatchShare = 0.5F;

// The length that each of `count` pixels along a side shares with each patch along it.
Matrix Overlaps(int count) {
  Matrix overlaps(count, kGrid);
  for (int pixel = 0; pixel < count; ++pixel) {
    for (int patch = 0; patch < kGrid; ++patch) {
      const int begin = std::max(pixel * kGrid, patch * count);
      const int end = std::min((pixel + 1) * kGrid, (patch + 1) * count);
      overlaps(pixel, patch) = static_cast<float>(std::max(0, end - begin));
    }
  }
  return overlaps;
}

// Regions x patches.
Matrix SharedAreas(const cv::Mat1b& region_map, Eigen::Index region_count) {
  const Matrix across = Overlaps(region_map.cols);
  const Matrix down = Overlaps(region_map.rows);
  Matrix areas = Matrix::Zero(region_count, kGrid * kGrid);
  Matrix line(region_count, kGrid);
  for (int y = 0; y < region_map.rows; ++y) {
    line.setZero();
    for (int x = 0; x < region_map.cols; ++x) line.row(region_map(y, x)) += across.row(x);
    for (int row = 0; row < kGrid; ++row) {
      if (down(y, row) > 0) areas.middleCols(row * kGrid, kGrid) += down(y, row) * line;
    }
  }
  return areas;
}

}  // namespace

std::vector<float> PoolTokens(const MatrixView& tokens, const cv::Mat1b& region_map,
                              std::size_t region_count) {
  const auto patches = tokens.bottomRows(kGrid * kGrid);
  const RowVector sum = patches.colwise().sum();
  const RowVector whole =
      (tokens.row(0).normalized() + kPatchShare * sum.normalized()).normalized();
  std::vector<float> values(whole.begin(), whole.end());

  Matrix regions = Multiply(SharedAreas(region_map, static_cast<Eigen::Index>(region_count)),
                            patches.leftCols(kLearnedRegionSize));
  NormaliseRows(regions);
  values.insert(values.end(), regions.data(), regions.data() + regions.size());
  return values;
}

}  // namespace akin
