#pragma once

#include <string>

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace akin {

// p(x) = sum_k weight_k N(x; mean_k, diag(variance_k))
class GaussianMixture {
 public:
  GaussianMixture() = default;
  // One component a row. Weights and variances are positive.
  GaussianMixture(RowVector weights, Matrix means, Matrix variances);

  Eigen::Index Size() const { return means_.rows(); }
  const RowVector& Weights() const { return weights_; }
  const Matrix& Means() const { return means_; }
  const Matrix& Variances() const { return variances_; }

  // ln(weight_k N_k(x)), rows by components.
  Matrix LogDensities(const MatrixView& rows) const;

  // Each row's share in each component, with the log-densities divided by `temperature`: above 1
  // is softer than Bayes' rule and below 1 sharper. Shares under 1e-12 of the largest are 0.
  Matrix Posteriors(const MatrixView& rows, float temperature = 1) const;

  void Save(const std::string& name, NamedMatrices& matrices) const;
  static GaussianMixture Load(const std::string& name, const NamedMatrices& matrices);

 private:
  RowVector weights_;
  Matrix means_;
  Matrix variances_;
  // A log-density is the dot product of a row of these with (z, z^2, 1), where z = x - centre.
  RowVector centre_;
  Matrix coefficients_;
};

struct MixtureOptions {
  int iterations = 10;           // Of EM at the final size; sizes on the way get fewer.
  float variance_floor = 0.01F;  // As a share of the rows' variance along the same axis.
};

// Fits exactly `size` components by splitting and EM, with no random start. The result does not
// depend on the number of threads. With few distinct rows, some components are left almost empty.
GaussianMixture FitMixture(const MatrixView& rows, Eigen::Index size,
                           const MixtureOptions& options = {}, const Job& job = {});

// The same, starting from a smaller mixture of these rows, whose heaviest components are split.
GaussianMixture GrowMixture(GaussianMixture mixture, const MatrixView& rows, Eigen::Index size,
                            const MixtureOptions& options = {}, const Job& job = {});

}  // namespace akin
