#pragma once

#include <functional>
#include <memory>

#include "core/search/result.h"
#include "core/search/round.h"

namespace akin {

// What a method's scores mean in one round.
struct ScoreScale {
  float cut_off = 0;  // The lowest score that seems to be a match.
  // What the user sees of a score, from 0 to 1. It keeps the order.
  std::function<float(float)> shown = std::identity();
};

// What a method has learned from a round, which must outlive it. Any thread may use it.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // The first pass: about `count` eligible rows that promise most, in the table's order. A greater
  // count gives these and more.
  virtual std::vector<TableRow> Shortlist(std::size_t count) const = 0;
  // On the method's own scale.
  virtual Vector Score(std::span<const TableRow> rows) const = 0;
  // May trade scores among the best rows, which are given best first.
  virtual void Rerank(std::span<ScoredRow> /*best*/) const {}
  // From the best rows, best first.
  virtual ScoreScale ScaleOf(std::span<const ScoredRow> best) const = 0;

  virtual std::vector<FamilyShare> Weights() const = 0;
  virtual std::vector<SelectedAxis> Axes() const = 0;
  virtual std::optional<Area> Where(TableRow row) const = 0;
  virtual Explanation Explain(TableRow row) const = 0;
};

std::unique_ptr<const Scorer> LearnByAkin(const Round& round, const Job& job);
std::unique_ptr<const Scorer> LearnAsPublished(const Round& round, const Job& job);

// Drops shares that are not positive, and sorts the rest, scaled to sum to 1.
void NormaliseShares(std::vector<FamilyShare>& shares);

// `term_of` names an original axis by its position.
SelectedAxis DescribeAxis(const RowVector& coefficients, bool combined, float weight,
                          const std::function<AxisTerm(Eigen::Index)>& term_of);
std::vector<SelectedAxis> DescribeAxes(std::span<const BoostingStep> steps,
                                       const std::function<AxisTerm(Eigen::Index)>& term_of);

}  // namespace akin
