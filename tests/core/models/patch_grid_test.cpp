#include "core/models/patch_grid.h"

#include <gtest/gtest.h>

#include <random>

namespace akin {
namespace {

constexpr int kGridSide = 5;
constexpr PatchGrid kSmallGrid = {kGridSide, 2, {0.5F, 0, 0}, {0.5F, 1, 2}};

// Cuts every pixel into kGridSide x kGridSide parts, each of which lies in one patch.
Matrix CoveragePartByPart(const cv::Mat1b& map, int regions) {
  Matrix shares = Matrix::Zero(regions, kSmallGrid.Patches());
  for (int y = 0; y < map.rows * kGridSide; ++y) {
    for (int x = 0; x < map.cols * kGridSide; ++x) {
      shares(map(y / kGridSide, x / kGridSide), y / map.rows * kGridSide + x / map.cols) +=
          1.0F / map.total();
    }
  }
  return shares;
}

TEST(PatchGrid, CoverageIsTheAreaThatAPatchSharesWithARegion) {
  std::mt19937 random(2);
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(19, 1), cv::Size(3, 17)}) {
    const int count = std::min(size.area(), 3);
    cv::Mat1b map(size);
    for (int i = 0; i < size.area(); ++i) map(i) = i < count ? i : random() % count;
    EXPECT_TRUE(kSmallGrid.Coverage(map, count).isApprox(CoveragePartByPart(map, count), 1e-4F))
        << size;
  }
}

TEST(PatchGrid, CutsStandardisedChannelsOfEachPatch) {
  cv::Mat3b pixels = cv::Mat3b::zeros(10, 10);
  pixels(3, 4) = {255, 255, 255};  // In the second row and third column of patches.
  const RowVector expected{{-1, -1, 1, -1, 0, 0, 1, 0, 0, 0, 0.5F, 0}};
  EXPECT_TRUE(kSmallGrid.Cut(pixels).row(7).isApprox(expected));
}

}  // namespace
}  // namespace akin
