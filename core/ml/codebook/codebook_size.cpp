#include "core/ml/codebook/codebook_size.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

using Eigen::Index;

constexpr double kEpsilon = 0.05;
// Regions form a continuum, so neighbours overlap more than by chance at any useful size.
constexpr float kOverlapAllowance = 24;
constexpr Index kHeldBackEvery = 5;

std::vector<Index> CandidateSizes(Index rows) {
  constexpr Index kRowsPerComponent = 6;
  constexpr Index kMostSizes = 10;
  constexpr Index kLargestStep = 100;
  const Index largest = std::max(std::clamp<Index>(rows, 1, 16), rows / kRowsPerComponent);
  const Index step = std::min((largest + kMostSizes - 1) / kMostSizes, kLargestStep);
  std::vector<Index> sizes;
  for (Index size = step; size <= std::min(largest, kMostSizes * step); size += step) {
    sizes.push_back(size);
  }
  return sizes;
}

}  // namespace

Vector ComponentInformation(const MatrixView& posteriors, float allowance) {
  Vector information = Vector::Zero(posteriors.cols());
  if (posteriors.rows() == 0) return information;
  const RowVector single = posteriors.colwise().mean();
  const Matrix joint = TransposedTimes(posteriors, posteriors) / posteriors.rows();
  for (Index i = 0; i < joint.rows(); ++i) {
    for (Index j = 0; j < joint.cols(); ++j) {
      if (j == i || joint(i, j) <= 0) continue;
      information[i] += joint(i, j) * std::log(joint(i, j) / (allowance * single[i] * single[j]));
    }
  }
  return information;
}

GaussianMixture FitCodewords(const GaussianMixture& mixture, const MatrixView& rows, Index size,
                             const Job& job) {
  constexpr MixtureOptions kOptions{.iterations = 5, .variance_floor = 0.05F};
  return mixture.Size() == 0 ? FitMixture(rows, size, kOptions, job)
                             : GrowMixture(mixture, rows, size, kOptions, job);
}

void VisitCodebookCandidates(const MatrixView& rows, const Job& job,
                             const std::function<bool(const CodebookCandidate&)>& visit) {
  std::vector<Index> fitting;
  std::vector<Index> checking;
  for (Index i = 0; i < rows.rows(); ++i) {
    ((i + 1) % kHeldBackEvery == 0 ? checking : fitting).push_back(i);
  }
  const Matrix fitted = rows(fitting, Eigen::all);
  const Matrix held_back = rows(checking, Eigen::all);
  CodebookCandidate candidate;
  for (const Index size : CandidateSizes(fitted.rows())) {
    const bool first = candidate.mixture.Size() == 0;
    candidate.mixture = FitCodewords(candidate.mixture, fitted, size, job);
    const Vector information =
        ComponentInformation(candidate.mixture.Posteriors(held_back), kOverlapAllowance);
    candidate.independent_share = (information.array() <= 0).cast<double>().mean();
    candidate.accepted =
        first || (candidate.accepted && candidate.independent_share >= 1 - kEpsilon);
    if (!visit(candidate)) return;
  }
}

GaussianMixture FitMixtureByInformation(const MatrixView& rows, const Job& job) {
  GaussianMixture chosen;
  VisitCodebookCandidates(rows, job, [&](const CodebookCandidate& candidate) {
    if (candidate.accepted) chosen = candidate.mixture;
    return candidate.accepted;
  });
  return chosen;
}

}  // namespace akin
