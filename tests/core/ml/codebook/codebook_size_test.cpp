#include "core/ml/codebook/codebook_size.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/parallel.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

TEST(CodebookSize, OnlyComponentsThatShareRowsHavePositiveInformation) {
  // The first two share a quarter of the rows evenly: p_i = 1/8 and p_ij = 1/16.
  const Matrix posteriors{{0.5F, 0.5F, 0}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
  const Vector information = ComponentInformation(posteriors, 1);
  EXPECT_NEAR(information[0], std::log(4) / 16, 1e-6);
  EXPECT_NEAR(information[1], std::log(4) / 16, 1e-6);
  EXPECT_EQ(information[2], 0);
  EXPECT_NEAR(ComponentInformation(posteriors, 8)[0], -std::log(2) / 16, 1e-6);
}

TEST(CodebookSize, StopsBeforeTheFirstSizeWithTooManyDependentComponents) {
  const Matrix rows = test::ClusteredRows(3000, 8, 101, 6, 1);
  Eigen::Index last_passed = 0;
  bool failed = false;
  VisitCodebookCandidates(rows, {}, [&](const CodebookCandidate& candidate) {
    failed = failed || (last_passed > 0 && candidate.independent_share < 0.95);
    if (!failed) last_passed = candidate.mixture.Size();
    EXPECT_EQ(candidate.accepted, !failed);
    return true;
  });
  EXPECT_TRUE(failed);
  EXPECT_EQ(FitMixtureByInformation(rows, {}).Size(), last_passed);
}

TEST(CodebookSize, FollowsTheNumberOfClusters) {
  for (const int clusters : {101, 251}) {
    const Matrix rows = test::ClusteredRows(3000, 8, clusters, 12, 2);
    EXPECT_NEAR(FitMixtureByInformation(rows, {}).Size(), clusters, 0.4 * clusters);
  }
}

TEST(CodebookSize, DoesNotDependOnTheNumberOfThreads) {
  const Matrix rows = test::ClusteredRows(1500, 8, 41, 3, 3);
  SetThreadCount(1);
  const GaussianMixture alone = FitMixtureByInformation(rows, {});
  SetThreadCount(3);
  const GaussianMixture together = FitMixtureByInformation(rows, {});
  SetThreadCount(0);
  ASSERT_EQ(alone.Size(), together.Size());
  EXPECT_EQ(alone.Means(), together.Means());
}

}  // namespace
}  // namespace akin
