#pragma once

#include <mutex>

#include "core/search/scorer.h"

namespace akin {

// The eligible rows of a round, best first, ranked only as deep as they are asked for. That is done
// in stages of fixed sizes, so a shorter list is always the start of a longer one. Any thread may
// use it.
class Ranking {
 public:
  Ranking(const Round& round, const Scorer& scorer, const Job& job);

  enum class Order { kReranked, kAsScored };
  // The first `count`, or all if there are fewer.
  std::vector<ScoredRow> Best(std::size_t count, Order order, const Job& job) const;

  const ScoreScale& Scale(Order order) const {
    return order == Order::kReranked ? reranked_scale_ : scale_;
  }

 private:
  void RankNextStage(const Job& job) const;

  const Scorer& scorer_;
  std::vector<ScoredRow> reranked_;  // The first stage.
  ScoreScale scale_;
  ScoreScale reranked_scale_;

  mutable std::mutex mutex_;
  mutable std::size_t shortlist_size_;      // Of the next stage.
  mutable std::vector<TableRow> scored_;    // Sorted.
  mutable std::vector<ScoredRow> waiting_;  // Scored, but not yet ranked.
  mutable std::vector<ScoredRow> ranked_;
  mutable bool complete_ = false;
};

}  // namespace akin
