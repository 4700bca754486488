#include "core/segmentation/j_image.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/vectorise.h"

namespace akin {
namespace {

// These hold small whole numbers, so running sums are exact.
using PerClass = std::array<float, kMostColourClasses>;

// The pixels of one column that lie within the window's rows.
struct Column {
  PerClass count{};
  PerClass sum_y{};
};

// `columns` has 2 radius + 1 empty ones on the left and `radius` on the right.
// S_T - S_W = sum_c n_c |mean_c - mean|^2.
AKIN_VECTORISED void JRow(const Column* columns, int width, int radius, int top, int bottom,
                          float* j) {
  const int side = 2 * radius + 1;
  const auto rows = static_cast<float>(bottom - top + 1);
  const float mean_y = 0.5F * (top + bottom);
  PerClass count{};
  PerClass sum_x{};
  PerClass sum_y{};
  for (int x = -radius; x < width; ++x) {
    const Column& leaving = columns[x + radius];
    const Column& entering = columns[x + radius + side];
    const auto entering_x = static_cast<float>(x + radius);
    const auto leaving_x = static_cast<float>(x - radius - 1);
    const int left = std::max(x - radius, 0);
    const int right = std::min(x + radius, width - 1);
    const float mean_x = 0.5F * (left + right);
    float between = 0;
#pragma omp simd reduction(+ : between)
    for (int c = 0; c < kMostColourClasses; ++c) {
      count[c] += entering.count[c] - leaving.count[c];
      sum_x[c] += entering_x * entering.count[c] - leaving_x * leaving.count[c];
      sum_y[c] += entering.sum_y[c] - leaving.sum_y[c];
      const float dx = sum_x[c] - count[c] * mean_x;
      const float dy = sum_y[c] - count[c] * mean_y;
      between += (dx * dx + dy * dy) / (count[c] + 1e-9F);
    }
    if (x < 0) continue;
    const auto cols = static_cast<float>(right - left + 1);
    const float total = rows * cols * (rows * rows + cols * cols - 2) / 12;
    j[x] = between / std::max(total - between, 1.0F);
  }
}

}  // namespace

cv::Mat1f JImage(const cv::Mat1b& classes, int radius) {
  const int margin = 2 * radius + 1;
  std::vector<Column> columns(margin + classes.cols + radius);
  const auto add_row = [&](int y, float sign) {
    if (y < 0 || y >= classes.rows) return;
    for (int x = 0; x < classes.cols; ++x) {
      columns[margin + x].count[classes(y, x)] += sign;
      columns[margin + x].sum_y[classes(y, x)] += sign * y;
    }
  };
  cv::Mat1f j(classes.size());
  for (int y = -radius; y < classes.rows; ++y) {
    add_row(y + radius, 1);
    add_row(y - radius - 1, -1);
    if (y < 0) continue;
    JRow(columns.data(), classes.cols, radius, std::max(y - radius, 0),
         std::min(y + radius, classes.rows - 1), j[y]);
  }
  return j;
}

}  // namespace akin
