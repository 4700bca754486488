#include "core/search/scorer.h"

#include <algorithm>

namespace akin {

void NormaliseShares(std::vector<FamilyShare>& shares) {
  std::erase_if(shares, [](const FamilyShare& entry) { return !(entry.share > 0); });
  float total = 0;
  for (const FamilyShare& entry : shares) total += entry.share;
  for (FamilyShare& entry : shares) entry.share /= total;
  std::ranges::stable_sort(shares, std::greater(), &FamilyShare::share);
}

SelectedAxis DescribeAxis(const RowVector& coefficients, bool combined, float weight,
                          const std::function<AxisTerm(Eigen::Index)>& term_of) {
  constexpr std::size_t kMostTerms = 4;
  SelectedAxis axis{combined, weight};
  RowVector sizes = coefficients.cwiseAbs();
  for (Eigen::Index largest = 0; axis.terms.size() < kMostTerms && sizes.maxCoeff(&largest) > 0;) {
    axis.terms.push_back(term_of(largest));
    axis.terms.back().coefficient = coefficients[largest];
    sizes[largest] = 0;
  }
  return axis;
}

std::vector<SelectedAxis> DescribeAxes(std::span<const BoostingStep> steps,
                                       const std::function<AxisTerm(Eigen::Index)>& term_of) {
  std::vector<SelectedAxis> axes;
  for (const BoostingStep& step : steps) {
    axes.push_back(DescribeAxis(step.coefficients, step.IsCombined(), step.weight, term_of));
  }
  return axes;
}

}  // namespace akin
