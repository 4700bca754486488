#include "core/codebook/codebook_size.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/parallel.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr double kEpsilon = 0.05;
// Plain posteriors overlap at every size; only sharpened ones have the knee of Li's Table 1.
constexpr float kRuleTemperature = 1.0F / 256;
constexpr Index kBlockRows = 256;

struct Share {
  Index component;
  double value;
};

// Each row's posteriors that are not zero.
std::vector<std::vector<Share>> SparsePosteriors(const GaussianMixture& mixture,
                                                 const MatrixView& rows, float temperature) {
  std::vector<std::vector<Share>> shares(rows.rows());
  ParallelBlocks(rows.rows(), kBlockRows, [&](Index begin, Index count) {
    const Matrix posteriors = mixture.Posteriors(rows.middleRows(begin, count), temperature);
    for (Index i = 0; i < count; ++i) {
      for (Index k = 0; k < mixture.Size(); ++k) {
        if (posteriors(i, k) > 0) shares[begin + i].push_back({k, posteriors(i, k)});
      }
    }
  });
  return shares;
}

}  // namespace

std::vector<double> ComponentInformation(const GaussianMixture& mixture, const MatrixView& rows,
                                         float temperature) {
  const Index size = mixture.Size();
  const auto count = static_cast<double>(rows.rows());
  Eigen::VectorXd single = Eigen::VectorXd::Zero(size);
  Eigen::MatrixXd joint = Eigen::MatrixXd::Zero(size, size);
  for (const std::vector<Share>& shares : SparsePosteriors(mixture, rows, temperature)) {
    for (const Share& a : shares) {
      single[a.component] += a.value / count;
      for (const Share& b : shares) joint(b.component, a.component) += a.value * b.value / count;
    }
  }
  std::vector<double> information(size);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < size; ++j) {
      if (j == i || joint(j, i) <= 0) continue;
      information[i] += joint(j, i) * std::log(joint(j, i) / (single[i] * single[j]));
    }
  }
  return information;
}

double IndependentShare(const GaussianMixture& mixture, const MatrixView& rows) {
  const auto independent =
      std::ranges::count_if(ComponentInformation(mixture, rows, kRuleTemperature),
                            [](double information) { return information <= 0; });
  return static_cast<double>(independent) / static_cast<double>(mixture.Size());
}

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

GaussianMixture NextMixture(const GaussianMixture& mixture, const MatrixView& rows, Index size,
                            const Job& job) {
  constexpr MixtureOptions kOptions{.iterations = 6, .variance_floor = 0.05F};
  return mixture.Size() == 0 ? FitMixture(rows, size, kOptions, job)
                             : GrowMixture(mixture, rows, size, kOptions, job);
}

GaussianMixture FitMixtureByInformation(const MatrixView& rows, const Job& job) {
  GaussianMixture passed;
  for (const Index size : CandidateSizes(rows.rows())) {
    GaussianMixture next = NextMixture(passed, rows, size, job);
    if (passed.Size() > 0 && IndependentShare(next, rows) < 1 - kEpsilon) break;
    passed = std::move(next);
  }
  return passed;
}

}  // namespace akin
