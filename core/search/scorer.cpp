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

std::vector<SelectedAxis> DescribeAxes(std::span<const BoostingStep> steps,
                                       const std::function<AxisTerm(Eigen::Index)>& term_of) {
  constexpr std::size_t kMostTerms = 4;
  std::vector<SelectedAxis> axes;
  for (const BoostingStep& step : steps) {
    SelectedAxis& axis = axes.emplace_back(SelectedAxis{step.IsCombined(), step.weight});
    RowVector sizes = step.coefficients.cwiseAbs();
    for (Eigen::Index largest = 0;
         axis.terms.size() < kMostTerms && sizes.maxCoeff(&largest) > 0;) {
      axis.terms.push_back(term_of(largest));
      axis.terms.back().coefficient = step.coefficients[largest];
      sizes[largest] = 0;
    }
  }
  return axes;
}

}  // namespace akin
