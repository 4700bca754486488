#include "core/search/ranking.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"

namespace akin {
namespace {

std::size_t FirstShortlistSize(const Round& round) {
  const FirstPassOptions& options = round.options.first_pass;
  const std::size_t pictures = round.eligible.size();
  if (!options.enabled) return pictures + 1;
  return std::max<std::size_t>(options.least, options.factor * std::pow(pictures, 0.25));
}

}  // namespace

Ranking::Ranking(const Round& round, const Scorer& scorer, const Job& job)
    : scorer_(scorer), shortlist_size_(FirstShortlistSize(round)) {
  RankNextStage(job);
  reranked_ = ranked_;
  scorer.Rerank(reranked_);
  SortBestFirst(reranked_);
  scale_ = scorer.ScaleOf(ranked_);
  reranked_scale_ = scorer.ScaleOf(reranked_);
}

void Ranking::RankNextStage(const Job& job) const {
  constexpr std::size_t kRowsTogether = 128;
  std::vector<TableRow> shortlist = scorer_.Shortlist(shortlist_size_);
  std::vector<TableRow> fresh;
  std::ranges::set_difference(shortlist, scored_, std::back_inserter(fresh));
  Vector scores(fresh.size());
  ParallelBlocks(fresh.size(), kRowsTogether, [&](std::size_t begin, std::size_t count) {
    job.ThrowIfCancelled();
    scores.segment(begin, count) = scorer_.Score(std::span(fresh).subspan(begin, count));
  });
  for (std::size_t i = 0; i < fresh.size(); ++i) waiting_.push_back({fresh[i], scores[i]});
  SortBestFirst(waiting_);

  // The first pass is rough, so the worse half of a shortlist waits for the next one.
  complete_ = shortlist.size() < shortlist_size_;
  const std::size_t count = complete_ ? waiting_.size() : shortlist_size_ / 2 - ranked_.size();
  for (ScoredRow entry : std::span(waiting_).first(count)) {
    if (!ranked_.empty()) entry.score = std::min(entry.score, ranked_.back().score);
    ranked_.push_back(entry);
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + count);
  scored_ = std::move(shortlist);
  shortlist_size_ *= 2;
}

std::vector<ScoredRow> Ranking::Best(std::size_t count, Order order, const Job& job) const {
  const std::scoped_lock lock(mutex_);
  while (ranked_.size() < count && !complete_) RankNextStage(job);
  std::vector<ScoredRow> best(ranked_.begin(), ranked_.begin() + std::min(count, ranked_.size()));
  if (order == Order::kReranked) {
    std::copy_n(reranked_.begin(), std::min(best.size(), reranked_.size()), best.begin());
  }
  return best;
}

}  // namespace akin
