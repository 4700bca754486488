#include "core/image/segmentation/growing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/base/vectorise.h"
#include "core/image/segmentation/working_size.h"

namespace akin {
namespace {

constexpr int kUnclaimed = -1;

// A valley lies this many deviations below its region's mean.
constexpr double kValleyDepth = 0.2;

// Pixels that touch the next region are left out, so that no valley spans two.
cv::Mat1b FindValleys(const Partition& regions, const cv::Mat1f& j) {
  std::vector<cv::Vec3d> moments(regions.count);
  for (int y = 0; y < j.rows; ++y) {
    const int* labels = regions.labels[y];
    const float* values = j[y];
    for (int x = 0; x < j.cols;) {
      const int region = labels[x];
      cv::Vec3d run;
      for (; x < j.cols && labels[x] == region; ++x) {
        run += cv::Vec3d(1, values[x], values[x] * values[x]);
      }
      moments[region] += run;
    }
  }
  std::vector<float> ceilings;
  for (const cv::Vec3d& sums : moments) {
    const double mean = sums[1] / sums[0];
    const double deviation = std::sqrt(std::max(sums[2] / sums[0] - mean * mean, 1e-8));
    // Around a small thing on a plain ground, the deviation is many times the mean.
    ceilings.push_back(std::max(mean - kValleyDepth * deviation, mean / 2));
  }
  cv::Mat1b is_low(j.size());
  for (int y = 0; y < j.rows; ++y) {
    const int* row = regions.labels[y];
    const int* below = regions.labels[std::min(y + 1, j.rows - 1)];
    const float* values = j[y];
    uchar* low = is_low[y];
    for (int x = 0, width = j.cols; x < width; ++x) {
      const bool inside = row[x] == below[x] && row[x] == row[std::min(x + 1, width - 1)];
      low[x] = inside ? values[x] < ceilings[row[x]] : 0;
    }
  }
  return is_low;
}

// A region with fewer than two seeds is its own seed.
Partition PlantSeeds(const Partition& regions, const cv::Mat1f& j, int least_area) {
  cv::Mat1i valley_map;
  const int valley_count = cv::connectedComponents(FindValleys(regions, j), valley_map, 4);
  const int* valleys = valley_map[0];
  const int* labels = regions.labels[0];
  const int area = j.size().area();
  std::vector<int> areas(valley_count);
  std::vector<std::vector<int>> large_valleys(regions.count);
  for (int i = 0; i < area; ++i) {
    if (valleys[i] != 0 && ++areas[valleys[i]] == least_area) {
      large_valleys[labels[i]].push_back(valleys[i]);
    }
  }

  Partition seeds{cv::Mat1i(j.size()), 0};
  std::vector<int> seed_of_region(regions.count, kUnclaimed);
  std::vector<int> seed_of_valley(valley_count, kUnclaimed);
  for (int region = 0; region < regions.count; ++region) {
    if (large_valleys[region].size() < 2) {
      seed_of_region[region] = seeds.count++;
    } else {
      for (const int valley : large_valleys[region]) seed_of_valley[valley] = seeds.count++;
    }
  }
  int* seed = seeds.labels[0];
  for (int i = 0; i < area; ++i) {
    seed[i] = std::max(seed_of_region[labels[i]], seed_of_valley[valleys[i]]);
  }
  return seeds;
}

constexpr int kFloodLevels = 128;

AKIN_VECTORISED void FindLevels(const float* values, int count, int* levels) {
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    levels[i] = static_cast<int>((kFloodLevels - 1) * std::sqrt(values[i] / (1 + values[i])));
  }
}

// Meyer's flooding, with one first-in first-out queue for each level of J.
void Flood(const cv::Mat1i& regions, const cv::Mat1f& j, cv::Mat1i& seeds) {
  // A rim that belongs to no region spares the checks at the picture's edge.
  cv::Mat1i rimmed_regions;
  cv::Mat1i rimmed_seeds;
  cv::copyMakeBorder(regions, rimmed_regions, 1, 1, 1, 1, cv::BORDER_CONSTANT, -1);
  cv::copyMakeBorder(seeds, rimmed_seeds, 1, 1, 1, 1, cv::BORDER_CONSTANT, kUnclaimed);
  const int* region = rimmed_regions[0];
  int* label = rimmed_seeds[0];
  const int stride = rimmed_seeds.cols;
  const int area = rimmed_seeds.size().area();
  std::vector<int> levels(area);
  FindLevels(Pad(j, 1).ptr<float>(), area, levels.data());

  // The queues are linked lists, whose heads follow the pixels in `next`. Pixel 0 ends a list.
  std::vector<int> next(area + kFloodLevels);
  std::array<int, kFloodLevels> tails{};
  std::iota(tails.begin(), tails.end(), area);
  const auto claim_neighbours = [&](int from, int least_level) {
    for (const int pixel : {from - 1, from + 1, from - stride, from + stride}) {
      if (label[pixel] != kUnclaimed || region[pixel] != region[from]) continue;
      label[pixel] = label[from];
      int& tail = tails[std::max(levels[pixel], least_level)];
      tail = next[tail] = pixel;
    }
  };
  for (int y = 0; y < seeds.rows; ++y) {
    const int* row = seeds[y];
    for (int x = 0, width = seeds.cols; x < width; ++x) {
      if (row[x] != kUnclaimed) claim_neighbours((y + 1) * stride + x + 1, 0);
    }
  }
  for (int level = 0; level < kFloodLevels; ++level) {
    for (int pixel = next[area + level]; pixel != 0; pixel = next[pixel]) {
      claim_neighbours(pixel, level);
    }
  }
  rimmed_seeds({{1, 1}, seeds.size()}).copyTo(seeds);
}

}  // namespace

Partition SplitRegions(const Partition& regions, const cv::Mat1f& j, int least_seed_area,
                       const cv::Mat1f& flood_j) {
  Partition seeds = PlantSeeds(regions, j, least_seed_area);
  Flood(regions.labels, flood_j, seeds.labels);
  return seeds;
}

}  // namespace akin
