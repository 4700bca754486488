#include "core/ml/feedback/kernel_ridge.h"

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

TEST(KernelRidge, HeldOutValuesAreThoseOfAFitToTheOtherMarks) {
  const Matrix marks = Weighted(ThreeFamilies(15), kThreeBlocks);
  const Matrix none(0, 48);
  const KernelOptions options{.linear = 0.3F};
  const KernelRidge all(marks.topRows(6), marks.bottomRows(9), none, options);
  for (Index left_out = 0; left_out < 15; ++left_out) {
    Matrix others(14, 48);
    others << marks.topRows(left_out), marks.bottomRows(14 - left_out);
    const Index relevant = left_out < 6 ? 5 : 6;
    const KernelRidge rest(others.topRows(relevant), others.bottomRows(14 - relevant), none,
                           options);
    EXPECT_NEAR(rest.Values(marks.row(left_out))[0], all.HeldOut()[left_out], 1e-4);
  }
}

TEST(KernelRidge, AWeakNegativeThatIsRelevantCanStillBeFound) {
  const Matrix rows = Weighted(ThreeFamilies(400), {kThreeBlocks[1]}) / std::sqrt(0.3F);
  const Matrix background = rows.bottomRows(20);  // A tenth is too few to leave out rows 0 and 10.
  const KernelRidge ridge(OfClass(rows, 0, 8), rows.middleRows(1, 9), background, {});
  const Vector values = ridge.Values(background);
  EXPECT_GT(std::min(values[0], values[10]), values.segment(1, 9).maxCoeff());
}

TEST(KernelRidge, OneExampleRanksBySimilarity) {
  const Matrix rows = Weighted(ThreeFamilies(200), kThreeBlocks);
  const Vector values =
      KernelRidge(rows.topRows(1), Matrix(0, 48), rows.bottomRows(128), {}).Values(rows);
  const Vector similarities = rows * rows.row(0).transpose();
  for (Index i = 1; i < 200; ++i) {
    EXPECT_EQ(values[i] > values[i - 1], similarities[i] > similarities[i - 1]) << i;
  }
}

TEST(Reweighed, FavoursTheFamilyThatTellsTheMarksApart) {
  const Matrix rows = ThreeFamilies(400);
  const Blocks blocks =
      Reweighed(kThreeBlocks, OfClass(rows, 0, 8), rows.middleRows(1, 9), rows.bottomRows(128));
  EXPECT_GT(blocks[1].weight, 1.5 * std::max(blocks[0].weight, blocks[2].weight));
  EXPECT_NEAR(blocks[0].weight + blocks[1].weight + blocks[2].weight, 1, 1e-5);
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
