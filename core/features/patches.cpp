#include "core/features/patches.h"

namespace akin {

void Patches::Cover(const CellGrid& grid, int side, int step) {
  const int length = side * grid.span;
  const int width = grid.values.cols + grid.span - 1;
  const int height = grid.values.rows + grid.span - 1;
  for (int y = 0; y + length <= height; y += step) {
    for (int x = 0; x + length <= width; x += step) {
      places.push_back(
          {&grid, {x, y}, {(2.0F * x + length) / width - 1, (2.0F * y + length) / height - 1}});
    }
  }
}

}  // namespace akin
