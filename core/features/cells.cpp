#include "core/features/cells.h"

#include "core/base/vectorise.h"

namespace akin {
namespace {

CellGrid SmallestCells(const Luv& luv, const Gradients& gradients) {
  CellGrid grid;
  grid.values = cv::Mat::zeros(gradients.cells.size(), grid.values.type());
  auto* cells = grid.values.ptr<Cell>();
  const int count = grid.values.size().area();
  for (int c = 0; c < 3; ++c) {
    const cv::Mat1f means = Halve(Halve(luv[c]));
    const cv::Mat1f squares = Halve(Halve(cv::Mat1f(luv[c].mul(luv[c]))));
    for (int i = 0; i < count; ++i) {
      cells[i].colour[c] = means[0][i];
      cells[i].squares[c] = squares[0][i];
    }
  }
  for (int i = 0; i < count; ++i) {
    const DirectionHistogram& fine = gradients.cells[0][i];
    for (int bin = 0; bin < Cell::kBins; ++bin) {
      const float sides = fine[2 * bin + 1] + fine[(2 * bin + kDirections - 1) % kDirections];
      cells[i].slopes[bin] = (fine[2 * bin] + 0.5F * sides) / (kCellSide * kCellSide);
      cells[i].contrast += cells[i].slopes[bin];
    }
  }
  return grid;
}

AKIN_VECTORISED void AverageFour(const float* upper, const float* lower, int right, int count,
                                 float* means) {
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    means[i] = 0.25F * (upper[i] + upper[i + right] + lower[i] + lower[i + right]);
  }
}

CellGrid Double(const CellGrid& small) {
  const int span = small.span;
  const int channels = small.values.channels();
  CellGrid large{.span = 2 * span};
  large.values.create(small.values.rows - span, small.values.cols - span);
  for (int y = 0; y < large.values.rows; ++y) {
    AverageFour(small.values.ptr<float>(y), small.values.ptr<float>(y + span), span * channels,
                large.values.cols * channels, large.values.ptr<float>(y));
  }
  return large;
}

}  // namespace

CellPyramid SummariseCells(const Luv& luv, const Gradients& gradients) {
  CellPyramid pyramid{SmallestCells(luv, gradients)};
  for (std::size_t i = 1; i < pyramid.size(); ++i) pyramid[i] = Double(pyramid[i - 1]);
  return pyramid;
}

}  // namespace akin
