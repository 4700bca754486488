#include <bitset>
#include <complex>
#include <numbers>

#include "core/features/coarseness.h"
#include "core/features/pooling.h"
#include "core/image/segmentation/working_size.h"
#include "tests/core/features/picture_fixture.h"

namespace akin {
namespace {

using TextureFamilies = test::PictureFixture;
using std::numbers::pi;

// The magnitude under the whole complex kernel, at every second row.
cv::Mat1f GaborByFilter2D(const cv::Mat1f& plane, double angle) {
  std::array<cv::Mat1f, 2> parts;
  for (int i = 0; i < 2; ++i) {
    const cv::Mat kernel = cv::getGaborKernel({9, 9}, 2, angle, 4, 1, i * pi / 2, CV_32F) / 25;
    cv::filter2D(plane, parts[i], CV_32F, kernel, {-1, -1}, 0, cv::BORDER_REFLECT);
  }
  cv::Mat1f energy;
  cv::magnitude(parts[0], parts[1], energy);
  cv::resize(energy, energy, {plane.cols, plane.rows / 2}, 0, 0, cv::INTER_NEAREST);
  return energy;
}

TEST_F(TextureFamilies, GaborFamiliesAgreeWithFilter2D) {
  std::vector<float> texture;
  std::vector<float> grid;
  cv::Mat1f level = canvas_.Lightness().clone();
  for (int scale = 0; scale < kGaborScales; ++scale) {
    cv::Mat1f blurred;
    cv::GaussianBlur(level, blurred, {5, 5}, 0);
    for (int direction = 0; direction < kGaborDirections; ++direction) {
      const cv::Mat1f energy = GaborByFilter2D(level - blurred, direction * pi / kGaborDirections);
      EXPECT_LT(
          cv::norm(canvas_.Gabor()[scale * kGaborDirections + direction], energy, cv::NORM_INF),
          1e-3);
      cv::Scalar mean;
      cv::Scalar deviation;
      cv::meanStdDev(energy, mean, deviation);
      texture.push_back(std::sqrt(mean[0]));
      texture.push_back(std::sqrt(deviation[0]));
      for (const float cell : test::TentMeans(energy, 4)) grid.push_back(std::sqrt(cell));
    }
    cv::resize(blurred, level, {}, 0.5, 0.5, cv::INTER_AREA);
  }
  EXPECT_THAT(Extract("gabor"), test::Near(texture, 1e-3));
  EXPECT_THAT(Extract("gabor-grid"), test::Near(grid, 1e-3));
}

TEST_F(TextureFamilies, CooccurrenceOfStripesIsAsWorkedOutByHand) {
  for (int x = 0; x < pixels_.cols; ++x) pixels_.col(x).setTo(cv::Scalar::all(x / 6 % 2 * 255));
  canvas_ = Canvas(pixels_);
  // Two cells of the matrix hold a half each: (0, 11) and (11, 0) across, (0, 0) and (11, 11) down.
  const float energy = std::sqrt(0.5F);
  const float entropy = std::log(2.F) / std::log(144.F);
  const std::vector<float> across{energy, entropy, 2 * 11 / 12.F, 1 / 12.F};
  const std::vector<float> down{energy, entropy, 0, 1};
  std::vector<float> expected;
  for (const auto& direction : {across, across, down, across}) Append(expected, direction);
  EXPECT_THAT(Extract("glcm"), test::Near(expected));
}

std::vector<float> UniformPatternShares(const cv::Mat1f& plane) {
  const auto is_uniform = [](int ring) {
    return std::bitset<8>(ring ^ (ring >> 1 | ring << 7)).count() <= 2;
  };
  const std::array<cv::Point, 8> clockwise{
      {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};
  std::array<float, 256> rings{};
  for (cv::Point at(1, 1); at.y + 1 < plane.rows; ++at.y) {
    for (at.x = 1; at.x + 1 < plane.cols; ++at.x) {
      std::bitset<8> ring;
      for (int bit = 0; bit < 8; ++bit) ring[bit] = plane(at + clockwise[bit]) > plane(at) + 0.5F;
      ++rings[ring.to_ulong()];
    }
  }
  std::vector<float> counts;
  float others = 0;
  for (int ring = 0; ring < 256; ++ring)
    (is_uniform(ring) ? counts.emplace_back() : others) += rings[ring];
  counts.push_back(others);
  return test::RootShares(counts);
}

TEST_F(TextureFamilies, LocalBinaryPatternsFollowTheDefinition) {
  std::vector<float> expected;
  const Luv& half = canvas_.Colours(1);
  for (const cv::Mat1f& plane :
       {canvas_.Lightness(), half[0], canvas_.Lightness(2), half[1], half[2]}) {
    Append(expected, UniformPatternShares(plane));
  }
  EXPECT_THAT(Extract("lbp"), test::Near(expected));
}

TEST(Coarseness, PicksTheSizeAtWhichOppositeWindowsDifferMost) {
  const cv::Mat1f plane = ToLuv(test::GrainyPicture(3, {35, 20}))[0];
  cv::Mat1b grey;
  plane.convertTo(grey, CV_8U, 2.55);
  const cv::Mat1b padded = Pad(grey, 16);
  const cv::Mat1b best = BestWindowSizes(plane);
  for (int i = 0; i < plane.size().area(); ++i) {
    const int x = i % plane.cols + 16;
    const int y = i / plane.cols + 16;
    std::vector<double> contrasts;
    for (const int size : {1, 2, 3, 4, 5, 6, 8, 10, 13, 16}) {
      const auto mean = [&](int left, int top) {
        return cv::mean(padded({left, top, size, size}))[0];
      };
      contrasts.push_back(std::max(std::abs(mean(x, y - size / 2) - mean(x - size, y - size / 2)),
                                   std::abs(mean(x - size / 2, y) - mean(x - size / 2, y - size))));
    }
    ASSERT_NEAR(contrasts.at(best(i)), std::ranges::max(contrasts), 1e-4) << i;
  }
}

// Each pixel's gradient, shared between the two nearest directions, summed over cells.
cv::Mat CellHistograms(const cv::Mat1f& plane) {
  const cv::Mat1f padded = Pad(plane, 1);
  cv::Mat cells = cv::Mat::zeros(plane.size() / kCellSide, CV_32FC(kDirections));
  for (int y = 0; y < plane.rows; ++y) {
    for (int x = 0; x < plane.cols; ++x) {
      const std::complex<double> slope(padded(y + 1, x + 2) - padded(y + 1, x),
                                       padded(y + 2, x + 1) - padded(y, x + 1));
      for (int bin = 0; bin < kDirections; ++bin) {
        const double away =
            std::remainder(std::arg(slope) * kDirections / (2 * pi) - bin, kDirections);
        cells.ptr<float>(y / kCellSide, x / kCellSide)[bin] +=
            std::abs(slope) * std::max(0.0, 1 - std::abs(away));
      }
    }
  }
  return cells;
}

TEST_F(TextureFamilies, GradientPyramidPoolsEvenedHistograms) {
  cv::Mat_<DirectionHistogram> cells = CellHistograms(canvas_.Lightness());
  EXPECT_LT(cv::norm(canvas_.Slopes().cells, cells, cv::NORM_L2 | cv::NORM_RELATIVE), 1e-3);
  for (DirectionHistogram& cell : cells) cell *= 1 / (cv::norm(cell) + 40);
  std::vector<float> expected;
  for (const int side : {1, 3, 6}) Append(expected, test::RootShares(test::TentMeans(cells, side)));
  EXPECT_THAT(Extract("phog"), test::Near(expected, 1e-3));
}

TEST_F(TextureFamilies, EdgesOfAStepHaveItsDirectionAndLength) {
  for (const auto& [bright, direction, length] : {std::tuple{cv::Rect(96, 0, 96, 64), 0, 64},
                                                  {{0, 32, 192, 32}, 4, 192},
                                                  {{0, 0, 96, 64}, 8, 64},
                                                  {{0, 0, 192, 32}, 12, 192}}) {
    pixels_.setTo(cv::Scalar::all(30));
    pixels_(bright).setTo(cv::Scalar::all(220));
    canvas_ = Canvas(pixels_);
    std::vector<float> counts(kDirections + 1);
    counts[direction] = length;
    counts.back() = pixels_.size().area() - length;
    EXPECT_THAT(Extract("edges"), test::Near(test::RootShares(counts))) << direction;
  }
}

}  // namespace
}  // namespace akin
