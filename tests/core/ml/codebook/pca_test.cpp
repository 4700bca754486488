#include "core/ml/codebook/pca.h"

#include <gtest/gtest.h>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

TEST(Pca, FullWhiteningGivesUnitCovariance) {
  for (const int rows : {6, 200}) {  // Fewer and more rows than columns.
    const Matrix data = Matrix::Random(rows, 10).array() + 3;
    const Matrix projected = FitPca(data, {.size = 4, .whitening = 0.5F}).Project(data);
    EXPECT_TRUE((TransposedTimes(projected, projected) / rows).isIdentity(1e-3F));
  }
}

TEST(Pca, KeepsOnlyTheDirectionOfALine) {
  const Matrix line = Vector::LinSpaced(50, -1, 1) * Eigen::RowVector3f(0.6F, 0, 0.8F);
  const Pca pca = FitPca(line, {.size = 5});
  EXPECT_TRUE(pca.basis.row(0).cwiseAbs().isApprox(Eigen::RowVector3f(0.6F, 0, 0.8F)));
  EXPECT_TRUE(pca.basis.bottomRows(4).isZero());
}

TEST(Pca, IdenticalRowsHaveNoDirections) {
  EXPECT_TRUE(FitPca(Matrix::Constant(7, 3, 0.3F), {.size = 2, .whitening = 0.5F}).basis.isZero());
}

TEST(Pca, IterationOnALargeMatrixFindsTheKnownSubspace) {
  const Matrix directions = Orthonormalise(test::NormalRows(6, 400, 1));
  const Matrix rows = 8 * test::NormalRows(500, 6, 2) * directions + test::NormalRows(500, 400, 3);
  const Pca pca = FitPca(rows, {.size = 6});
  EXPECT_TRUE((pca.basis * pca.basis.transpose()).isIdentity(1e-3F));
  EXPECT_GT((directions * pca.basis.transpose()).rowwise().norm().minCoeff(), 0.98);
}

}  // namespace
}  // namespace akin
