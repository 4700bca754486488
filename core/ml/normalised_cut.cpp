#include "core/ml/normalised_cut.h"

#include <algorithm>
#include <numeric>

namespace akin {
namespace {

using Members = std::vector<Eigen::Index>;

// Sorts the members along the second eigenvector, and returns how many go to the first part; 0 if
// no cut is cheap enough.
std::size_t BestCut(const Matrix& affinity, Members& members, float most_cost) {
  constexpr std::size_t kFewestToSplit = 8;
  if (members.size() < kFewestToSplit) return 0;
  const Matrix within = affinity(members, members);
  const Vector degrees = within.rowwise().sum();
  const Vector scale = degrees.cwiseSqrt().cwiseInverse();
  const EigenPairs pairs = LargestEigenPairs(scale.asDiagonal() * within * scale.asDiagonal(), 2);
  Members order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](Eigen::Index i) { return pairs.vectors(1, i) * scale[i]; });

  const double total = degrees.sum();
  double volume = 0;
  double cut = 0;
  double least = most_cost;
  std::size_t best = 0;
  for (std::size_t count = 1; count < order.size(); ++count) {
    const Eigen::Index joining = order[count - 1];
    volume += degrees[joining];
    cut += degrees[joining] - within(joining, joining);
    for (std::size_t i = 0; i + 1 < count; ++i) cut -= 2 * within(joining, order[i]);
    const double cost = cut / volume + cut / (total - volume);
    if (cost < least) {
      least = cost;
      best = count;
    }
  }
  for (Eigen::Index& i : order) i = members[i];
  members = std::move(order);
  return best;
}

}  // namespace

std::vector<Members> NormalisedCuts(const Matrix& affinity, float most_cost) {
  std::vector<Members> parts(1, Members(affinity.rows()));
  std::iota(parts[0].begin(), parts[0].end(), 0);
  for (std::size_t next = 0; next < parts.size();) {
    Members& part = parts[next];
    const std::size_t kept = BestCut(affinity, part, most_cost);
    if (kept == 0) {
      ++next;
      continue;
    }
    Members rest(part.begin() + static_cast<std::ptrdiff_t>(kept), part.end());
    part.resize(kept);
    parts.push_back(std::move(rest));
  }
  return parts;
}

}  // namespace akin
