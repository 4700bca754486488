#pragma once

#include <Eigen/Core>

namespace akin {

// A Matrix of other values than floats.
template <typename T>
using Rows = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
template <typename T>
using RowsView = Eigen::Map<const Rows<T>>;

}  // namespace akin
