#include "core/index/place_space.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/vectorise.h"
#include "core/ml/feedback/instance_ridge.h"

namespace akin {
namespace {

using Eigen::Index;

// The low halves of the bytes that follow hold the first half of the values.
struct PlaceHeader {
  std::array<std::uint8_t, 4> box;  // Left, top, right and bottom, in 255ths.
  std::uint16_t codeword;
  std::uint16_t length;  // In steps of kLengthStep.
};

constexpr Index kPlaceHeaderBytes = sizeof(PlaceHeader);
constexpr float kLengthStep = 1.0F / 4096;
constexpr float kZeroLevel = 7.5F;

PlaceHeader HeaderOf(const PlaceRows& places, Index place) {
  PlaceHeader header{};
  std::memcpy(&header, &places.coeffRef(place, 0), sizeof header);
  return header;
}

const std::uint8_t* LevelsOf(const PlaceRows& places, Index place) {
  return reinterpret_cast<const std::uint8_t*>(&places.coeffRef(place, kPlaceHeaderBytes));
}

// One sum for each of `count` rows, which lie `stride` bytes apart.
AKIN_VECTORISED void WeighLevels(const std::uint8_t* __restrict levels, Index count, Index stride,
                                 const std::int16_t* __restrict weights, Index half,
                                 float* __restrict sums) {
  for (Index row = 0; row < count; ++row, levels += stride) {
    // As two plain dot products, for which processors have an instruction.
    std::int32_t low = 0;
    std::int32_t high = 0;
    for (Index i = 0; i < half; ++i) {
      low += weights[i] * (levels[i] & 15);
      high += weights[half + i] * (levels[i] >> 4);
    }
    sums[row] = static_cast<float>(low + high);
  }
}

AKIN_VECTORISED void WidenLevels(const std::uint8_t* __restrict levels,
                                 const float* __restrict steps, Index half,
                                 float* __restrict values) {
  for (Index i = 0; i < half; ++i) {
    values[i] = steps[i] * (static_cast<float>(levels[i] & 15) - kZeroLevel);
    values[half + i] = steps[half + i] * (static_cast<float>(levels[i] >> 4) - kZeroLevel);
  }
}

}  // namespace

Area BoxOfPlace(const PlaceRows& places, Index place) {
  const auto [left, top, right, bottom] = HeaderOf(places, place).box;
  return {left / 255.0F, top / 255.0F, (right - left) / 255.0F, (bottom - top) / 255.0F};
}

int CodewordOfPlace(const PlaceRows& places, Index place) {
  return HeaderOf(places, place).codeword;
}

Vector LengthsOfPlaces(const PlaceRows& places) {
  return Vector::NullaryExpr(
      places.rows(), [&](Index place) { return kLengthStep * HeaderOf(places, place).length; });
}

CodewordSet CodewordsOf(const PlaceRows& places) {
  CodewordSet set{};
  auto* end = set.begin();
  for (Index place = places.rows() - 1; place >= 0 && end != set.end(); --place) {
    const std::uint16_t codeword = HeaderOf(places, place).codeword;
    if (std::find(set.begin(), end, codeword) == end) *end++ = codeword;
  }
  std::fill(end, set.end(), set.front());
  return set;
}

PlaceSpace::PlaceSpace(Matrix rows, std::span<const Index> sizes, std::span<const int> codewords,
                       Index codebook_size)
    : centres_(Matrix::Zero(codebook_size, rows.cols())) {
  constexpr float kStepInDeviations = 0.4F;
  CV_Assert(rows.cols() % 2 == 0);
  const float count = std::max<float>(rows.rows(), 1);
  mean_length_ = std::max(rows.rowwise().norm().sum() / count, 1e-6F);
  NormaliseRows(rows);
  steps_ = kStepInDeviations * (rows.colwise().squaredNorm() / count).cwiseSqrt().cwiseMax(1e-6F);
  Vector members = Vector::Zero(codebook_size);
  for (Index i = 0; i < rows.rows(); ++i) {
    centres_.row(codewords[i]) += rows.row(i);
    ++members[codewords[i]];
  }
  centres_ = members.cwiseMax(1).cwiseInverse().asDiagonal() * centres_;
  prior_ = InstancePrior(rows, sizes);
}

PlaceSpace PlaceSpace::Load(const NamedMatrices& matrices) {
  PlaceSpace space;
  if (!matrices.contains("places.steps")) return space;
  space.steps_ = matrices.at("places.steps");
  space.mean_length_ = matrices.at("places.length")(0, 0);
  space.centres_ = matrices.at("places.centres");
  space.prior_ = matrices.at("places.prior");
  return space;
}

void PlaceSpace::Save(NamedMatrices& matrices) const {
  matrices["places.steps"] = steps_;
  matrices["places.length"] = Matrix::Constant(1, 1, mean_length_);
  matrices["places.centres"] = centres_;
  matrices["places.prior"] = prior_;
}

Index PlaceSpace::RowBytes() const { return Size() == 0 ? 0 : kPlaceHeaderBytes + Size() / 2; }

void PlaceSpace::Append(Bytes& bytes, const Matrix& rows, std::span<const Place> places,
                        std::span<const int> codewords) const {
  const auto edge = [](float at) { return cv::saturate_cast<std::uint8_t>(255 * at); };
  const Index half = Size() / 2;
  for (Index i = 0; i < rows.rows(); ++i) {
    const auto [x, y, width, height] = places[i].box;
    const PlaceHeader header{
        {edge(x), edge(y), edge(x + width), edge(y + height)},
        static_cast<std::uint16_t>(codewords[i]),
        cv::saturate_cast<std::uint16_t>(rows.row(i).norm() / mean_length_ / kLengthStep)};
    const auto raw = std::bit_cast<std::array<std::uint8_t, kPlaceHeaderBytes>>(header);
    bytes.insert(bytes.end(), raw.begin(), raw.end());
    const RowVector levels =
        (rows.row(i).normalized().cwiseQuotient(steps_).array() + kZeroLevel).rint().max(0).min(15);
    for (Index k = 0; k < half; ++k) {
      bytes.push_back(static_cast<std::uint8_t>(levels[k] + 16 * levels[half + k]));
    }
  }
}

Matrix PlaceSpace::Vectors(const PlaceRows& places) const {
  Matrix vectors(places.rows(), Size());
  for (Index i = 0; i < vectors.rows(); ++i) {
    WidenLevels(LevelsOf(places, i), steps_.data(), Size() / 2, &vectors(i, 0));
  }
  return vectors;
}

PlaceSpace::Probe PlaceSpace::ProbeOf(const RowVector& direction) const {
  const RowVector weights = direction.cwiseProduct(steps_);
  const float unit = std::max(weights.lpNorm<Eigen::Infinity>(), 1e-20F) / INT16_MAX;
  const RowVector whole = (weights / unit).array().rint();
  return {whole.cast<std::int16_t>(), unit, -kZeroLevel * whole.sum()};
}

Vector PlaceSpace::Probe::DotProducts(const PlaceRows& places) const {
  Vector sums(places.rows());
  if (places.rows() == 0) return sums;
  WeighLevels(LevelsOf(places, 0), places.rows(), places.outerStride(), weights.data(),
              weights.size() / 2, sums.data());
  return unit * (sums.array() + offset);
}

}  // namespace akin
