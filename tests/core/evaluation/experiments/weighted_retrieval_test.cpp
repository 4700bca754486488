#include "core/evaluation/experiments/weighted_retrieval.h"

#include <gtest/gtest.h>

#include <map>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

TEST(WeightedRetrieval, AgreesWithSortingEveryDistance) {
  const std::vector<FamilyRows> families = {{0, test::ClusteredRows(120, 5, 7, 1, 1)},
                                            {1, test::ClusteredRows(120, 3, 7, 0.5F, 2)}};
  const Matrix weightings{{1, 0}, {0.2F, 3}};
  const RowVector measured = MeasureWeightings(families, test::ClassesInTurn(120, 7), weightings,
                                               {.queries = 60, .results = 9});
  for (int w = 0; w < 2; ++w) {
    int found = 0;
    for (int query = 0; query < 120; query += 2) {
      std::multimap<float, int> nearest;
      for (int other = 0; other < 120; ++other) {
        float distance = 0;
        for (const auto& [f, rows, pretrained] : families) {
          distance += weightings(w, f) * (rows.row(query) - rows.row(other)).squaredNorm();
        }
        if (other != query) nearest.emplace(distance, other % 7);
      }
      for (int i = 0; i < 9; ++i)
        found += std::next(nearest.begin(), i)->second == query % 7 ? 1 : 0;
    }
    EXPECT_NEAR(measured[w], found / (60.0 * 9), 1e-5);
  }
}

}  // namespace
}  // namespace akin
