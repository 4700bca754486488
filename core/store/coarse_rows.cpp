#include "core/store/coarse_rows.h"

#include <algorithm>
#include <cmath>

#include "core/store/packing.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr float kStepsInOctave = 16;
constexpr float kFactorUnit = 1.0F / 64;
constexpr int kTopLevel = 7;

float StepOf(std::uint16_t word) {
  return std::exp2(-static_cast<std::int16_t>(word) / kStepsInOctave);
}

float FactorOf(std::uint16_t word) { return kFactorUnit * static_cast<std::int16_t>(word); }

}  // namespace

// By matching pursuit over the rows as they will be decoded, so that no error adds up.
CoarseRows CoarseRows::Encode(const Matrix& rows, const RowVector& whole) {
  constexpr float kStepInDeviations = 1.06F;
  CV_Assert(whole.size() % 2 == 0);
  CoarseRows coarse;
  Matrix known(rows.rows() + 1, whole.size());
  Vector lengths(known.rows());
  known.row(0) = whole;
  for (Index i = 0; i < rows.rows(); ++i) {
    lengths[i] = known.row(i).norm() + 1e-6F;
    const RowVector difference = rows.row(i) - whole;
    RowVector rest = difference;
    const std::size_t first_word = coarse.words.size();
    coarse.words.emplace_back();
    for (int k = 0; k < kParents; ++k) {
      const RowVector along =
          DotProducts(rest, known.topRows(i + 1)).cwiseQuotient(lengths.head(i + 1).transpose());
      Index parent = 0;
      along.cwiseAbs().maxCoeff(&parent);
      coarse.words.push_back(parent);
      coarse.words.push_back(
          cv::saturate_cast<std::int16_t>(along[parent] / lengths[parent] / kFactorUnit));
      rest -= FactorOf(coarse.words.back()) * known.row(parent);
    }
    const float wanted = std::max({kStepInDeviations * Deviation(difference),
                                   rest.lpNorm<Eigen::Infinity>() / kTopLevel, 1e-4F});
    coarse.words[first_word] = std::lround(-kStepsInOctave * std::log2(wanted));
    const float step = StepOf(coarse.words[first_word]);
    const RowVector levels = (rest / step).array().rint();
    for (Index k = 0; k < levels.size(); k += 2) {
      coarse.levels.push_back(static_cast<int>(levels[k] + 8 + 16 * (levels[k + 1] + 8)));
    }
    known.row(i + 1) = difference - rest + step * levels;
  }
  return coarse;
}

Matrix CoarseRows::Decode(const RowVector& whole) const {
  const auto rows = static_cast<Index>(words.size() / kWordsInRow);
  ExpectIntact(2 * std::ssize(levels) == rows * whole.size());
  Matrix known(rows + 1, whole.size());
  known.row(0) = whole;
  auto word = words.begin();
  auto pair = levels.begin();
  for (Index i = 1; i <= rows; ++i) {
    const float step = StepOf(*word++);
    for (Index k = 0; k + 1 < whole.size(); k += 2, ++pair) {
      known(i, k) = step * static_cast<float>((*pair & 15) - 8);
      known(i, k + 1) = step * static_cast<float>((*pair >> 4) - 8);
    }
    for (int k = 0; k < kParents; ++k, word += 2) {
      ExpectIntact(word[0] < i);
      known.row(i) += FactorOf(word[1]) * known.row(word[0]);
    }
  }
  return known.bottomRows(rows).rowwise() + whole;
}

}  // namespace akin
