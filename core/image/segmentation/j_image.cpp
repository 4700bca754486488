#include "core/image/segmentation/j_image.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

#include "core/base/vectorise.h"

namespace akin {
namespace {

// For one colour class, over the window's rows: its pixels in each column, and the sum of their y.
// These are small whole numbers, so running sums are exact. Both have `radius` zeros at each end.
struct ClassColumns {
  std::vector<float> count;
  std::vector<float> sum_y;
};

void AddRow(const cv::Mat1b& classes, int y, float sign, int radius,
            std::vector<ClassColumns>& columns) {
  if (y < 0 || y >= classes.rows) return;
  const uchar* row = classes[y];
  for (int x = 0; x < classes.cols; ++x) {
    columns[row[x]].count[radius + x] += sign;
    columns[row[x]].sum_y[radius + x] += sign * y;
  }
}

// One class's part of S_T - S_W = sum_c n_c |mean_c - mean|^2, along a row. `shift_x` is the
// window's mean x less the pixel's. A fixed radius lets the sums stay in registers.
template <int kRadius>
AKIN_VECTORISED void AddClass(const ClassColumns& columns, const float* shift_x, float mean_y,
                              int width, float* between) {
  const float* counts = columns.count.data() + kRadius;
  const float* sums_y = columns.sum_y.data() + kRadius;
#pragma omp simd
  for (int x = 0; x < width; ++x) {
    float count = counts[x];
    float sum_x = 0;
    float sum_y = sums_y[x];
    for (int k = 1; k <= kRadius; ++k) {
      count += counts[x + k] + counts[x - k];
      sum_x += k * (counts[x + k] - counts[x - k]);
      sum_y += sums_y[x + k] + sums_y[x - k];
    }
    const float dx = sum_x - count * shift_x[x];
    const float dy = sum_y - count * mean_y;
    between[x] += (dx * dx + dy * dy) / (count + 1e-9F);
  }
}

// From S_T - S_W to J, in place, for windows of `rows` by `widths`.
AKIN_VECTORISED void DivideByWithin(float rows, const float* widths, int count, float* values) {
#pragma omp simd
  for (int x = 0; x < count; ++x) {
    const float total = rows * widths[x] * (rows * rows + widths[x] * widths[x] - 2) / 12;
    const float within = total - values[x];
    values[x] /= within > 1 ? within : 1;
  }
}

}  // namespace

template <int kRadius>
cv::Mat1f JImage(const cv::Mat1b& classes) {
  const int width = classes.cols;
  std::vector<float> widths(width);
  std::vector<float> shift_x(width);
  for (int x = 0; x < width; ++x) {
    const int left = std::max(x - kRadius, 0);
    const int right = std::min(x + kRadius, width - 1);
    widths[x] = right - left + 1;
    shift_x[x] = 0.5F * (left + right) - x;
  }
  double last_class = 0;
  cv::minMaxIdx(classes, nullptr, &last_class);
  const std::vector<float> zeros(width + 2 * kRadius);
  std::vector<ClassColumns> columns(static_cast<int>(last_class) + 1, {zeros, zeros});
  cv::Mat1f j(classes.size(), 0);
  for (int y = -kRadius; y < classes.rows; ++y) {
    AddRow(classes, y + kRadius, 1, kRadius, columns);
    AddRow(classes, y - kRadius - 1, -1, kRadius, columns);
    if (y < 0) continue;
    const int top = std::max(y - kRadius, 0);
    const int bottom = std::min(y + kRadius, classes.rows - 1);
    for (const ClassColumns& one : columns) {
      AddClass<kRadius>(one, shift_x.data(), 0.5F * (top + bottom), width, j[y]);
    }
    DivideByWithin(bottom - top + 1, widths.data(), width, j[y]);
  }
  return j;
}

template cv::Mat1f JImage<kCoarseRadius>(const cv::Mat1b&);
template cv::Mat1f JImage<kFineRadius>(const cv::Mat1b&);

}  // namespace akin
