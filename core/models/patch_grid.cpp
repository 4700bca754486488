#include "core/models/patch_grid.h"

#include <opencv2/imgproc.hpp>

namespace akin {
namespace {

// The share of each of `patches` along a side that each of `pixels` along it covers.
Matrix Overlaps(int pixels, int patches) {
  Matrix overlaps(pixels, patches);
  for (int pixel = 0; pixel < pixels; ++pixel) {
    for (int patch = 0; patch < patches; ++patch) {
      const int begin = std::max(pixel * patches, patch * pixels);
      const int end = std::min((pixel + 1) * patches, (patch + 1) * pixels);
      overlaps(pixel, patch) = static_cast<float>(std::max(0, end - begin)) / pixels;
    }
  }
  return overlaps;
}

}  // namespace

Matrix PatchGrid::Cut(const cv::Mat3b& pixels) const {
  cv::Mat3b square;
  cv::resize(pixels, square, {InputSide(), InputSide()}, 0, 0, cv::INTER_CUBIC);
  Matrix rows(Patches(), 3 * patch_side * patch_side);
  float* next = rows.data();
  for (int patch = 0; patch < Patches(); ++patch) {
    const cv::Point corner = cv::Point(patch % patches_a_side, patch / patches_a_side) * patch_side;
    for (int c = 0; c < 3; ++c) {
      const float scale = 1 / (255 * deviation.at(c));
      const float shift = -mean.at(c) / deviation.at(c);
      for (int y = 0; y < patch_side; ++y) {
        const cv::Vec3b* line = &square(corner.y + y, corner.x);
        for (int x = 0; x < patch_side; ++x) *next++ = line[x][c] * scale + shift;
      }
    }
  }
  return rows;
}

Matrix PatchGrid::Coverage(const cv::Mat1b& region_map, Eigen::Index regions) const {
  const int side = patches_a_side;
  const Matrix across = Overlaps(region_map.cols, side);
  const Matrix down = Overlaps(region_map.rows, side);
  Matrix shares = Matrix::Zero(regions, Patches());
  Matrix line(regions, side);
  for (int y = 0; y < region_map.rows; ++y) {
    line.setZero();
    for (int x = 0; x < region_map.cols; ++x) line.row(region_map(y, x)) += across.row(x);
    for (int row = 0; row < side; ++row) {
      if (down(y, row) > 0) shares.middleCols(row * side, side) += down(y, row) * line;
    }
  }
  return shares;
}

Matrix PatchGrid::Coverage(std::span<const Place> boxes) const {
  const auto side = static_cast<float>(patches_a_side);
  const Eigen::ArrayXf edges = Eigen::ArrayXf::LinSpaced(patches_a_side, 0, side - 1);
  const auto along = [&](float start, float length) -> Vector {
    return ((edges + 1).min((start + length) * side) - edges.max(start * side)).max(0);
  };
  Matrix shares(std::ssize(boxes), Patches());
  for (Eigen::Index i = 0; i < shares.rows(); ++i) {
    const auto [x, y, width, height] = boxes[i].box;
    shares.row(i) = (along(y, height) * along(x, width).transpose()).reshaped<Eigen::RowMajor>();
  }
  return shares;
}

Area PatchGrid::Around(const RowVector& shares) const {
  cv::Rect box;
  for (int patch = 0; patch < Patches(); ++patch) {
    if (shares[patch] > 0) box |= cv::Rect(patch % patches_a_side, patch / patches_a_side, 1, 1);
  }
  const auto side = static_cast<float>(patches_a_side);
  return {box.x / side, box.y / side, box.width / side, box.height / side};
}

}  // namespace akin
