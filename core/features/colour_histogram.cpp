#include "core/features/canvas.h"
#include "core/features/extractors.h"
#include "core/features/pooling.h"

namespace akin {

// From 128 bins (8x4x4) down to 8 (2x2x2), through 4x4x4, 4x4x2 and 4x2x2.
std::vector<float> ColourHistogram(Canvas& canvas, ColourSpace space, int bins) {
  const int c_levels = bins >= 64 ? 4 : 2;
  const int b_levels = bins >= 32 ? 4 : 2;
  const int a_levels = bins / (b_levels * c_levels);
  const auto& counts = canvas.Bins(space).counts;
  std::vector<float> histogram(bins);
  for (int bin = 0; bin < kColourBinCount; ++bin) {
    const int a = bin / 16 * a_levels / 8;
    const int b = bin / 4 % 4 * b_levels / 4;
    const int c = bin % 4 * c_levels / 4;
    histogram[(a * b_levels + b) * c_levels + c] += counts[bin];
  }
  TakeRootShares(histogram);
  return histogram;
}

}  // namespace akin
