#include "core/features/patches.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/vectorise.h"
#include "core/features/canvas.h"

namespace akin {
namespace {

constexpr int kBins = kDirections / 2;

// Means over a square: gradient magnitude by direction, then L, u and v, then their squares.
using Cell = cv::Vec<float, 16>;
using Cells = cv::Mat_<Cell>;

Cells FineCells(Canvas& canvas) {
  const auto& gradients = canvas.Slopes().cells;
  Cells cells(gradients.size(), Cell());
  for (int c = 0; c < 3; ++c) {
    const cv::Mat1f& plane = canvas.Colours()[c];
    const cv::Mat1f squares = Halve(Halve(cv::Mat1f(plane.mul(plane))));
    const cv::Mat1f& means = canvas.Colours(2)[c];
    for (int i = 0, end = cells.size().area(); i < end; ++i) {
      cells[0][i][kBins + c] = means[0][i];
      cells[0][i][kBins + 3 + c] = squares[0][i];
    }
  }
  for (int i = 0, end = cells.size().area(); i < end; ++i) {
    const DirectionHistogram& fine = gradients[0][i];
    for (int bin = 0; bin < kBins; ++bin) {
      const float sides = fine[2 * bin + 1] + fine[(2 * bin + kDirections - 1) % kDirections];
      cells[0][i][bin] = (fine[2 * bin] + 0.5F * sides) / (kCellSide * kCellSide);
    }
  }
  return cells;
}

Cells Coarsen(const Cells& fine) {
  Cells cells(fine.size() / 2);
  for (int y = 0; y < cells.rows; ++y) {
    for (int x = 0; x < cells.cols; ++x) {
      cells(y, x) = 0.25F * (fine(2 * y, 2 * x) + fine(2 * y, 2 * x + 1) + fine(2 * y + 1, 2 * x) +
                             fine(2 * y + 1, 2 * x + 1));
    }
  }
  return cells;
}

void DescribePatch(const Cells& cells, int x, int y, float* patch) {
  constexpr float kFaint = 4;
  const std::array quarters{&cells(y, x), &cells(y, x + 1), &cells(y + 1, x), &cells(y + 1, x + 1)};
  const Cell mean = 0.25F * (*quarters[0] + *quarters[1] + *quarters[2] + *quarters[3]);
  float total = kFaint;
  for (int bin = 0; bin < kBins; ++bin) total += 4 * mean[bin];
  for (const Cell* quarter : quarters) {
    for (int bin = 0; bin < kBins; ++bin) *patch++ = std::sqrt((*quarter)[bin] / total);
  }
  for (int c = 0; c < 3; ++c) {
    const float value = mean[kBins + c];
    *patch++ = value / 100;
    *patch++ = std::sqrt(std::max(mean[kBins + 3 + c] - value * value, 0.0F)) / 40;
  }
}

}  // namespace

Matrix DescribePatches(const cv::Mat3b& pixels) {
  Canvas canvas(pixels);
  const Cells fine = FineCells(canvas);
  const std::array scales{fine, Coarsen(fine)};
  Eigen::Index count = 0;
  for (const Cells& cells : scales) count += (cells.rows - 1) * (cells.cols - 1);
  Matrix patches(count, kPatchSize);
  Eigen::Index next = 0;
  for (const Cells& cells : scales) {
    for (int y = 0; y + 1 < cells.rows; ++y) {
      for (int x = 0; x + 1 < cells.cols; ++x) DescribePatch(cells, x, y, &patches(next++, 0));
    }
  }
  return patches;
}

Matrix SamplePatches(const cv::Mat3b& pixels, int count) {
  Matrix patches = DescribePatches(pixels);
  if (patches.rows() <= count) return patches;
  Matrix sample(count, kPatchSize);
  for (int i = 0; i < count; ++i) {
    // Steps of the golden ratio fall in with no row length.
    const double place = std::fmod((i + 1) * std::numbers::phi, 1.0);
    sample.row(i) = patches.row(static_cast<Eigen::Index>(place * patches.rows()));
  }
  return sample;
}

}  // namespace akin
