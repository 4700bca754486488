#include "core/models/narrow_sums.h"

#ifdef __x86_64__

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>
#include <vector>

// A step takes four values of a row. One 16-bit lane adds the products of the first two, and the
// next lane those of the others, so a run of 16 steps has two halves of 32 products.
namespace akin::narrow_sums {
namespace {

using Eigen::Index;
using Narrow [[gnu::vector_size(32)]] = std::uint16_t;
using Wide [[gnu::vector_size(32)]] = std::int32_t;

constexpr Index kSteps = 16;
constexpr Index kRunWidth = 4 * kSteps;
// The sums of so many inputs by a panel of weights stay in registers.
constexpr Index kTileInputs = 5;
constexpr Index kVectors = kPanelWeights / 8;
constexpr float kLargestSum = 32767;

// One run of a panel's rows, with a row in every two narrow lanes.
struct alignas(32) WeightRun {
  Wide steps[kVectors][kSteps];
  Narrow sums[kVectors];  // Of each half.
  float longest;          // Of the halves, squared.
};

// a0 b0 + a1 b1 for each pair of bytes; those of `a` are unsigned.
[[gnu::target("avx2")]] Narrow PairProducts(__m256i a, Wide b) {
  return Narrow(_mm256_maddubs_epi16(a, __m256i(b)));
}

// The sum of each pair of lanes, as signed numbers, times the factor.
[[gnu::target("avx2")]] Wide Widen(Narrow values, std::int16_t factor = 1) {
  return Wide(_mm256_madd_epi16(__m256i(values), _mm256_set1_epi16(factor)));
}

// Four steps of eight rows.
[[gnu::target("avx2")]] void Transpose(const std::int8_t* rows, Index width, Wide* steps) {
  __m256i far_rows[4];
  for (Index i = 0; i < 4; ++i) {
    far_rows[i] = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(rows + (i + 4) * width),
                                      reinterpret_cast<const __m128i*>(rows + i * width));
  }
  const __m256i early[2] = {_mm256_unpacklo_epi32(far_rows[0], far_rows[1]),
                            _mm256_unpacklo_epi32(far_rows[2], far_rows[3])};
  const __m256i late[2] = {_mm256_unpackhi_epi32(far_rows[0], far_rows[1]),
                           _mm256_unpackhi_epi32(far_rows[2], far_rows[3])};
  steps[0] = Wide(_mm256_unpacklo_epi64(early[0], early[1]));
  steps[1] = Wide(_mm256_unpackhi_epi64(early[0], early[1]));
  steps[2] = Wide(_mm256_unpacklo_epi64(late[0], late[1]));
  steps[3] = Wide(_mm256_unpackhi_epi64(late[0], late[1]));
}

[[gnu::target("avx2")]] void Pack(const std::int8_t* rows, Index width, WeightRun& run) {
  __m256i longest{};
  for (Index v = 0; v < kVectors; ++v) {
    for (Index step = 0; step < kSteps; step += 4) {
      Transpose(rows + 8 * v * width + 4 * step, width, &run.steps[v][step]);
    }
    Narrow sums{};
    __m256i squares{};  // They stop at 0xffff.
    for (const Wide& step : run.steps[v]) {
      const __m256i sizes = _mm256_abs_epi8(__m256i(step));
      sums += PairProducts(_mm256_set1_epi8(1), step);
      squares = _mm256_adds_epu16(squares, __m256i(PairProducts(sizes, Wide(sizes))));
    }
    run.sums[v] = sums;
    longest = _mm256_max_epu16(longest, squares);
  }
  std::array<std::uint16_t, 16> lanes;
  std::memcpy(lanes.data(), &longest, sizeof longest);
  const int most = std::ranges::fold_left(lanes, std::uint16_t{0}, std::ranges::max);
  run.longest = most == 0xffff ? 2 * kSteps * kTopWeight * kTopWeight : most;
}

// The squared length of the longer half of a run.
[[gnu::target("avx2")]] int LongerHalf(const std::uint8_t* levels) {
  Wide squares{};
  for (Index i = 0; i < kRunWidth; i += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(levels + i));
    const auto values = __m256i(Narrow(_mm256_cvtepu8_epi16(bytes)) - kInputZero);
    squares += Wide(_mm256_madd_epi16(values, values));
  }
  return std::max(squares[0] + squares[2] + squares[4] + squares[6],
                  squares[1] + squares[3] + squares[5] + squares[7]);
}

struct Tile {
  const std::uint8_t* inputs[kTileInputs];
  Wide totals[kTileInputs][kVectors];
};

[[gnu::target("avx2")]] void Add(Narrow& sum, Narrow pairs) { sum += pairs; }
[[gnu::target("avx2")]] void Add(Wide& sum, Narrow pairs) { sum += Widen(pairs); }
[[gnu::target("avx2")]] void Add(Wide& sum, Wide more) { sum += more; }

// Adds the products of a run, with kInputZero taken from the inputs. Narrow sums wrap round on the
// way, which does no harm, since the last fits.
template <typename Sum>
[[gnu::target("avx2")]] void AddRun(const WeightRun& run, Index column, Tile& tile) {
  Sum sums[kTileInputs][kVectors];
  for (Index v = 0; v < kVectors; ++v) {
    for (auto& row : sums) {
      if constexpr (std::is_same_v<Sum, Narrow>) {
        row[v] = -run.sums[v] * kInputZero;
      } else {
        row[v] = Widen(run.sums[v], -kInputZero);
      }
    }
  }
#pragma GCC unroll 2
  for (Index step = 0; step < kSteps; ++step) {
#pragma GCC unroll 8
    for (Index i = 0; i < kTileInputs; ++i) {
      const __m256i input =
          _mm256_broadcastd_epi32(_mm_loadu_si32(tile.inputs[i] + column + 4 * step));
      for (Index v = 0; v < kVectors; ++v) {
        Add(sums[i][v], PairProducts(input, run.steps[v][step]));
      }
    }
  }
#pragma GCC unroll 8
  for (Index i = 0; i < kTileInputs; ++i) {
    for (Index v = 0; v < kVectors; ++v) Add(tile.totals[i][v], sums[i][v]);
  }
}

[[gnu::target("avx2")]] void Multiply(const Rows<std::uint8_t>& inputs,
                                      const RowsView<std::int8_t>& weights,
                                      Rows<std::int32_t>& products) {
  const Index width = inputs.cols();
  const Index runs = width / kRunWidth;
  const Index tiles = (inputs.rows() + kTileInputs - 1) / kTileInputs;
  Rows<float> longest = Rows<float>::Zero(tiles, runs);
  for (Index i = 0; i < inputs.rows(); ++i) {
    for (Index r = 0; r < runs; ++r) {
      float& most = longest(i / kTileInputs, r);
      most = std::max<float>(most, LongerHalf(&inputs(i, r * kRunWidth)));
    }
  }
  std::vector<WeightRun> panel(runs);
  for (Index first = 0; first < weights.rows(); first += kPanelWeights) {
    const std::int8_t* rows = weights.data() + first * width;
    Wide offsets[kVectors] = {};
    for (Index r = 0; r < runs; ++r) {
      Pack(rows + r * kRunWidth, width, panel[r]);
      for (Index v = 0; v < kVectors; ++v) offsets[v] += Widen(panel[r].sums[v], kInputZero);
    }
    Index fetched = (first + kPanelWeights) * width;
    const Index end = std::min(fetched + kPanelWeights * width, weights.size());
    for (Index t = 0; t < tiles; ++t) {
      const auto row = [&](Index i) { return std::min(t * kTileInputs + i, inputs.rows() - 1); };
      Tile tile;
      for (Index i = 0; i < kTileInputs; ++i) {
        tile.inputs[i] = &inputs(row(i), 0);
        for (Index v = 0; v < kVectors; ++v) tile.totals[i][v] = offsets[v];
      }
      for (Index r = 0; r < runs; ++r) {
        // The next panel comes from memory meanwhile, two cache lines at a time.
        for (int line = 0; line < 2 && fetched < end; ++line, fetched += 64) {
          __builtin_prefetch(weights.data() + fetched, 0, 2);
        }
        if (longest(t, r) * panel[r].longest < kLargestSum * kLargestSum) {
          AddRun<Narrow>(panel[r], r * kRunWidth, tile);
        } else {
          AddRun<Wide>(panel[r], r * kRunWidth, tile);
        }
      }
      for (Index i = 0; i < kTileInputs; ++i) {
        std::memcpy(&products(row(i), first), tile.totals[i], sizeof tile.totals[i]);
      }
    }
  }
}

}  // namespace
}  // namespace akin::narrow_sums

akin::Rows<std::int32_t> akin::ProductsByNarrowSums(const Rows<std::uint8_t>& inputs,
                                                    const RowsView<std::int8_t>& weights) {
  Rows<std::int32_t> products(inputs.rows(), weights.rows());
  narrow_sums::Multiply(inputs, weights, products);
  return products;
}

#endif
