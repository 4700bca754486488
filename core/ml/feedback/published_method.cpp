#include "core/ml/feedback/published_method.h"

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
  // The 1 is a step of the stored memberships.
  scales_ = ((marks.values.rowwise() - mean).array().square().colwise().mean() + 1).rsqrt();
  marks.values *= scales_.asDiagonal();
  ensemble_ =
      Boost(marks, {.steps = options.axes, .combine = options.combine, .parts = options.parts});
  if (options.parts == 0) return;
  for (const BoostingStep& step : Steps()) {
    std::vector<Term>& terms = terms_.emplace_back();
    for (Index k = 0; k < scales_.size(); ++k) {
      if (step.coefficients[k] != 0) terms.push_back({k, step.coefficients[k] * scales_[k]});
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

Vector PublishedMethod::SumCurves(const MembershipView& rows) const {
  if (terms_.empty()) return ensemble_.Score(rows.cast<float>() * scales_.asDiagonal());
  // The same sums, from only the few codewords that each axis is made of.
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
