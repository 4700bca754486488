#include "core/image/segmentation/palette.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "core/base/vectorise.h"

namespace akin {
namespace {

constexpr int kIterations = 4;
constexpr float kLeastVariance = 0.25F;  // A cluster tighter than this is one colour.

struct Cluster {
  std::span<PaletteColour> points;
  PaletteColour mean;
  int widest_axis = 0;
  float scatter = 0;  // Along that axis.
};

Cluster Summarise(std::span<PaletteColour> points) {
  cv::Vec3d sum;
  cv::Vec3d squares;
  double weight = 0;
  for (const PaletteColour& point : points) {
    const cv::Vec3d colour = point.luv;
    sum += colour * point.weight;
    squares += colour.mul(colour) * point.weight;
    weight += point.weight;
  }
  const cv::Vec3d scatter = squares - sum.mul(sum) / weight;
  const auto axis = static_cast<int>(std::ranges::max_element(scatter.val) - scatter.val);
  return {points,
          {sum / weight, static_cast<float>(weight)},
          axis,
          scatter[axis] > kLeastVariance * weight ? static_cast<float>(scatter[axis]) : 0};
}

Palette SplitWidest(std::vector<PaletteColour> points, std::size_t size) {
  std::vector<Cluster> clusters{Summarise(points)};
  while (clusters.size() < size) {
    Cluster& widest = *std::ranges::max_element(clusters, {}, &Cluster::scatter);
    if (widest.scatter == 0) break;
    const int axis = widest.widest_axis;
    const std::span<PaletteColour> upper = std::ranges::partition(
        widest.points, [&](const auto& point) { return point.luv[axis] < widest.mean.luv[axis]; });
    widest = Summarise(widest.points.first(widest.points.size() - upper.size()));
    clusters.push_back(Summarise(upper));
  }
  Palette palette;
  for (const Cluster& cluster : clusters) palette.push_back(cluster.mean);
  return palette;
}

AKIN_VECTORISED void KeepNearer(const Luv& luv, const cv::Vec3f& colour, int index,
                                float* distances, int* nearest) {
  const float* l = luv[0][0];
  const float* u = luv[1][0];
  const float* v = luv[2][0];
  const int count = luv[0].size().area();
  const float colour_l = colour[0];
  const float colour_u = colour[1];
  const float colour_v = colour[2];
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const float dl = l[i] - colour_l;
    const float du = u[i] - colour_u;
    const float dv = v[i] - colour_v;
    const float distance = dl * dl + du * du + dv * dv;
    const int nearer = distance < distances[i] ? -1 : 0;
    nearest[i] = (index & nearer) | (nearest[i] & ~nearer);
    distances[i] = std::min(distance, float{distances[i]});
  }
}

}  // namespace

Palette FindPalette(const Luv& luv, const cv::Mat1f& weights, int size) {
  // One pixel in four is enough.
  const cv::Size grid((weights.cols + 1) / 2, (weights.rows + 1) / 2);
  Luv sample{cv::Mat1f(grid), cv::Mat1f(grid), cv::Mat1f(grid)};
  std::vector<PaletteColour> points(grid.area());
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      PaletteColour& point = points[y * grid.width + x];
      for (int c = 0; c < 3; ++c) sample[c](y, x) = point.luv[c] = luv[c](2 * y, 2 * x);
      point.weight = weights(2 * y, 2 * x);
    }
  }
  Palette palette = SplitWidest(points, size);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const cv::Mat1b classes = Classify(sample, palette);
    std::ranges::fill(palette, PaletteColour{});
    for (std::size_t i = 0; i < points.size(); ++i) {
      PaletteColour& colour = palette[classes.data[i]];
      colour.luv += points[i].luv * points[i].weight;
      colour.weight += points[i].weight;
    }
    std::erase_if(palette, [](const PaletteColour& colour) { return colour.weight == 0; });
    for (PaletteColour& colour : palette) colour.luv /= colour.weight;
  }
  return palette;
}

Palette MergeCloseColours(Palette palette, float distance) {
  while (true) {
    double least = distance;
    std::size_t kept = 0;
    std::size_t dropped = 0;
    for (std::size_t i = 0; i < palette.size(); ++i) {
      for (std::size_t j = i + 1; j < palette.size(); ++j) {
        if (const double gap = cv::norm(palette[i].luv - palette[j].luv); gap < least) {
          least = gap;
          kept = i;
          dropped = j;
        }
      }
    }
    if (dropped == 0) return palette;
    const PaletteColour a = palette[kept];
    const PaletteColour b = palette[dropped];
    const float weight = a.weight + b.weight;
    palette[kept] = {(a.luv * a.weight + b.luv * b.weight) / weight, weight};
    palette.erase(palette.begin() + dropped);
  }
}

cv::Mat1b Classify(const Luv& luv, const Palette& palette) {
  std::vector<float> distances(luv[0].total(), std::numeric_limits<float>::max());
  std::vector<int> nearest(distances.size());
  for (std::size_t i = 0; i < palette.size(); ++i) {
    KeepNearer(luv, palette[i].luv, static_cast<int>(i), distances.data(), nearest.data());
  }
  cv::Mat1b classes(luv[0].size());
  std::ranges::copy(nearest, classes.data);
  return classes;
}

}  // namespace akin
