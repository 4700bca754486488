#include "core/ml/codebook/fuzzy_codebook.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/features/description.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

Region RegionOf(const RowVector& features, float saliency) {
  Region region{.saliency = saliency};
  std::ranges::copy(features, region.features.begin());
  return region;
}

TEST(FuzzyCodebook, MembershipsAreTheFourthRootsOfTheSaliencies) {
  const Matrix features = test::ClusteredRows(400, kRegionFeatureCount, 2, 5, 1);
  const FuzzyCodebook codebook = FuzzyCodebook::Train(features, {}, 2);
  const RowVector memberships = codebook.Memberships(
      std::vector{RegionOf(features.row(0), 16.0F / 17), RegionOf(features.row(1), 1.0F / 17)});
  EXPECT_NEAR(memberships.maxCoeff(), 2 / std::sqrt(5), 1e-3);
  EXPECT_NEAR(memberships.minCoeff(), 1 / std::sqrt(5), 1e-3);
}

TEST(FuzzyCodebook, TheUnitOfABlockDoesNotMatter) {
  const Matrix features = test::ClusteredRows(300, kRegionFeatureCount, 5, 2, 2);
  Matrix rescaled = features;
  rescaled.leftCols(9) *= 100;
  const Matrix plain = FitRegionProjection(features).Project(features);
  const Matrix other = FitRegionProjection(rescaled).Project(rescaled);
  EXPECT_TRUE(DotProducts(plain, plain).isApprox(DotProducts(other, other), 1e-2F));
}

TEST(FuzzyCodebook, GivesTheSameMembershipsOnceSavedAndLoaded) {
  const Matrix features = test::ClusteredRows(300, kRegionFeatureCount, 5, 1, 3);
  const FuzzyCodebook codebook = FuzzyCodebook::Train(features);
  NamedMatrices saved;
  codebook.Save("name", saved);
  const std::vector regions = {RegionOf(features.row(7), 1)};
  EXPECT_EQ(FuzzyCodebook::Load("name", saved).Memberships(regions), codebook.Memberships(regions));
}

TEST(FuzzyCodebook, StaysFiniteOnFewOrIdenticalRegions) {
  const std::vector unseen = {RegionOf(test::NormalRows(1, kRegionFeatureCount, 4), 1)};
  for (const int count : {1, 2, 4, 5, 6, 200}) {
    const Matrix varied = test::NormalRows(count, kRegionFeatureCount, count);
    for (const Matrix& features : {varied, Matrix(varied.row(0).replicate(count, 1))}) {
      EXPECT_NEAR(FuzzyCodebook::Train(features).Memberships(unseen).norm(), 1, 1e-4) << count;
    }
  }
}

}  // namespace
}  // namespace akin
