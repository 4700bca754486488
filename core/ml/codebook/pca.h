#pragma once

#include <string>

#include "core/base/matrix.h"

namespace akin {

// y = (x - mean) basis^T
struct Pca {
  RowVector mean;
  Matrix basis;  // One direction a row, of falling variance.

  Eigen::Index Size() const { return basis.rows(); }
  Matrix Project(const MatrixView& rows) const;

  // The d for which d . Project(x) is direction . (x - mean), within the directions kept.
  RowVector ProjectDirection(const RowVector& direction) const;

  void Save(const std::string& name, NamedMatrices& matrices) const;
  static Pca Load(const std::string& name, const NamedMatrices& matrices);
};

struct PcaOptions {
  Eigen::Index size = 0;  // Always this many directions; those without variance are zero.
  float whitening = 0;    // Each direction is divided by its variance to this power.
};

Pca FitPca(const MatrixView& rows, const PcaOptions& options);

// Keeps the columns, each with the deviation 1 / sqrt(columns).
Pca FitStandardisation(const MatrixView& rows);

}  // namespace akin
