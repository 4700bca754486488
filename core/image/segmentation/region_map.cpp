#include "core/image/segmentation/region_map.h"

#include <algorithm>
#include <array>
#include <vector>

namespace akin {
namespace {

// The two old pixels between which a new one lies.
struct Between {
  int first = 0;
  int second = 0;
  float second_share = 0;
};

std::vector<Between> PlaceBetween(int old_count, int new_count) {
  std::vector<Between> places(new_count);
  for (int i = 0; i < new_count; ++i) {
    const double at = std::clamp((i + 0.5) * old_count / new_count - 0.5, 0.0, old_count - 1.0);
    const auto first = static_cast<int>(at);
    places[i] = {first, std::min(first + 1, old_count - 1), static_cast<float>(at - first)};
  }
  return places;
}

uchar HeaviestCorner(const std::array<uchar, 4>& corners, float right, float lower) {
  const std::array weights{(1 - right) * (1 - lower), right * (1 - lower), (1 - right) * lower,
                           right * lower};
  return std::ranges::max(corners, {}, [&](uchar region) {
    float weight = 0;
    for (int i = 0; i < 4; ++i) weight += corners[i] == region ? weights[i] : 0;
    return weight;
  });
}

}  // namespace

cv::Mat1b ScaleRegionMap(const cv::Mat1b& map, cv::Size size) {
  const std::vector<Between> columns = PlaceBetween(map.cols, size.width);
  const std::vector<Between> rows = PlaceBetween(map.rows, size.height);
  cv::Mat1b scaled(size);
  for (int y = 0; y < size.height; ++y) {
    const uchar* upper = map[rows[y].first];
    const uchar* lower = map[rows[y].second];
    uchar* next = scaled[y];
    for (const auto& [left, right, share] : columns) {
      const std::array corners{upper[left], upper[right], lower[left], lower[right]};
      const bool inside = std::ranges::count(corners, corners[0]) == 4;
      *next++ = inside ? corners[0] : HeaviestCorner(corners, share, rows[y].second_share);
    }
  }
  return scaled;
}

cv::Mat3b OutlineRegions(const cv::Mat3b& pixels, const cv::Mat1b& map) {
  const cv::Mat1b regions = ScaleRegionMap(map, pixels.size());
  const int thickness = 1 + std::max(pixels.cols, pixels.rows) / 1000;
  cv::Mat3b outlined = pixels.clone();
  for (int y = 0; y < pixels.rows; ++y) {
    for (int x = 0; x < pixels.cols; ++x) {
      const auto border_within = [&](int step) {
        return regions(y, x) != regions(y, std::clamp(x + step, 0, pixels.cols - 1)) ||
               regions(y, x) != regions(std::clamp(y + step, 0, pixels.rows - 1), x);
      };
      if (border_within(-thickness)) outlined(y, x) = cv::Vec3b::all(0);
      if (border_within(thickness)) outlined(y, x) = cv::Vec3b::all(255);
    }
  }
  return outlined;
}

}  // namespace akin
