#include "core/ml/selection/criteria.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/ml/selection/vote.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

using test::ClassesInTurn;

TEST(MutualInformation, AgreesWithTheIntegralForTwoGaussians) {
  for (const double gap : {0.0, 1.5, 3.0, 20.0}) {
    Matrix rows = test::NormalRows(1200, 2, 1);
    for (int i = 1; i < rows.rows(); i += 2) rows(i, 0) += gap;
    // ln 2 less the entropy of the class given x, by symmetry from one class.
    double expected = std::numbers::ln2;
    for (int step = -800; step < 800; ++step) {
      const double x = step / 100.0;
      const double density = std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi);
      expected -= density * std::log1p(std::exp(gap * x - gap * gap / 2)) / 100;
    }
    EXPECT_NEAR(MutualInformation(rows, ClassesInTurn(1200, 2)), expected, 0.035) << gap;
  }
}

TEST(MutualInformation, SeesWhatNoSingleCoordinateShows) {
  const Matrix rows = test::NormalRows(2000, 2, 2);
  std::vector<int> classes;
  for (const auto& row : rows.rowwise()) classes.push_back(row[0] * row[1] > 0 ? 1 : 0);
  EXPECT_GT(MutualInformation(rows, classes), 0.55);
  EXPECT_LT(MutualInformation(rows.leftCols(1), classes), 0.04);
}

TEST(MutualInformation, FindsNothingInCopies) {
  EXPECT_NEAR(MutualInformation(Matrix::Ones(200, 3), ClassesInTurn(200, 4)), 0, 1e-6);
}

TEST(InnerClusterRelation, AgreesWithAnExampleWorkedOnPaper) {
  // The members are 1, 2 and 5 times v = (1, 2, 3), so e1 = (1, 2, 5) / 8 and pi = 30/8 v, while
  // M = 8/3 v. They lie 1, 3 and 4 times |v| apart.
  const Matrix members{{1, 2, 3}, {2, 4, 6}, {5, 10, 15}};
  const double delta = std::pow(30.0 / 8 - 8.0 / 3, 2) * 14 / 3;
  const double expected = delta / (8.0 / 3 * std::sqrt(14));
  EXPECT_NEAR(InnerClusterRelation(members, ClassesInTurn(3, 1)), expected, 1e-4);
  // Two classes of these same members.
  EXPECT_NEAR(InnerClusterRelation(members.replicate(2, 1), ClassesInTurn(6, 2)), 2 * expected,
              1e-4);
}

TEST(ClassCorrelation, SumsPearsonsCorrelationsOfTheMeans) {
  // The means are (1, 2, 3), (6, 4, 2) and (1, 3, 2): r is -1, 1/2 and -1/2.
  const Matrix rows{{0, 2, 4}, {6, 4, 2}, {1, 5, 2}, {2, 2, 2}, {6, 4, 2}, {1, 1, 2}};
  EXPECT_NEAR(ClassCorrelation(rows, ClassesInTurn(6, 3)), 2, 1e-5);
}

TEST(Vote, RanksByUseWhateverTheScaleAndGivesAConstantFamilyNothing) {
  const auto family = [](float spread) {
    // Like histograms, all pictures share a profile.
    return Matrix(test::ClusteredRows(200, 12, 5, spread, 3).rowwise() +
                  RowVector::LinSpaced(12, 0, 20));
  };
  const std::vector<FamilyRows> families = {
      {0, 1000 * family(0)}, {1, family(3) / 1000}, {2, Matrix::Ones(200, 4)}, {3, family(0.7F)}};
  const VoteScores scores_by_criterion = Vote(families, ClassesInTurn(200, 5));
  const RowVector votes = scores_by_criterion.Votes();
  EXPECT_GT(votes[1], votes[3]);
  EXPECT_GT(votes[3], votes[0]);
  EXPECT_EQ(votes[2], 0);
  EXPECT_EQ(scores_by_criterion.mutual_information[1], 1);
  EXPECT_EQ(scores_by_criterion.class_correlation[1], 1);
  EXPECT_EQ(scores_by_criterion.mutual_information[0], 0);
}

TEST(Vote, CutsAtTheSharpestDrop) {
  EXPECT_EQ(CutAtSharpestDrop(RowVector{{0.4F, 2.9F, 1.0F, 2.5F, 0.1F}}), 2);
  EXPECT_EQ(CutAtSharpestDrop(RowVector{{1, 1, 1}}), 3);
}

TEST(Vote, WeighsByRank) {
  EXPECT_TRUE(
      RankWeights(RowVector{{0.5F, 3, 0, 2}}).isApprox(RowVector{{0.2F, 0.4F, 0.1F, 0.3F}}));
}

}  // namespace
}  // namespace akin
