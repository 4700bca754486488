#include "core/segmentation/merging.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/segmentation/j_image.h"

namespace akin {
namespace {

constexpr float kMergeDistance = 0.4F;

struct Histogram {
  cv::Vec<float, kMostColourClasses> counts;
  float area = 0;
};

struct Border {
  int first = 0;
  int second = 0;
  float distance = 0;
};

float Distance(const Histogram& a, const Histogram& b) {
  return static_cast<float>(cv::norm(a.counts / a.area - b.counts / b.area));
}

std::vector<Border> FindBorders(const Partition& regions) {
  cv::Mat1b touch(regions.count, regions.count, uchar{0});
  const cv::Mat1i& labels = regions.labels;
  for (int y = 0; y < labels.rows; ++y) {
    for (int x = 0; x < labels.cols; ++x) {
      if (x > 0) touch(labels(y, x), labels(y, x - 1)) = 1;
      if (y > 0) touch(labels(y, x), labels(y - 1, x)) = 1;
    }
  }
  std::vector<Border> borders;
  for (int a = 0; a < regions.count; ++a) {
    for (int b = a + 1; b < regions.count; ++b) {
      if (touch(a, b) != 0 || touch(b, a) != 0) borders.push_back({a, b});
    }
  }
  return borders;
}

Partition Renumber(const Partition& regions, const std::vector<int>& owners) {
  Partition merged{cv::Mat1i(regions.labels.size()), 0};
  std::vector<int> numbers(regions.count, -1);
  for (int i = 0, end = regions.labels.size().area(); i < end; ++i) {
    int& number = numbers[owners[regions.labels[0][i]]];
    if (number < 0) number = merged.count++;
    merged.labels[0][i] = number;
  }
  return merged;
}

}  // namespace

Partition MergeRegions(const Partition& regions, const cv::Mat1b& classes, int most_regions) {
  std::vector<Histogram> histograms(regions.count);
  for (int i = 0, end = classes.size().area(); i < end; ++i) {
    Histogram& histogram = histograms[regions.labels[0][i]];
    ++histogram.counts[classes.data[i]];
    ++histogram.area;
  }
  std::vector<Border> borders = FindBorders(regions);
  const auto measure = [&](Border& border) {
    border.distance = Distance(histograms[border.first], histograms[border.second]);
  };
  std::ranges::for_each(borders, measure);

  std::vector<int> owners(regions.count);
  std::iota(owners.begin(), owners.end(), 0);
  for (int left = regions.count; !borders.empty(); --left) {
    const auto [kept, dropped, distance] = std::ranges::min(borders, {}, &Border::distance);
    if (distance >= kMergeDistance && left <= most_regions) break;
    histograms[kept].counts += histograms[dropped].counts;
    histograms[kept].area += histograms[dropped].area;
    std::ranges::replace(owners, dropped, kept);
    for (Border& border : borders) {
      if (border.first == dropped) border.first = kept;
      if (border.second == dropped) border.second = kept;
      if (border.first == kept || border.second == kept) measure(border);
    }
    std::erase_if(borders, [](const Border& border) { return border.first == border.second; });
  }
  return Renumber(regions, owners);
}

}  // namespace akin
