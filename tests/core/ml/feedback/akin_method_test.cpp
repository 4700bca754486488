#include "core/ml/feedback/akin_method.h"

#include <gtest/gtest.h>

#include "core/ml/feedback/diffusion.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

using Eigen::Index;

const Blocks kThreeBlocks = {{0, 0, 16, 0.3F}, {1, 16, 16, 0.3F}, {2, 32, 16, 0.4F}};

// Row i is of class i % 10. Only the second block tells the classes apart.
Matrix ThreeFamilies(Index count) {
  Matrix rows = test::NormalRows(count, 48, 1);
  kThreeBlocks[1].Of(rows) = test::ClusteredRows(count, 16, 10, 1.2F, 2);
  for (const FamilyBlock& block : kThreeBlocks) NormaliseRows(block.Of(rows));
  return rows;
}

Matrix OfClass(const Matrix& rows, int label, Index count) {
  return rows(Eigen::seqN(label, count, 10), Eigen::all);
}

// The share of class 0 among the best tenth.
double PrecisionOfFirstClass(const Vector& scores) {
  Vector sorted = scores;
  std::ranges::sort(sorted, std::greater());
  const Index count = scores.size() / 10;
  const auto own = scores(Eigen::seqN(0, count, 10)).array();
  return static_cast<double>((own > sorted[count]).count()) / static_cast<double>(count);
}

TEST(KernelAxes, HeldOutValuesAreThoseOfAFitToTheOtherMarks) {
  const Matrix marks = ThreeFamilies(15);
  const KernelAxes all(marks, 6, 15, kThreeBlocks, true);
  for (Index left_out = 0; left_out < 15; ++left_out) {
    Matrix others(14, 48);
    others << marks.topRows(left_out), marks.bottomRows(14 - left_out);
    const KernelAxes rest(others, left_out < 6 ? 5 : 6, 14, kThreeBlocks, true);
    EXPECT_TRUE(rest.Values(marks.row(left_out)).isApprox(all.HeldOut().row(left_out), 1e-3F));
  }
}

TEST(KernelAxes, FitsTheMarksAndHoldsOutTheGuesses) {
  const Matrix marks = ThreeFamilies(12);
  const KernelAxes axes(marks, 2, 8, kThreeBlocks, true);
  const Matrix values = axes.Values(marks);
  EXPECT_GT(values.topRows(2).minCoeff(), 0.75);
  EXPECT_LT(values.middleRows(2, 6).cwiseAbs().maxCoeff(), 0.2);
  EXPECT_EQ(values.bottomRows(4), axes.HeldOut().bottomRows(4));
}

TEST(AkinMethod, OneExampleRanksByWeightedSimilarity) {
  const Matrix rows = ThreeFamilies(200);
  const AkinMethod method(rows.topRows(1), Matrix(0, 48), rows.bottomRows(128), kThreeBlocks, {});
  const Vector scores = method.Score(rows);
  const Matrix weighted = Weighted(rows, kThreeBlocks);
  const Vector similarities = weighted * weighted.row(0).transpose();
  for (Index i = 1; i < 200; ++i) {
    EXPECT_EQ(scores[i] > scores[i - 1], similarities[i] > similarities[i - 1]) << i;
  }
  EXPECT_NEAR(scores[0], 1, 1e-4);
  EXPECT_NEAR((scores.tail(128).array() > 0).count(), 64, 1);
}

TEST(AkinMethod, MarksFindTheFamilyThatMatters) {
  const Matrix rows = ThreeFamilies(1500);
  const Matrix background = rows.middleRows(200, 128);
  const Matrix unseen = rows.bottomRows(1000);
  const auto learn = [&](const AkinOptions& options) {
    return AkinMethod(OfClass(rows, 0, 8), rows.middleRows(1, 9), background, kThreeBlocks,
                      options);
  };
  const AkinMethod method = learn({});
  const auto share = [&](int block) { return kThreeBlocks[block].Of(method.Direction()).norm(); };
  EXPECT_GT(share(1), 2 * std::max(share(0), share(2)));

  const auto precision = [&](const AkinOptions& options) {
    return PrecisionOfFirstClass(learn(options).Score(unseen));
  };
  const double plain = precision({.boost = false, .reweigh = false});
  EXPECT_GT(precision({.boost = true, .reweigh = false}), plain + 0.02);
  EXPECT_GT(precision({.boost = false, .reweigh = true}), plain + 0.02);
  EXPECT_NEAR(PrecisionOfFirstClass(unseen * method.Direction().transpose()), precision({}), 0.08);
  EXPECT_TRUE(std::ranges::any_of(method.Steps(), &BoostingStep::IsCombined));
  EXPECT_TRUE(std::ranges::none_of(learn({.combine = false}).Steps(), &BoostingStep::IsCombined));
}

TEST(AkinMethod, StaysFiniteWithFewOrEqualRows) {
  for (const Matrix& rows : {ThreeFamilies(20), Matrix(Matrix::Zero(20, 48)),
                             Matrix(ThreeFamilies(1).replicate(20, 1))}) {
    for (const Index relevant : {1, 2, 5}) {
      for (const Index irrelevant : {0, 1, 5}) {
        for (const Index background : {0, 1, 10}) {
          const AkinMethod method(rows.topRows(relevant), rows.middleRows(5, irrelevant),
                                  rows.bottomRows(background), kThreeBlocks, {});
          EXPECT_TRUE(method.Score(rows).allFinite() && method.Direction().allFinite())
              << relevant << " " << irrelevant << " " << background;
        }
      }
    }
  }
}

// Two arcs of a circle, the first of which starts at the source. The second begins just behind it.
TEST(Diffuse, FollowsTheSourcesClusterPastNearerStrangers) {
  Vector angles(80);
  angles << Vector::LinSpaced(40, 0, 0.8F), Vector::LinSpaced(40, -0.4F, -0.6F);
  const Matrix similarities =
      (angles.replicate(1, 80) - angles.transpose().replicate(80, 1)).array().cos();
  ASSERT_LT(similarities(0, 25), similarities(0, 40));
  const Vector heat = Diffuse(similarities, Vector::Ones(1));
  EXPECT_GT(heat[25], heat.tail(40).maxCoeff());
  EXPECT_GT(heat[5], heat[25]);

  const Vector cooled = Diffuse(similarities, Vector::Unit(41, 0) - Vector::Unit(41, 40));
  EXPECT_GT(cooled.head(40).minCoeff(), 0);
  EXPECT_LT(cooled.tail(40).maxCoeff(), 0);
}

}  // namespace
}  // namespace akin
