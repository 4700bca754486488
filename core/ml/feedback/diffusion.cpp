#include "core/ml/feedback/diffusion.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace akin {
namespace {

using Eigen::Index;

constexpr Index kGraphNeighbours = 12;
constexpr float kOneSidedShare = 0.1F;
constexpr float kAlpha = 0.95F;
constexpr int kSeriesTerms = 30;

struct Edge {
  Index from = 0;
  Index to = 0;
  float weight = 0;
};

// An edge that only one of its ends chose is weak: that keeps hubs from joining the clusters.
std::vector<Edge> NeighbourEdges(const Matrix& similarities) {
  const Index count = similarities.rows();
  const Index neighbours = std::min<Index>(kGraphNeighbours, count - 1);
  std::vector<Index> order(count);
  Matrix chosen = Matrix::Zero(count, count);
  for (Index i = 0; i < count; ++i) {
    std::iota(order.begin(), order.end(), 0);
    const float* row = &similarities(i, 0);
    std::ranges::partial_sort(order, order.begin() + neighbours + 1,
                              [&](Index a, Index b) { return row[a] > row[b]; });
    for (Index k = 0; k <= neighbours; ++k) chosen(i, order[k]) = 1;
  }
  std::vector<Edge> edges;
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < i; ++j) {
      const float ends = chosen(i, j) + chosen(j, i);
      const float similarity = similarities(i, j);
      if (ends == 0 || similarity <= 0) continue;
      edges.push_back({i, j, similarity * similarity * (ends == 2 ? 1 : kOneSidedShare)});
    }
  }
  return edges;
}

}  // namespace

Vector Diffuse(const Matrix& similarities, const Vector& sources) {
  std::vector<Edge> edges = NeighbourEdges(similarities);
  Vector degrees = Vector::Zero(similarities.rows());
  for (const Edge& edge : edges) {
    degrees[edge.from] += edge.weight;
    degrees[edge.to] += edge.weight;
  }
  for (Edge& edge : edges) edge.weight *= kAlpha / std::sqrt(degrees[edge.from] * degrees[edge.to]);

  Vector wave = Vector::Zero(degrees.size());
  wave.head(sources.size()) = sources;
  Vector heat = wave;
  for (int step = 0; step < kSeriesTerms; ++step) {
    Vector next = Vector::Zero(wave.size());
    for (const Edge& edge : edges) {
      next[edge.to] += edge.weight * wave[edge.from];
      next[edge.from] += edge.weight * wave[edge.to];
    }
    heat += wave = next;
  }
  return heat;
}

}  // namespace akin
