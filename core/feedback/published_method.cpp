#include "core/feedback/published_method.h"

#include <algorithm>
#include <cmath>

namespace akin {

using Eigen::Index;

MembershipRows QuantiseMemberships(const MatrixView& memberships) {
  return (memberships.array().min(1) * 255 + 0.5F).cast<std::uint8_t>();
}

PublishedMethod::PublishedMethod(const MembershipView& relevant, const MembershipView& irrelevant,
                                 const MembershipView& unmarked, const PublishedOptions& options)
    : mean_relevant_(relevant.cast<float>().colwise().sum().normalized() / 255) {
  if (relevant.rows() + irrelevant.rows() < 2) return;
  const Index count = relevant.rows() + irrelevant.rows() + unmarked.rows();
  MarkedValues marks{Matrix(count, relevant.cols()), -Vector::Ones(count), Vector::Ones(count)};
  marks.values.topRows(relevant.rows()) = relevant.cast<float>();
  marks.labels.head(relevant.rows()).setOnes();
  if (irrelevant.rows() > 0) {
    marks.values.middleRows(relevant.rows(), irrelevant.rows()) = irrelevant.cast<float>();
    marks.weights.segment(relevant.rows(), irrelevant.rows()) /= irrelevant.rows();
  }
  if (unmarked.rows() > 0) {
    marks.values.bottomRows(unmarked.rows()) = unmarked.cast<float>();
    marks.weights.tail(unmarked.rows()) /= unmarked.rows();
  }
  const RowVector mean = marks.values.colwise().mean();
  // Each codeword is standardised over the marks; the 1 is a step of the stored memberships.
  const RowVector scales =
      ((marks.values.rowwise() - mean).array().square().colwise().mean() + 1).rsqrt();
  marks.values *= scales.asDiagonal();
  ensemble_ = Boost(marks, {.steps = options.axes,
                            .combine = options.combine,
                            .theta = options.theta,
                            .parts = options.parts});
  for (const BoostingStep& step : Steps()) {
    std::vector<Term>& terms = terms_.emplace_back();
    for (Index k = 0; k < scales.size(); ++k) {
      if (step.coefficients[k] != 0) terms.push_back({k, step.coefficients[k] * scales[k]});
    }
  }
}

Vector PublishedMethod::Score(const MembershipView& rows) const {
  constexpr Index kRowsInCache = 48;
  Vector scores(rows.rows());
  for (Index first = 0; first < rows.rows(); first += kRowsInCache) {
    const auto block = rows.middleRows(first, std::min(kRowsInCache, rows.rows() - first));
    auto block_scores = scores.segment(first, block.rows());
    if (Steps().empty()) {
      block_scores = (Matrix(block.cast<float>()) * mean_relevant_.transpose()).cwiseMin(1);
    } else {
      block_scores = 1 / (1 + (-SumCurves(block).array() / std::sqrt(Steps().size())).exp());
    }
  }
  return scores;
}

// Ensemble::Score, reading only the few codewords that each axis is made of.
Vector PublishedMethod::SumCurves(const MembershipView& rows) const {
  Vector sums = Vector::Zero(rows.rows());
  Vector values(rows.rows());
  for (std::size_t step = 0; step < terms_.size(); ++step) {
    values.setZero();
    for (const Term& term : terms_[step]) {
      values += term.factor * rows.col(term.codeword).cast<float>();
    }
    sums += values.unaryExpr(Steps()[step].curve);
  }
  return sums;
}

}  // namespace akin
