#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

namespace akin {

// The means of a float map's channels in each cell of a square grid, row by row. Cells fade into
// their neighbours, so that a small shift of the picture makes a small change.
std::vector<float> PoolOnGrid(const cv::Mat& map, int side);

// Replaces counts by the square roots of their shares, which makes Euclidean distance Hellinger's.
// Zeros stay zeros.
void TakeRootShares(std::span<float> counts);

inline void Append(std::vector<float>& values, std::span<const float> more) {
  values.insert(values.end(), more.begin(), more.end());
}

}  // namespace akin
