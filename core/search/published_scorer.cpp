#include <algorithm>
#include <numeric>

#include "core/base/parallel.h"
#include "core/features/region_features.h"
#include "core/search/place_axis.h"
#include "core/search/plain_axes.h"
#include "core/search/scorer.h"

namespace akin {
namespace {

MembershipRows MembershipsOf(const ExampleSet& set, Eigen::Index codewords) {
  MembershipRows rows = MembershipRows::Zero(set.Size(), codewords);
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    const auto found = set.At(i).memberships.find(RegionsFamily());
    if (found != set.At(i).memberships.end()) rows.row(i) = found->second;
  }
  return rows;
}

class PublishedScorer final : public Scorer {
 public:
  PublishedScorer(const Round& round, const Job& job)
      : round_(round),
        relevant_(MembershipsOf(round.examples.relevant, CodebookSize(round, RegionsFamily()))),
        method_(relevant_, MembershipsOf(round.examples.irrelevant, relevant_.cols()),
                MembershipsOfRows(round.Background(kWeakNegatives)),
                {.combine = round.request.method == Method::kCombinedAxes,
                 .axes = round.options.published_axes}),
        scores_(round.index.Table().Size()) {
    if (round.index.Table().EncoderOf(RegionsFamily()).local->Places() != nullptr) {
      regions_.emplace(round, RegionsFamily());
    }
    ParallelBlocks(scores_.size(), 256, [&](std::size_t begin, std::size_t count) {
      job.ThrowIfCancelled();
      std::vector<TableRow> rows(count);
      std::ranges::iota(rows, begin);
      Vector::Map(&scores_[begin], count) = method_.Score(MembershipsOfRows(rows));
    });
  }

  std::vector<TableRow> Shortlist(std::size_t count) const override {
    return BestRows(scores_, round_.eligible, count);
  }

  Vector Score(std::span<const TableRow> rows) const override { return AsRow(scores_)(rows); }

  // Midway between a random picture and the best result.
  ScoreScale ScaleOf(std::span<const ScoredRow> best) const override {
    return {best.empty() ? 0 : (AsRow(scores_).mean() + best.front().score) / 2};
  }

  std::vector<FamilyShare> Weights() const override { return {{RegionsFamily(), 1}}; }

  std::vector<SelectedAxis> Axes() const override {
    return DescribeAxes(method_.Steps(), [](Eigen::Index codeword) {
      return AxisTerm{.codeword = static_cast<int>(codeword)};
    });
  }

  std::optional<Area> Where(TableRow row) const override {
    return regions_ ? regions_->Where(row) : std::nullopt;
  }

  Explanation Explain(TableRow row) const override {
    const RowVector likeness =
        DotProducts(MembershipsOfRows({&row, 1}).cast<float>(), relevant_.cast<float>());
    const auto nearest = std::ranges::max_element(likeness) - likeness.begin();
    return {Weights(), regions_ ? regions_->RegionsThatCount(row) : std::vector<float>(),
            *round_.examples.relevant.examples[nearest]};
  }

 private:
  MembershipRows MembershipsOfRows(std::span<const TableRow> rows) const {
    return round_.index.Table().Memberships(rows, RegionsFamily());
  }

  const Round& round_;
  MembershipRows relevant_;
  PublishedMethod method_;
  std::vector<float> scores_;
  std::optional<InstanceAxis> regions_;  // Only says where a match lies.
};

}  // namespace

std::unique_ptr<const Scorer> LearnAsPublished(const Round& round, const Job& job) {
  if (round.examples.HasWords() || round.examples.unwanted.Size() > 0)
    throw Error("Only the akin method can search by words.");
  return std::make_unique<PublishedScorer>(round, job);
}

}  // namespace akin
