#include "core/image/segmentation/merging.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace akin {
namespace {

constexpr float kMergeCost = 0.45F;

struct Histogram {
  cv::Vec<float, kMostColourClasses> counts;
  float area = 0;
};

struct Border {
  int first = 0;
  int second = 0;
  float length = 0;      // In pairs of pixels.
  float root_steps = 0;  // Their colour distances; roots keep a few large ones from deciding.
  float cost = 0;
};

float MergeCost(const Histogram& a, const Histogram& b, const Border& border, int picture_area) {
  const auto distance = static_cast<float>(cv::norm(a.counts / a.area - b.counts / b.area));
  const float root_step = border.root_steps / border.length;
  const float size = std::sqrt(a.area * b.area / (a.area + b.area) / picture_area);
  return distance * root_step * root_step * size;
}

std::vector<Border> FindBorders(const Partition& regions, const Luv& luv) {
  std::vector<Border> borders;
  cv::Mat1i positions(regions.count, regions.count, -1);
  const int* labels = regions.labels[0];
  const auto compare = [&](int pixel, int other) {
    if (labels[pixel] == labels[other]) return;
    const auto [first, second] = std::minmax(labels[pixel], labels[other]);
    int& position = positions(first, second);
    if (position < 0) {
      position = static_cast<int>(borders.size());
      borders.push_back({first, second});
    }
    cv::Vec3f step;
    for (int c = 0; c < 3; ++c) step[c] = luv[c][0][pixel] - luv[c][0][other];
    ++borders[position].length;
    borders[position].root_steps += std::sqrt(std::sqrt(step.dot(step)));
  };
  const int width = regions.labels.cols;
  for (int y = 0, pixel = 0; y < regions.labels.rows; ++y) {
    for (int x = 0; x < width; ++x, ++pixel) {
      if (x > 0) compare(pixel, pixel - 1);
      if (y > 0) compare(pixel, pixel - width);
    }
  }
  return borders;
}

// Hands the borders of `dropped` to `kept`. Two with the same neighbour become one.
void JoinBorders(std::vector<Border>& borders, int kept, int dropped, int region_count) {
  std::vector<Border*> with_neighbour(region_count);
  for (Border& border : borders) {
    if (border.first == dropped) border.first = kept;
    if (border.second == dropped) border.second = kept;
    if (border.first != kept && border.second != kept) continue;
    Border*& earlier = with_neighbour[border.first == kept ? border.second : border.first];
    if (earlier == nullptr) {
      earlier = &border;
    } else {
      earlier->length += border.length;
      earlier->root_steps += border.root_steps;
      border.second = border.first;
    }
  }
  std::erase_if(borders, [](const Border& border) { return border.first == border.second; });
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

Partition MergeRegions(const Partition& regions, const cv::Mat1b& classes, const Luv& luv,
                       int most_regions) {
  std::vector<Histogram> histograms(regions.count);
  for (int i = 0, end = classes.size().area(); i < end; ++i) {
    Histogram& histogram = histograms[regions.labels[0][i]];
    ++histogram.counts[classes.data[i]];
    ++histogram.area;
  }
  std::vector<Border> borders = FindBorders(regions, luv);
  const auto measure = [&](Border& border) {
    border.cost = MergeCost(histograms[border.first], histograms[border.second], border,
                            classes.size().area());
  };
  std::ranges::for_each(borders, measure);

  std::vector<int> owners(regions.count);
  std::iota(owners.begin(), owners.end(), 0);
  for (int left = regions.count; !borders.empty(); --left) {
    const Border& cheapest = *std::ranges::min_element(borders, {}, &Border::cost);
    if (cheapest.cost >= kMergeCost && left <= most_regions) break;
    const int kept = cheapest.first;
    const int dropped = cheapest.second;
    histograms[kept].counts += histograms[dropped].counts;
    histograms[kept].area += histograms[dropped].area;
    std::ranges::replace(owners, dropped, kept);
    JoinBorders(borders, kept, dropped, regions.count);
    for (Border& border : borders) {
      if (border.first == kept || border.second == kept) measure(border);
    }
  }
  return Renumber(regions, owners);
}

}  // namespace akin
