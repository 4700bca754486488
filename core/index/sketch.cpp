#include "core/index/sketch.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "core/base/parallel.h"
#include "core/base/vectorise.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr int kMiddleLevel = 8;

struct SketchTerm {
  Index first_word = 0;
  std::uint16_t weight = 0;
};

// Each sum takes in the higher levels of its word too, which ScanTile then subtracts. A function of
// its own: inside the loop over terms, GCC fuses the loops and vectorises neither.
AKIN_VECTORISED void AddTwoColumns(const std::uint16_t* __restrict first, std::uint16_t a,
                                   const std::uint16_t* __restrict second, std::uint16_t b,
                                   std::uint16_t* __restrict sums) {
  for (int i = 0; i < kTileColumnWords; ++i) {
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
      sums[part * kTileColumnWords + i] +=
          unsigned{a} * (first[i] >> 4 * part) + unsigned{b} * (second[i] >> 4 * part);
    }
  }
}

// Sums are taken modulo 2^16, which is exact because the final ones fit.
void ScanTile(const std::uint16_t* tile, std::span<const SketchTerm> terms, std::uint16_t start,
              float unit, float* scores) {
  alignas(64) std::array<std::uint16_t, kTileRows + kTileColumnWords> sums{};
  for (std::size_t t = 0; t < terms.size(); t += 2) {
    // The processor cannot foresee which columns come next.
    for (const SketchTerm& term : terms | std::views::drop(t + 4) | std::views::take(2)) {
      for (Index i = 0; i < kTileColumnWords; i += 32)
        __builtin_prefetch(tile + term.first_word + i);
    }
    AddTwoColumns(tile + terms[t].first_word, terms[t].weight, tile + terms[t + 1].first_word,
                  terms[t + 1].weight, sums.data());
  }
  for (Index i = 0; i < kTileRows; ++i) {
    scores[i] = unit * static_cast<std::int16_t>(start + sums[i] - 16 * sums[i + kTileColumnWords]);
  }
}

// Reading the columns takes the time, so the lightest go, as long as they hold next to none of the
// sum's variance.
RowVector WithoutLightest(const RowVector& weights) {
  constexpr float kLostVariance = 0.01F;
  RowVector squares = weights.cwiseAbs2();
  std::ranges::sort(squares);
  float allowance = kLostVariance * squares.sum();
  const auto least = std::ranges::find_if(squares, [&](float x) { return (allowance -= x) < 0; });
  if (least == squares.end()) return weights;
  return (weights.array().square() >= *least).select(weights, 0);
}

}  // namespace

// Half a deviation: the levels then reach 4 deviations, as far as a picture's strongest values do.
RowVector SketchSteps(const Rows<std::int8_t>& sample) {
  return (sample.cast<float>().array().square().colwise().mean().sqrt() / 2).max(1);
}

std::vector<std::uint16_t> SketchTile(const Rows<std::int8_t>& rows, const RowVector& steps) {
  Rows<std::uint16_t> words = Rows<std::uint16_t>::Zero(kTileColumnWords, steps.size());
  const RowVector scales = steps.cwiseInverse();
  for (Index row = 0; row < rows.rows(); ++row) {
    const std::int8_t* values = &rows(row, 0);
    std::uint16_t* word = &words(row % kTileColumnWords, 0);
    const auto shift = static_cast<int>(row / kTileColumnWords * 4);
    for (Index i = 0, end = steps.size(); i < end; ++i) {
      const float level = std::clamp(values[i] * scales[i] + kMiddleLevel, 0.0F, 15.0F);
      word[i] |= static_cast<int>(level) << shift;
    }
  }
  std::vector<std::uint16_t> tile(words.size());
  Rows<std::uint16_t>::Map(tile.data(), steps.size(), kTileColumnWords) = words.transpose();
  return tile;
}

std::vector<float> ScanSketch(std::span<const std::uint16_t> tiles, const RowVector& steps,
                              const RowVector& direction, std::size_t rows) {
  // A level is at most 8 from the middle, which bounds the sum by 8 |weights|_1. Rounding adds
  // at most a half to each weight.
  RowVector weights = WithoutLightest(direction.cwiseProduct(steps));
  const float budget = 32767.0F / kMiddleLevel - static_cast<float>(steps.size()) / 2;
  const float unit = std::max(weights.lpNorm<1>(), 1e-20F) / budget;
  weights /= unit;
  std::vector<SketchTerm> terms;
  std::uint16_t start = 0;
  for (Index i = 0; i < weights.size(); ++i) {
    const auto weight = static_cast<std::uint16_t>(std::lround(weights[i]));
    if (weight != 0) terms.push_back({i * kTileColumnWords, weight});
    start -= kMiddleLevel * weight;
  }
  if (terms.size() % 2 != 0) terms.emplace_back();

  const std::size_t tile_words = steps.size() * kTileColumnWords;
  std::vector<float> scores((rows + kTileRows - 1) / kTileRows * kTileRows);
  ParallelBlocks(scores.size() / kTileRows, 16, [&](std::size_t begin, std::size_t count) {
    for (std::size_t tile = begin; tile < begin + count; ++tile) {
      ScanTile(&tiles[tile * tile_words], terms, start, unit, &scores[tile * kTileRows]);
    }
  });
  scores.resize(rows);
  return scores;
}

}  // namespace akin
