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
  scales_ = ((marks.values.rowwise() - mean).array().square().colwise().mean() + 1).rsqrt();
  marks.values *= scales_.asDiagonal();
  ensemble_ = Boost(marks, {.steps = options.axes, .combine = options.combine});
}

Vector PublishedMethod::Score(const MembershipView& rows) const {
  constexpr Index kRowsInCache = 128;
  Vector scores(rows.rows());
  Matrix block;
  for (Index first = 0; first < rows.rows(); first += kRowsInCache) {
    const Index count = std::min(kRowsInCache, rows.rows() - first);
    block = rows.middleRows(first, count).cast<float>();
    if (Steps().empty()) {
      scores.segment(first, count) = (block * mean_relevant_.transpose()).cwiseMin(1);
    } else {
      const Eigen::ArrayXf sums = ensemble_.Score(block * scales_.asDiagonal());
      scores.segment(first, count) = 1 / (1 + (-sums / std::sqrt(Steps().size())).exp());
    }
  }
  return scores;
}

}  // namespace akin
