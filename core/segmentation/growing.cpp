#include "core/segmentation/growing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace akin {
namespace {

constexpr int kUnclaimed = -1;

// A seed lies below mean + a deviation of its region's J, for the a that gives the most seeds.
constexpr std::array kThresholds{-0.6F, -0.4F, -0.2F, 0.0F, 0.2F, 0.4F};

// J in deviations from its region's mean. Pixels that touch the next region are set out of reach,
// so that no seed spans two.
cv::Mat1f Standardise(const Partition& regions, const cv::Mat1f& j) {
  std::vector<cv::Vec3d> moments(regions.count);
  const int* labels = regions.labels[0];
  const float* values = j[0];
  for (int i = 0, end = j.size().area(); i < end; ++i) {
    moments[labels[i]] += cv::Vec3d(1, values[i], values[i] * values[i]);
  }
  std::vector<float> means;
  std::vector<float> scales;
  for (const cv::Vec3d& sums : moments) {
    const double mean = sums[1] / sums[0];
    means.push_back(mean);
    scales.push_back(1 / std::sqrt(std::max(sums[2] / sums[0] - mean * mean, 1e-8)));
  }
  cv::Mat1f scores(j.size());
  for (int y = 0; y < j.rows; ++y) {
    const int* row = regions.labels[y];
    const int* below = regions.labels[std::min(y + 1, j.rows - 1)];
    for (int x = 0; x < j.cols; ++x) {
      const bool inside = row[x] == below[x] && row[x] == row[std::min(x + 1, j.cols - 1)];
      scores(y, x) = inside ? (j(y, x) - means[row[x]]) * scales[row[x]] : 1e9F;
    }
  }
  return scores;
}

struct Valleys {
  cv::Mat1i labels;
  int count = 0;
  std::vector<std::vector<int>> seeds;  // For each region, its valleys that are large enough.
};

Valleys FindValleys(const Partition& regions, const cv::Mat1b& is_low, int least_area) {
  Valleys valleys;
  valleys.count = cv::connectedComponents(is_low, valleys.labels, 4);
  valleys.seeds.resize(regions.count);
  std::vector<int> areas(valleys.count);
  const int* labels = valleys.labels[0];
  for (int i = 0, end = is_low.size().area(); i < end; ++i) {
    if (labels[i] != 0 && ++areas[labels[i]] == least_area) {
      valleys.seeds[regions.labels[0][i]].push_back(labels[i]);
    }
  }
  return valleys;
}

// A region with fewer than two seeds is its own seed.
Partition PlantSeeds(const Partition& regions, const cv::Mat1f& j, int least_area) {
  const cv::Mat1f scores = Standardise(regions, j);
  std::vector<Valleys> trials;
  trials.reserve(kThresholds.size());
  for (const float a : kThresholds) trials.push_back(FindValleys(regions, scores < a, least_area));

  Partition seeds{cv::Mat1i(j.size()), 0};
  std::vector<const int*> valley_of_pixel(regions.count);
  std::vector<std::vector<int>> seed_of_valley(regions.count);
  for (int region = 0; region < regions.count; ++region) {
    const Valleys& best = *std::ranges::max_element(
        trials, {}, [&](const Valleys& trial) { return trial.seeds[region].size(); });
    valley_of_pixel[region] = best.labels[0];
    if (best.seeds[region].size() < 2) {
      seed_of_valley[region].assign(best.count, seeds.count++);
    } else {
      seed_of_valley[region].assign(best.count, kUnclaimed);
      for (const int valley : best.seeds[region]) seed_of_valley[region][valley] = seeds.count++;
    }
  }
  const int* labels = regions.labels[0];
  for (int i = 0, end = j.size().area(); i < end; ++i) {
    seeds.labels[0][i] = seed_of_valley[labels[i]][valley_of_pixel[labels[i]][i]];
  }
  return seeds;
}

// Meyer's flooding, with one first-in first-out queue for each level of J.
void Flood(const cv::Mat1i& regions, const cv::Mat1f& j, cv::Mat1i& seeds) {
  constexpr int kLevels = 128;
  const int width = j.cols;
  const int area = j.size().area();
  const int* region = regions[0];
  int* label = seeds[0];
  std::array<std::vector<int>, kLevels> queues;
  const auto claim_neighbours = [&](int from, int x, int least_level) {
    const auto claim = [&](int pixel) {
      if (label[pixel] != kUnclaimed || region[pixel] != region[from]) return;
      label[pixel] = label[from];
      const float value = j[0][pixel];
      const auto level = static_cast<int>((kLevels - 1) * std::sqrt(value / (1 + value)));
      queues[std::max(level, least_level)].push_back(pixel);
    };
    if (x > 0) claim(from - 1);
    if (x + 1 < width) claim(from + 1);
    if (from >= width) claim(from - width);
    if (from + width < area) claim(from + width);
  };
  const cv::Mat1b is_seed = seeds != kUnclaimed;
  for (int y = 0; y < j.rows; ++y) {
    for (int x = 0; x < width; ++x) {
      if (is_seed(y, x) != 0) claim_neighbours(y * width + x, x, 0);
    }
  }
  for (int level = 0; level < kLevels; ++level) {
    for (std::size_t i = 0; i < queues[level].size(); ++i) {
      claim_neighbours(queues[level][i], queues[level][i] % width, level);
    }
  }
}

}  // namespace

Partition SplitRegions(const Partition& regions, const cv::Mat1f& j, int least_seed_area,
                       const cv::Mat1f& flood_j) {
  Partition seeds = PlantSeeds(regions, j, least_seed_area);
  Flood(regions.labels, flood_j, seeds.labels);
  return seeds;
}

}  // namespace akin
