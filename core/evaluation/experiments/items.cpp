#include "core/evaluation/experiments/items.h"

#include <algorithm>
#include <numeric>

namespace akin {

std::vector<TableRow> RowsOfItems(const Testbed& testbed) {
  std::vector<TableRow> rows(testbed.Classes().size());
  for (std::size_t item = 0; item < rows.size(); ++item) {
    rows[item] = testbed.Searched().Table().Find(testbed.PictureOf(item)).value();
  }
  return rows;
}

std::vector<std::size_t> ShuffledItems(const Testbed& testbed) {
  const std::vector<TableRow> rows = RowsOfItems(testbed);
  std::vector<std::size_t> items(rows.size());
  std::iota(items.begin(), items.end(), 0);
  std::ranges::sort(items, {}, [&](std::size_t item) { return rows[item]; });
  return items;
}

}  // namespace akin
