#include "core/base/matrix.h"

#include <cblas.h>
#include <lapacke.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/quick_exp.h"
#include "core/base/types.h"
#include "core/base/vectorise.h"

namespace akin {
namespace {

Matrix Product(const MatrixView& a, CBLAS_TRANSPOSE a_form, const MatrixView& b,
               CBLAS_TRANSPOSE b_form) {
  const Eigen::Index rows = a_form == CblasTrans ? a.cols() : a.rows();
  const Eigen::Index inner = a_form == CblasTrans ? a.rows() : a.cols();
  const Eigen::Index columns = b_form == CblasTrans ? b.rows() : b.cols();
  if (rows == 0 || columns == 0 || inner == 0) return Matrix::Zero(rows, columns);
  Matrix product(rows, columns);
  if (rows == 1 && a_form == CblasNoTrans) {  // Spares the copy of b that a matrix product makes.
    cblas_sgemv(CblasRowMajor, b_form == CblasTrans ? CblasNoTrans : CblasTrans, b.rows(), b.cols(),
                1, b.data(), b.outerStride(), a.data(), 1, 0, product.setZero().data(), 1);
  } else {
    cblas_sgemm(CblasRowMajor, a_form, b_form, rows, columns, inner, 1, a.data(), a.outerStride(),
                b.data(), b.outerStride(), 0, product.data(), columns);
  }
  return product;
}

}  // namespace

Matrix Multiply(const MatrixView& a, const MatrixView& b) {
  return Product(a, CblasNoTrans, b, CblasNoTrans);
}

Matrix DotProducts(const MatrixView& a, const MatrixView& b) {
  return Product(a, CblasNoTrans, b, CblasTrans);
}

Matrix TransposedTimes(const MatrixView& a, const MatrixView& b) {
  return Product(a, CblasTrans, b, CblasNoTrans);
}

Matrix Gram(const MatrixView& a) {
  Matrix half = Matrix::Zero(a.rows(), a.rows());
  if (a.size() == 0) return half;
  cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, a.rows(), a.cols(), 1, a.data(),
              a.outerStride(), 0, half.data(), a.rows());
  return half.selfadjointView<Eigen::Lower>();
}

EigenPairs LargestEigenPairs(Matrix symmetric, Eigen::Index count) {
  const auto size = static_cast<int>(symmetric.rows());
  count = std::min<Eigen::Index>(count, size);
  if (count == 0) return {Vector(), Matrix(0, size)};
  Vector values(size);
  // LAPACK's columns are our rows.
  if (LAPACKE_ssyevd(LAPACK_COL_MAJOR, 'V', 'L', size, symmetric.data(), size, values.data()) !=
      0) {
    throw Error("An eigenvalue problem had no solution.");
  }
  return {values.tail(count).reverse(), symmetric.bottomRows(count).colwise().reverse()};
}

Matrix InvertPositiveDefinite(Matrix matrix) {
  const auto size = static_cast<int>(matrix.rows());
  if (size == 0) return matrix;
  if (LAPACKE_spotrf(LAPACK_COL_MAJOR, 'L', size, matrix.data(), size) != 0 ||
      LAPACKE_spotri(LAPACK_COL_MAJOR, 'L', size, matrix.data(), size) != 0) {
    throw Error("A matrix that had to be inverted is not positive definite.");
  }
  return matrix.selfadjointView<Eigen::Upper>();
}

Matrix Orthonormalise(Matrix rows) {
  const auto count = static_cast<int>(rows.rows());
  const auto size = static_cast<int>(rows.cols());
  Vector reflectors(count);
  LAPACKE_sgeqrf(LAPACK_COL_MAJOR, size, count, rows.data(), size, reflectors.data());
  LAPACKE_sorgqr(LAPACK_COL_MAJOR, size, count, count, rows.data(), size, reflectors.data());
  return rows;
}

void NormaliseRows(Eigen::Ref<Matrix> rows) {
  for (auto row : rows.rowwise()) row.normalize();
}

float Deviation(const Vector& values) {
  return std::sqrt((values.array() - values.mean()).square().mean());
}

AKIN_VECTORISED void Exponentiate(std::span<float> values) {
  for (float& value : values) value = QuickExp(value);
}

}  // namespace akin
