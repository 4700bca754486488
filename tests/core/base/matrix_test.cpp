#include "core/base/matrix.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace akin {
namespace {

TEST(Matrix, ProductsAgreeWithPlainSums) {
  for (const int rows : {0, 1, 7}) {
    const Matrix wide = Matrix::Random(rows, 9);
    const auto a = wide.middleCols(2, 5);
    const Matrix b = Matrix::Random(5, 3);
    const Matrix expected = a.lazyProduct(b);
    EXPECT_TRUE(Multiply(a, b).isApprox(expected));
    EXPECT_TRUE(DotProducts(a, Matrix(b.transpose())).isApprox(expected));
    EXPECT_TRUE(TransposedTimes(Matrix(a.transpose()), b).isApprox(expected));
  }
}

TEST(Matrix, SolvesASmallCaseKnownInClosedForm) {
  const Matrix matrix{{2, 1}, {1, 2}};
  const EigenPairs pairs = LargestEigenPairs(matrix, 5);
  EXPECT_TRUE(pairs.values.isApprox(Eigen::Vector2f(3, 1)));
  EXPECT_NEAR(pairs.vectors(0, 0) * pairs.vectors(0, 1), 0.5, 1e-6);
  EXPECT_TRUE(InvertPositiveDefinite(matrix).isApprox(Matrix{{2, -1}, {-1, 2}} / 3));
}

TEST(Matrix, ExponentiateAgreesWithTheStandardLibrary) {
  std::vector<float> arguments;
  for (int i = -8000; i <= 8000; ++i) arguments.push_back(static_cast<float>(i) / 100);
  std::vector<float> values = arguments;
  Exponentiate(values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    ASSERT_NEAR(values[i] / std::exp(static_cast<double>(arguments[i])), 1, 1e-6) << arguments[i];
  }
}

}  // namespace
}  // namespace akin
