#include "core/image/copies/residual.h"

#include <Eigen/Cholesky>
#include <array>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/base/vectorise.h"

namespace akin {
namespace {

constexpr int kToneSamples = 1200;
constexpr int kMostSlowChange = 14;  // Grey levels.
constexpr int kSlowChangeSide = 15;

constexpr int kToneTerms = 12;
constexpr int kLevelsTerms = 3;
using ToneTerms = Eigen::Matrix<float, kToneTerms, 1>;

// What a tone model weighs, in units of 128 levels. The first three are for brightness, contrast
// and sharpening.
inline std::array<float, kToneTerms> ToneTermsOf(int grey, int red, int blue, int laplacian) {
  const float g = grey / 128.0F - 1;
  const float r = (red - grey) / 128.0F;
  const float b = (blue - grey) / 128.0F;
  return {1,     g,    laplacian / 128.0F, r, b, g * g, g * g * g, g * g * g * g, g * r, g * b,
          r * r, b * b};
}

// With its edges repeated. cv::Laplacian takes a general filter, which is ten times slower.
AKIN_VECTORISED cv::Mat1s LaplacianOf(const cv::Mat1b& grey) {
  cv::Mat1b padded;
  cv::copyMakeBorder(grey, padded, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::Mat1s laplacian(grey.size());
  const int width = grey.cols;
  for (int y = 0; y < grey.rows; ++y) {
    const std::uint8_t* above = padded[y];
    const std::uint8_t* row = padded[y + 1];
    const std::uint8_t* below = padded[y + 2];
    std::int16_t* out = laplacian[y];
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      out[x] = above[x + 1] + below[x + 1] + row[x] + row[x + 2] - 4 * row[x + 1];
    }
  }
  return laplacian;
}

struct Planes {
  Planes(const cv::Mat3b& picture, const cv::Mat1b& its_grey)
      : grey(its_grey), laplacian(LaplacianOf(its_grey)) {
    std::array<cv::Mat1b, 3> channels;
    cv::split(picture, channels.data());
    red = channels[0];
    blue = channels[2];
  }

  ToneTerms TermsAt(cv::Point p) const {
    return ToneTerms(ToneTermsOf(grey(p), red(p), blue(p), laplacian(p)).data());
  }

  cv::Mat1b grey;
  cv::Mat1b red;
  cv::Mat1b blue;
  cv::Mat1s laplacian;
};

struct ToneFit {
  ToneTerms weights;
  float misfit = 0;  // The mean error over the mean deviation, both with outliers capped.
};

// The anchors with their corners come first, and then an even grid.
std::vector<cv::Point> ToneSamplePlaces(const Overlap& overlap, std::size_t& anchored) {
  const cv::Rect frame({}, overlap.mask.size());
  std::vector<cv::Point> places;
  const auto add = [&](cv::Point p) {
    if (frame.contains(p) && overlap.mask(p) != 0) places.push_back(p);
  };
  for (const cv::Point anchor : overlap.anchors) {
    for (const cv::Point shift : {cv::Point(-2, -2), cv::Point(2, 2), cv::Point(0, 0)}) {
      add(anchor + shift);
    }
  }
  anchored = places.size();
  const int step = std::max(1, cvRound(std::sqrt(frame.area() / kToneSamples)));
  for (int y = step / 2; y < frame.height; y += step) {
    for (int x = step / 2; x < frame.width; x += step) add({x, y});
  }
  return places;
}

using ToneSamples = Eigen::Matrix<float, Eigen::Dynamic, kToneTerms>;

// The lower triangle of terms' * diag(trust) * terms.
AKIN_VECTORISED Eigen::Matrix<float, kToneTerms, kToneTerms> NormalMatrix(const ToneSamples& terms,
                                                                          const float* trust) {
  Eigen::Matrix<float, kToneTerms, kToneTerms> normal;
  normal.setZero();
  const Eigen::Index count = terms.rows();
  for (int row = 0; row < kToneTerms; ++row) {
    for (int column = 0; column <= row; ++column) {
      const float* a = terms.data() + row * count;
      const float* b = terms.data() + column * count;
      float sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(32)
      for (Eigen::Index i = 0; i < count; ++i) sum += trust[i] * a[i] * b[i];
      normal(row, column) = sum;
    }
  }
  return normal;
}

ToneFit FitTones(const Planes& from, const Planes& to, const std::vector<cv::Point>& places,
                 std::size_t anchored, ToneModel model) {
  const auto count = std::ssize(places);
  ToneSamples terms(count, kToneTerms);
  Eigen::VectorXf levels(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    terms.row(i) = from.TermsAt(places[i]);
    levels[i] = to.grey(places[i]);
  }
  if (model == ToneModel::kLevels) terms.rightCols<kToneTerms - kLevelsTerms>().setZero();

  // The ridge pulls towards leaving the tones as they are.
  constexpr float kRidge = 0.003F;
  const ToneTerms unchanged = 128 * (ToneTerms::Unit(0) + ToneTerms::Unit(1));
  const Eigen::VectorXf change = levels - terms * unchanged;
  Eigen::ArrayXf trust = Eigen::ArrayXf::Zero(count);
  trust.head(anchored).setOnes();
  ToneTerms weights;
  Eigen::ArrayXf errors;
  for (const float scale : {16.0F, 8.0F, 6.0F, 6.0F}) {
    auto normal = NormalMatrix(terms, trust.data());
    normal.diagonal().array() += kRidge;
    weights = normal.ldlt().solve(terms.transpose() * (change.array() * trust).matrix());
    errors = change - terms * weights;
    trust = (1 + (errors / scale).square()).square().inverse();
  }
  return {weights + unchanged,
          errors.abs().min(10).mean() / ((levels.array() - levels.mean()).abs().mean() + 1)};
}

AKIN_VECTORISED cv::Mat1b ApplyTones(const Planes& from, const ToneTerms& weights) {
  const ToneTerms w = weights;  // NOLINT(performance-unnecessary-copy-initialization): no aliasing.
  cv::Mat1f levels(from.grey.size());
  const std::uint8_t* grey = from.grey[0];
  const std::uint8_t* red = from.red[0];
  const std::uint8_t* blue = from.blue[0];
  const std::int16_t* laplacian = from.laplacian[0];
  float* out = levels[0];
  const int count = levels.rows * levels.cols;
  for (int i = 0; i < count; ++i) {
    const auto terms = ToneTermsOf(grey[i], red[i], blue[i], laplacian[i]);
    out[i] = std::inner_product(terms.begin(), terms.end(), w.data(), 0.0F);
  }
  return levels;
}

cv::Mat1b Morphed(const cv::Mat1b& grey, cv::MorphTypes operation, int side) {
  cv::Mat1b result;
  cv::morphologyEx(grey, result, operation, cv::Mat1b::ones(side, side));
  return result;
}

cv::Mat1b FastError(const cv::Mat1b& a, const cv::Mat1b& b) {
  cv::Mat1s difference;
  cv::subtract(a, b, difference, cv::noArray(), CV_16S);
  cv::Mat1s slow;
  cv::blur(cv::max(cv::min(difference, kMostSlowChange), -kMostSlowChange), slow,
           {kSlowChangeSide, kSlowChangeSide});
  cv::absdiff(difference, slow, difference);
  return difference;
}

}  // namespace

Residual ComputeResidual(const Overlap& overlap, ToneModel model) {
  const Planes first(overlap.first, overlap.first_grey);
  const Planes second(overlap.second, overlap.second_grey);
  std::size_t anchored = 0;
  const std::vector<cv::Point> places = ToneSamplePlaces(overlap, anchored);
  // An edit can be told from its original, but what it clipped or made grey cannot be had back.
  const ToneFit forward = FitTones(first, second, places, anchored, model);
  const ToneFit backward = FitTones(second, first, places, anchored, model);
  const bool from_first = forward.misfit <= backward.misfit;
  const cv::Mat1b a = from_first ? ApplyTones(first, forward.weights) : first.grey;
  const cv::Mat1b b = from_first ? second.grey : ApplyTones(second, backward.weights);
  return {FastError(a, b) & overlap.mask, a, b, Morphed(a, cv::MORPH_GRADIENT, 3),
          Morphed(b, cv::MORPH_GRADIENT, 3)};
}

cv::Mat1b Exceeding(const Residual& residual, double floor, double share) {
  const cv::Mat1b allowed = cv::min(residual.first_range, residual.second_range) * share + floor;
  return residual.error > allowed;
}

cv::Mat1b ShadedPixels(const cv::Mat1b& grey) {
  const auto sloped = [&](cv::MorphTypes removal) -> cv::Mat1b {
    return Morphed(Morphed(grey, removal, 5), cv::MORPH_GRADIENT, 5) > 1;
  };
  // An edge between two flat areas is a band too narrow to survive this.
  return Morphed(sloped(cv::MORPH_CLOSE) & sloped(cv::MORPH_OPEN), cv::MORPH_OPEN, 11);
}

}  // namespace akin
