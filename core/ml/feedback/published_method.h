#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

#include "core/base/matrix.h"
#include "core/base/rows.h"
#include "core/ml/feedback/boosting.h"

namespace akin {

// FuzzyCodebook::Memberships in steps of 1/255, pictures by codewords.
using MembershipRows = Rows<std::uint8_t>;
using MembershipView = Eigen::Ref<const MembershipRows>;

MembershipRows QuantiseMemberships(const MatrixView& memberships);

// How many unmarked pictures to give as weak negatives.
inline constexpr Eigen::Index kWeakNegatives = 40;

// The first `count` items that are not marked: a random sample, if they come in random order.
template <std::ranges::range Items>
auto FirstUnmarked(const Items& items, std::size_t count, const auto& is_marked) {
  std::vector<std::ranges::range_value_t<Items>> unmarked;
  for (auto item = items.begin(); item != items.end() && unmarked.size() < count; ++item) {
    if (!is_marked(*item)) unmarked.push_back(*item);
  }
  return unmarked;
}

struct PublishedOptions {
  bool combine = true;  // `combined-axes` (Li, Dai and Xu), or else `parallel-axes` (Jiang et al.).
  int axes = 60;
  int parts = 4;  // Of a combined axis; see BoostingOptions. With 0, Eq. 2 sums all, as printed.
};

// One round of feedback as published: boosting over the codewords.
class PublishedMethod {
 public:
  // `relevant` includes the query. `unmarked` is a random sample of the other pictures; most of
  // them are irrelevant, and they stand for all that the marks do not show.
  PublishedMethod(const MembershipView& relevant, const MembershipView& irrelevant,
                  const MembershipView& unmarked, const PublishedOptions& options);

  // From 0 to 1. Takes any number of rows, on the calling thread; any thread may call it.
  Vector Score(const MembershipView& rows) const;

  // The selected axes, over the codewords. None on the first page, which is ranked by likeness.
  const std::vector<BoostingStep>& Steps() const { return ensemble_.steps; }

 private:
  struct Term {
    Eigen::Index codeword;
    float factor;
  };

  Vector SumCurves(const MembershipView& rows) const;

  RowVector mean_relevant_;
  RowVector scales_;  // Standardise each codeword over the marks.
  Ensemble ensemble_;
  std::vector<std::vector<Term>> terms_;  // Each step's axis, if those have few parts.
};

}  // namespace akin
