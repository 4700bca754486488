#include "core/evaluation/experiments/weighted_retrieval.h"

#include <algorithm>
#include <atomic>
#include <vector>

#include "core/base/parallel.h"
#include "core/evaluation/baselines.h"
#include "core/ml/selection/criteria.h"

namespace akin {

using Eigen::Index;

RowVector MeasureWeightings(std::span<const FamilyRows> families, std::span<const int> classes,
                            const MatrixView& weightings, const RetrievalOptions& options,
                            const Job& job) {
  constexpr Index kQueriesTogether = 50;
  const Index pictures = std::ssize(classes);
  std::vector<Index> queries(std::min(options.queries, pictures));
  for (Index i = 0; i < std::ssize(queries); ++i) queries[i] = i * pictures / std::ssize(queries);

  Matrix found(queries.size(), weightings.rows());
  std::atomic<std::size_t> done = 0;
  ParallelBlocks(queries.size(), kQueriesTogether, [&](Index begin, Index count) {
    const auto block = std::span(queries).subspan(begin, count);
    Matrix distances(families.size(), count * pictures);  // Query after query.
    for (Index f = 0; f < distances.rows(); ++f) {
      Matrix squares = SquaredDistances(families[f].rows(block, Eigen::all), families[f].rows);
      distances.row(f) = AsRow(Values(squares));
    }
    for (Index i = 0; i < count; ++i) {
      const auto query = static_cast<std::size_t>(block[i]);
      const Matrix sums = Multiply(weightings, distances.middleCols(i * pictures, pictures));
      for (Index w = 0; w < sums.rows(); ++w) {
        found(begin + i, w) =
            std::ranges::count(BestUnmarked(-sums.row(w), {query}, options.results).items,
                               classes[query], [&](std::size_t item) { return classes[item]; });
      }
    }
    job.Report(Stage::kEvaluating, done += count, queries.size());
  });
  return found.colwise().mean() / options.results;
}

}  // namespace akin
