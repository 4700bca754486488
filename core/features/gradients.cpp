#include "core/features/gradients.h"

#include <numbers>
#include <opencv2/core.hpp>

#include "core/image/segmentation/working_size.h"

namespace akin {

Gradients FindGradients(const cv::Mat1f& plane) {
  const cv::Mat1f padded = Pad(plane, 1);
  const auto shifted = [&](int x, int y) { return padded({{1 + x, 1 + y}, plane.size()}); };
  Gradients gradients;
  cv::cartToPolar(shifted(1, 0) - shifted(-1, 0), shifted(0, 1) - shifted(0, -1),
                  gradients.magnitude, gradients.direction);
  gradients.direction *= kDirections / (2 * std::numbers::pi);

  gradients.cells = cv::Mat::zeros(plane.size() / kCellSide, CV_32FC(kDirections));
  for (int y = 0; y < gradients.cells.rows * kCellSide; ++y) {
    DirectionHistogram* cells = gradients.cells[y / kCellSide];
    const float* magnitude = gradients.magnitude[y];
    const float* direction = gradients.direction[y];
    // Neighbours are visited far apart in time, since they often add to the same bin.
    for (int first = 0; first < kCellSide; ++first) {
      for (int cell = 0, x = first; cell < gradients.cells.cols; ++cell, x += kCellSide) {
        const auto lower = static_cast<unsigned>(direction[x]);
        const float upper_part = magnitude[x] * (direction[x] - lower);
        cells[cell].val[lower % kDirections] += magnitude[x] - upper_part;
        cells[cell].val[(lower + 1) % kDirections] += upper_part;
      }
    }
  }
  return gradients;
}

}  // namespace akin
