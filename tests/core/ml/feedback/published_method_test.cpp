#include "core/ml/feedback/published_method.h"

#include <gtest/gtest.h>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

// Noise on 40 codewords; a wanted picture has more of the first eight.
MembershipRows PicturesWith(int count, float extra, unsigned seed) {
  Matrix rows = test::NormalRows(count, 40, seed).cwiseAbs();
  rows.leftCols(8).array() += extra;
  NormaliseRows(rows);
  return QuantiseMemberships(rows);
}

class EitherMethod : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(Published, EitherMethod, testing::Bool());

TEST_P(EitherMethod, RanksTheFirstPageByCosine) {
  const MembershipRows rows = PicturesWith(100, 0, 1);
  const PublishedMethod method(rows.topRows(1), rows.topRows(0), rows.bottomRows(40),
                               {.combine = GetParam()});
  const Vector scores = method.Score(rows);
  const RowVector query = rows.row(0).cast<float>().normalized();
  for (int i = 0; i < 100; ++i) {
    EXPECT_NEAR(scores[i], query.dot(rows.row(i).cast<float>().normalized()), 0.01);
  }
}

TEST_P(EitherMethod, TellsUnseenPicturesApartWithOrWithoutIrrelevantMarks) {
  for (const int irrelevant : {0, 10}) {
    const PublishedMethod method(PicturesWith(10, 1.5F, 2),
                                 PicturesWith(10, 0, 3).topRows(irrelevant), PicturesWith(40, 0, 4),
                                 {.combine = GetParam()});
    EXPECT_EQ(method.Steps().front().IsCombined(), GetParam());
    EXPECT_GT((method.Score(PicturesWith(200, 1.5F, 5)).array() > 0.5F).count(), 180);
    EXPECT_LT((method.Score(PicturesWith(200, 0, 6)).array() > 0.5F).count(), 20);
  }
}

TEST_P(EitherMethod, UsesACodewordOnceAndAtMostFourAtATime) {
  const PublishedMethod method(PicturesWith(10, 1, 7), PicturesWith(10, 0, 8),
                               PicturesWith(40, 0, 9), {.combine = GetParam()});
  ASSERT_GT(method.Steps().size(), 5);
  Eigen::RowVectorXi uses = Eigen::RowVectorXi::Zero(40);
  for (const BoostingStep& step : method.Steps()) {
    const Eigen::RowVectorXi used = (step.coefficients.array() != 0).cast<int>();
    EXPECT_LE(used.sum(), step.IsCombined() ? 4 : 1);
    uses += used;
  }
  EXPECT_EQ(uses.maxCoeff(), 1);
}

TEST_P(EitherMethod, ScoresAPictureTheSameAloneAsAmongOthers) {
  const MembershipRows rows = PicturesWith(130, 0.5F, 10);
  const PublishedMethod method(rows.topRows(5), rows.middleRows(5, 5), rows.bottomRows(40),
                               {.combine = GetParam()});
  const Vector scores = method.Score(rows);
  for (int i = 0; i < 130; ++i) EXPECT_NEAR(method.Score(rows.row(i))[0], scores[i], 1e-5);
}

TEST(Published, ScoresByFewCodewordsAsByTheWholeProduct) {
  const MembershipRows rows = PicturesWith(130, 0.5F, 12);
  const auto scores = [&](int parts) {
    return PublishedMethod(rows.topRows(5), rows.middleRows(5, 5), rows.bottomRows(40),
                           {.combine = false, .parts = parts})
        .Score(rows);
  };
  EXPECT_TRUE(scores(4).isApprox(scores(0), 1e-4F));
}

TEST_P(EitherMethod, StaysFiniteOnIdenticalPictures) {
  const MembershipRows rows = PicturesWith(1, 0, 11).replicate(6, 1);
  const PublishedMethod method(rows.topRows(2), rows.topRows(2), rows.topRows(0),
                               {.combine = GetParam()});
  EXPECT_TRUE(method.Score(rows).allFinite());
}

}  // namespace
}  // namespace akin
