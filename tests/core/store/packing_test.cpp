#include "core/store/packing.h"

#include <gtest/gtest.h>

#include "core/store/coarse_rows.h"
#include "core/store/damage.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

FeatureSet PlacesAround(const Matrix& differences) {
  const RowVector whole = test::NormalRows(1, differences.cols(), 9).normalized();
  return {.global = whole, .local = differences.rowwise() + whole, .coarse = true};
}

std::string PackedText(const FeatureSet& features) { return {std::from_range, Pack(features)}; }

TEST(Packing, CoarseRowsKeepNineTenthsOfEachDifference) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    Matrix differences = test::NormalRows(20, 256, seed) * (0.005F * (1 + seed));
    differences.row(3) = differences.row(1);
    const FeatureSet features = PlacesAround(differences);
    const Matrix errors = Unpack(PackedText(features)).local - features.local;
    for (Eigen::Index i = 0; i < errors.rows(); ++i) {
      // Rounding to a step of one deviation loses a twelfth of the variance.
      EXPECT_LT(errors.row(i).squaredNorm(), 0.12 * differences.row(i).squaredNorm());
    }
  }
}

TEST(Packing, OneHugeValueIsNotClipped) {
  Matrix differences = test::NormalRows(1, 768, 1) / 100;
  differences(0, 5) = 0.5F;
  const FeatureSet features = PlacesAround(differences);
  EXPECT_NEAR(Unpack(PackedText(features)).local(0, 5), features.local(0, 5), 0.04);
}

TEST(Packing, PlacesThatAreAlikeTakeLessRoom) {
  const Matrix unlike = test::NormalRows(40, 768, 1) / 50;
  const Matrix alike = 0.9F * unlike.topRows(4).replicate(10, 1) + 0.45F * unlike;
  EXPECT_LT(Pack(PlacesAround(alike)).size(), 0.75 * Pack(PlacesAround(unlike)).size());
}

TEST(Packing, KeepsEqualRowsAndNoRows) {
  const FeatureSet same = PlacesAround(Matrix::Zero(3, 64));
  EXPECT_TRUE(Unpack(PackedText(same)).local.isApprox(same.local, 0.01F));
  EXPECT_EQ(Unpack(PackedText(PlacesAround(Matrix(0, 64)))).local.rows(), 0);
}

TEST(Packing, RefusesCoarseRowsThatAreCutShortOrPointAhead) {
  const FeatureSet features = PlacesAround(test::NormalRows(4, 64, 1));
  const std::string packed = PackedText(features);
  for (std::size_t size = 0; size < packed.size(); ++size) {
    EXPECT_THROW(Unpack(packed.substr(0, size)), CollectionDamaged);
  }
  CoarseRows coarse = CoarseRows::Encode(features.local, features.global);
  coarse.words[1] = 1;
  EXPECT_THROW(coarse.Decode(features.global), CollectionDamaged);
}

}  // namespace
}  // namespace akin
