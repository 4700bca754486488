#include "core/index/sketch.h"

#include <gtest/gtest.h>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

Vector ScanAsFloats(const Rows<std::int8_t>& rows, const RowVector& direction) {
  const RowVector steps = SketchSteps(rows);
  std::vector<std::uint16_t> tiles;
  for (Eigen::Index first = 0; first < rows.rows(); first += kTileRows) {
    const auto tile =
        SketchTile(rows.middleRows(first, std::min(kTileRows, rows.rows() - first)), steps);
    tiles.insert(tiles.end(), tile.begin(), tile.end());
  }
  return Vector::Map(ScanSketch(tiles, steps, direction, rows.rows()).data(), rows.rows());
}

TEST(Sketch, FollowsTheExactDotProducts) {
  const Rows<std::int8_t> rows =
      (12 * test::NormalRows(2500, 301, 1)).array().rint().cast<std::int8_t>();
  const RowVector direction = test::NormalRows(1, 301, 2);
  const Vector exact = rows.cast<float>() * direction.transpose();
  const Vector scanned = ScanAsFloats(rows, direction);
  EXPECT_LT(Deviation(scanned - exact), 0.2 * Deviation(exact));
}

TEST(Sketch, ExtremeRowsDoNotOverflow) {
  Rows<std::int8_t> rows = (3 * test::NormalRows(1000, 1400, 1)).array().rint().cast<std::int8_t>();
  rows.row(5).setConstant(127);
  rows.row(700).setConstant(-127);
  for (const float sign : {1.0F, -1.0F}) {
    const Vector scanned = sign * ScanAsFloats(rows, RowVector::Constant(1400, sign));
    EXPECT_EQ(scanned[5], scanned.maxCoeff());
    EXPECT_EQ(scanned[700], scanned.minCoeff());
  }
  EXPECT_TRUE(ScanAsFloats(rows, RowVector::Zero(1400)).isZero());
}

}  // namespace
}  // namespace akin
