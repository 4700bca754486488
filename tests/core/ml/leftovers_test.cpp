#include "core/ml/leftovers.h"

#include <gtest/gtest.h>

namespace akin {
namespace {

TEST(Leftovers, AreWhatTheKnownCentresMissGatheredByLikeness) {
  Matrix rows{{1, 0, 0}, {0.3, 1, 0}, {1, 0.1, 0}, {0, 0, 1}, {0.2, 1, 0.1}, {0.1, 0.1, 1}};
  NormaliseRows(rows);
  EXPECT_EQ(ClusterLeftovers(rows, Matrix{{1, 0, 0}}, 2),
            (Matrix{{0, 0, 0, 1, 0, 1}, {0, 1, 0, 0, 1, 0}}));
}

TEST(Leftovers, AreNeverEmptyThoughAllRowsAreTheSame) {
  const Matrix rows = Matrix::Ones(5, 1);
  EXPECT_GE(ClusterLeftovers(rows, rows, 3).rowwise().sum().minCoeff(), 1);
}

}  // namespace
}  // namespace akin
