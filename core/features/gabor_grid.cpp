#include <cmath>

#include "core/features/canvas.h"
#include "core/features/extractors.h"
#include "core/features/pooling.h"

namespace akin {

// The root of each Gabor filter's mean energy in each cell of a grid.
std::vector<float> GaborGrid(Canvas& canvas) {
  constexpr int kSide = 4;
  std::vector<float> values;
  for (const cv::Mat1f& energy : canvas.Gabor()) Append(values, PoolOnGrid(energy, kSide));
  for (float& value : values) value = std::sqrt(value);
  return values;
}

}  // namespace akin
