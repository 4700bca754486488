#include "core/features/patches.h"

namespace akin {

void Patches::Cover(const CellGrid& grid, int side, int step) {
  const int length = side * grid.span;
  const int width = grid.values.cols + grid.span - 1;
  const int height = grid.values.rows + grid.span - 1;
  for (int y = 0; y + length <= height; y += step) {
    for (int x = 0; x + length <= width; x += step) {
      places.push_back({&grid,
                        {x, y},
                        {(2.0F * x + length) / width - 1, (2.0F * y + length) / height - 1},
                        {1.0F * length / width, 1.0F * length / height}});
    }
  }
}

FeatureSet Patches::Describe() const {
  FeatureSet features{.local = Matrix(places.size(), size)};
  features.places.reserve(places.size());
  for (const Patch& patch : places) {
    const Area box = {(patch.centre.x + 1 - patch.size.width) / 2,
                      (patch.centre.y + 1 - patch.size.height) / 2, patch.size.width,
                      patch.size.height};
    features.places.push_back(
        {box, describe(patch, &features.local(std::ssize(features.places), 0))});
  }
  return features;
}

}  // namespace akin
