#pragma once

#include <random>
#include <vector>

#include "core/base/matrix.h"

namespace akin::test {

// Independent standard normal values.
inline Matrix NormalRows(Eigen::Index rows, Eigen::Index columns, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  Matrix values(rows, columns);
  for (float& value : Values(values)) value = normal(random);
  return values;
}

// Row i is of class i % classes: that class's centre, `spread` times a normal vector, plus noise.
inline Matrix ClusteredRows(Eigen::Index rows, Eigen::Index columns, int classes, float spread,
                            unsigned seed) {
  const Matrix centres = spread * NormalRows(classes, columns, seed + 1000);
  Matrix values = NormalRows(rows, columns, seed);
  for (Eigen::Index i = 0; i < rows; ++i) values.row(i) += centres.row(i % classes);
  return values;
}

// The classes of those rows.
inline std::vector<int> ClassesInTurn(int rows, int classes) {
  std::vector<int> labels(rows);
  for (int i = 0; i < rows; ++i) labels[i] = i % classes;
  return labels;
}

}  // namespace akin::test
