#include "core/ml/codebook/fuzzy_codebook.h"

#include <gtest/gtest.h>

#include <vector>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

constexpr int kRegionFeatureCount = 91;

TEST(FuzzyCodebook, MembershipsAreTheFourthRootsOfTheSaliencies) {
  const Matrix features = test::ClusteredRows(400, kRegionFeatureCount, 2, 5, 1);
  const FuzzyCodebook codebook = FuzzyCodebook::Train(features, {.size = 2});
  const RowVector memberships =
      codebook.Memberships(features.topRows(2), Vector{{16.0F / 17, 1.0F / 17}});
  EXPECT_NEAR(memberships.maxCoeff(), 2 / std::sqrt(5), 1e-3);
  EXPECT_NEAR(memberships.minCoeff(), 1 / std::sqrt(5), 1e-3);
}

TEST(FuzzyCodebook, TheUnitOfABlockDoesNotMatter) {
  const Matrix features = test::ClusteredRows(300, kRegionFeatureCount, 5, 2, 2);
  Matrix rescaled = features;
  rescaled.leftCols(9) *= 100;
  const std::array<ColumnBlock, 2> blocks = {{{9}, {82}}};
  const Matrix plain = FitRegionProjection(features, {blocks}).Project(features);
  const Matrix other = FitRegionProjection(rescaled, {blocks}).Project(rescaled);
  EXPECT_TRUE(DotProducts(plain, plain).isApprox(DotProducts(other, other), 1e-2F));
}

TEST(FuzzyCodebook, GivesTheSameMembershipsOnceSavedAndLoaded) {
  const Matrix features = test::ClusteredRows(300, kRegionFeatureCount, 5, 1, 3);
  const FuzzyCodebook codebook = FuzzyCodebook::Train(features);
  NamedMatrices saved;
  codebook.Save("name", saved);
  const Matrix regions = features.row(7);
  EXPECT_EQ(FuzzyCodebook::Load("name", saved).Memberships(regions, Vector::Ones(1)),
            codebook.Memberships(regions, Vector::Ones(1)));
}

TEST(FuzzyCodebook, StaysFiniteOnFewOrIdenticalRegions) {
  const Matrix unseen = test::NormalRows(1, kRegionFeatureCount, 4);
  for (const int count : {1, 2, 4, 5, 6, 200}) {
    const Matrix varied = test::NormalRows(count, kRegionFeatureCount, count);
    for (const Matrix& features : {varied, Matrix(varied.row(0).replicate(count, 1))}) {
      EXPECT_NEAR(FuzzyCodebook::Train(features).Memberships(unseen, Vector::Ones(1)).norm(), 1,
                  1e-4)
          << count;
    }
  }
}

}  // namespace
}  // namespace akin
