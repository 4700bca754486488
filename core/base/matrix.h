#pragma once

#include <Eigen/Core>
#include <map>
#include <span>
#include <string>

namespace akin {

// One item (a picture, a region, a patch) a row.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using MatrixView = Eigen::Ref<const Matrix>;
using Vector = Eigen::VectorXf;
using RowVector = Eigen::RowVectorXf;

// The form in which a trained model is stored.
using NamedMatrices = std::map<std::string, Matrix>;

// Large products go through BLAS, which picks its vector instructions at run time; Eigen's own are
// fixed when compiling.
Matrix Multiply(const MatrixView& a, const MatrixView& b);         // a b
Matrix DotProducts(const MatrixView& a, const MatrixView& b);      // a b^T
Matrix TransposedTimes(const MatrixView& a, const MatrixView& b);  // a^T b
Matrix Gram(const MatrixView& a);                                  // a a^T

struct EigenPairs {
  Vector values;   // Largest first.
  Matrix vectors;  // One a row.
};

// The `count` largest eigenvalues of a symmetric matrix, with their vectors.
EigenPairs LargestEigenPairs(Matrix symmetric, Eigen::Index count);

Matrix InvertPositiveDefinite(Matrix matrix);

// Rows of unit length at right angles that span these. There must be no more rows than columns.
Matrix Orthonormalise(Matrix rows);

// Rows of zeros stay zero.
void NormaliseRows(Eigen::Ref<Matrix> rows);

// The standard deviation.
float Deviation(const Vector& values);

// x <- e^x, to a relative error of 1e-6. Arguments are clamped to [-80, 80].
void Exponentiate(std::span<float> values);

inline std::span<float> Values(Matrix& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}

inline Eigen::Map<const RowVector> AsRow(std::span<const float> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

}  // namespace akin
