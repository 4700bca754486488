#include "core/image/segmentation/j_image.h"

#include <gtest/gtest.h>

#include <map>
#include <opencv2/core.hpp>

namespace akin {
namespace {

double Scatter(const std::vector<cv::Point2d>& points) {
  cv::Point2d mean;
  for (const cv::Point2d& point : points) mean += point / static_cast<double>(points.size());
  double scatter = 0;
  for (const cv::Point2d& point : points) scatter += (point - mean).dot(point - mean);
  return scatter;
}

double JByDefinition(const cv::Mat1b& window) {
  std::vector<cv::Point2d> all;
  std::map<int, std::vector<cv::Point2d>> by_class;
  for (int y = 0; y < window.rows; ++y) {
    for (int x = 0; x < window.cols; ++x) by_class[window(y, x)].push_back(all.emplace_back(x, y));
  }
  double within = 0;
  for (const auto& [number, points] : by_class) within += Scatter(points);
  return (Scatter(all) - within) / std::max(within, 1.0);
}

template <int kRadius>
void ExpectJByDefinition(const cv::Mat1b& classes) {
  const cv::Mat1f j = JImage<kRadius>(classes);
  for (int y = 0; y < j.rows; ++y) {
    for (int x = 0; x < j.cols; ++x) {
      const cv::Rect window(x - kRadius, y - kRadius, 2 * kRadius + 1, 2 * kRadius + 1);
      const double expected = JByDefinition(classes(window & cv::Rect({}, j.size())));
      ASSERT_NEAR(j(y, x), expected, 1e-4 * (1 + expected)) << x << ' ' << y;
    }
  }
}

TEST(JImage, FollowsTheDefinitionUpToTheEdges) {
  cv::RNG random(1);
  for (const cv::Size size : {cv::Size(35, 12), {3, 96}, {1, 1}}) {
    for (const int count : {1, 2, 16}) {
      cv::Mat1b classes(size);
      random.fill(classes, cv::RNG::UNIFORM, 0, count);
      classes.colRange(0, size.width / 3) = 0;
      ExpectJByDefinition<kFineRadius>(classes);
      ExpectJByDefinition<kCoarseRadius>(classes);
    }
  }
}

}  // namespace
}  // namespace akin
