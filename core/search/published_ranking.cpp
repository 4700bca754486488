#include <numeric>

#include "core/base/parallel.h"
#include "core/search/ranking.h"

namespace akin {

Ranking RankAsPublished(const Round& round) {
  if (round.examples.HasWords()) throw Error("Only the akin method can search by words.");
  const auto memberships = round.index.Table().Memberships();
  const ExampleSet& relevant = round.examples.relevant;
  const MembershipRows unmarked = memberships(round.Background(kWeakNegatives), Eigen::all);
  const PublishedMethod method(relevant.memberships, round.examples.irrelevant.memberships,
                               unmarked,
                               {.combine = round.request.method == Method::kCombinedAxes,
                                .axes = round.options.published_axes});
  std::vector<float> scores(memberships.rows());
  ParallelBlocks(scores.size(), 2048, [&](std::size_t begin, std::size_t count) {
    Vector::Map(&scores[begin], count) = method.Score(memberships.middleRows(begin, count));
  });

  Ranking ranking{.weights = {{FindFamily("regions").value(), 1}}};
  const std::size_t depth = round.request.fold ? 2 * round.depth : round.depth;
  for (const TableRow row : BestRows<float>(scores, round.eligible, depth)) {
    ranking.rows.push_back({row, scores[row]});
  }
  SortBestFirst(ranking.rows);
  // Midway between a random picture and the best result.
  if (!ranking.rows.empty()) ranking.cut_off = (AsRow(scores).mean() + ranking.rows[0].score) / 2;
  ranking.axes = DescribeAxes(method.Steps(), [](Eigen::Index codeword) {
    return AxisTerm{.codeword = static_cast<int>(codeword)};
  });
  return ranking;
}

}  // namespace akin
