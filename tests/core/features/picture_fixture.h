#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <span>

#include "core/features/canvas.h"
#include "core/features/description.h"
#include "core/features/extractor.h"
#include "tests/support/test_pixels.h"

namespace akin::test {

// A picture that is at the working size already.
class PictureFixture : public testing::Test {
 protected:
  std::vector<float> Extract(std::string_view key) {
    const RowVector values =
        Description::OfPixels(pixels_).Features(FindFamily(key).value())->global;
    return {values.begin(), values.end()};
  }

  cv::Mat3b pixels_ = GrainyPicture(7, {192, 64});
  Canvas canvas_{pixels_};
};

inline auto Near(const std::vector<float>& expected, float tolerance = 1e-4F) {
  return testing::Pointwise(testing::FloatNear(tolerance), expected);
}

inline std::vector<float> RootShares(std::vector<float> counts) {
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  for (float& count : counts) count = std::sqrt(count / total);
  return counts;
}

// Each cell's mean under a tent that peaks at its centre and ends at its neighbours' centres.
inline std::vector<float> TentMeans(const cv::Mat& map, int side) {
  const auto tent = [&](int at, int length, int cell) {
    const double span = 1.0 * length / side;
    return std::max(0.0, 1 - std::abs(at + 0.5 - (cell + 0.5) * span) / std::max(span, 1.0));
  };
  std::vector<float> means;
  for (int cell = 0; cell < side * side; ++cell) {
    std::vector<double> sums(map.channels());
    double total = 0;
    for (int y = 0; y < map.rows; ++y) {
      const double down = tent(y, map.rows, cell / side);
      for (int x = 0; down > 0 && x < map.cols; ++x) {
        const double weight = down * tent(x, map.cols, cell % side);
        total += weight;
        for (int c = 0; c < map.channels(); ++c) sums[c] += weight * map.ptr<float>(y, x)[c];
      }
    }
    for (const double sum : sums) means.push_back(sum / total);
  }
  return means;
}

}  // namespace akin::test
