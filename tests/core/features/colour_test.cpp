#include <fmt/core.h>

#include "core/features/pooling.h"
#include "tests/core/features/picture_fixture.h"

namespace akin {
namespace {

using ColourFamilies = test::PictureFixture;

// A channel's value, and the level that a bin gives it, agree unless it is at the level's edge.
void ExpectLevel(int level, double value, const std::vector<double>& edges, double tolerance) {
  if (std::ranges::any_of(edges, [&](double edge) { return std::abs(value - edge) < tolerance; }))
    return;
  EXPECT_EQ(level, std::ranges::lower_bound(edges, value) - edges.begin()) << value;
}

TEST(ColourBins, AgreeWithOpenCvsColourSpaces) {
  const cv::Mat3b pixels = test::NoisePicture(1, {70, 50});
  cv::Mat3f hsv;
  cv::Mat3f ycrcb;
  cv::cvtColor(cv::Mat3f(pixels), hsv, cv::COLOR_RGB2HSV);
  cv::cvtColor(cv::Mat3f(pixels), ycrcb, cv::COLOR_RGB2YCrCb);
  const cv::Mat1b hsv_bins = BinColours(pixels, ColourSpace::kHsv).map;
  const cv::Mat1b yuv_bins = BinColours(pixels, ColourSpace::kYuv).map;
  const cv::Mat1b rgb_bins = BinColours(pixels, ColourSpace::kRgb).map;
  for (int i = 0; i < pixels.size().area(); ++i) {
    const auto [hue, saturation, value] = hsv(i).val;
    if (saturation * value < 7.5) {
      EXPECT_LT(hsv_bins(i), 4) << "Greys have no hue.";
    } else {
      const double turned = std::fmod(hue + 22.501, 360);
      ExpectLevel(hsv_bins(i) / 16, turned / 45, {1, 2, 3, 4, 5, 6, 7}, 1e-3);
      ExpectLevel(hsv_bins(i) / 4 % 4, saturation * value / (value + 1), {0.25, 0.5, 0.75}, 1e-4);
    }
    ExpectLevel(hsv_bins(i) % 4, value, {63.5, 127.5, 191.5}, 0);
    ExpectLevel(yuv_bins(i) / 16, ycrcb(i)[0] / 32, {1, 2, 3, 4, 5, 6, 7}, 0.03);
    ExpectLevel(yuv_bins(i) / 4 % 4, ycrcb(i)[2] - 0.5, {-23, -3, 17}, 1.5);
    ExpectLevel(yuv_bins(i) % 4, ycrcb(i)[1] - 0.5, {-23, -3, 17}, 1.5);
    EXPECT_EQ(rgb_bins(i), (pixels(i)[1] >> 5 << 4) | (pixels(i)[0] >> 6 << 2) | pixels(i)[2] >> 6);
  }
}

TEST_F(ColourFamilies, HistogramsOfEverySizeAgreeWithCalcHist) {
  for (const auto& [name, space] : {std::pair{"hsv", ColourSpace::kHsv},
                                    {"rgb", ColourSpace::kRgb},
                                    {"yuv", ColourSpace::kYuv}}) {
    const cv::Mat1b bins = BinColours(pixels_, space).map;
    cv::Mat3b levels(bins.size());
    for (int i = 0; i < bins.size().area(); ++i)
      levels(i) = cv::Vec3b(bins(i) / 16, bins(i) / 4 % 4, bins(i) % 4);
    for (const std::vector<int>& shape :
         {std::vector{8, 4, 4}, {4, 4, 4}, {4, 4, 2}, {4, 2, 2}, {2, 2, 2}}) {
      cv::Mat counts;
      cv::calcHist(std::vector<cv::Mat>{levels}, {0, 1, 2}, {}, counts, shape, {0, 8, 0, 4, 0, 4});
      EXPECT_THAT(Extract(fmt::format("{}-{}", name, counts.total())),
                  test::Near(test::RootShares({counts.begin<float>(), counts.end<float>()})));
    }
  }
}

TEST_F(ColourFamilies, CorrelogramCountsLikeNeighbours) {
  const cv::Mat1b bins = canvas_.Bins(ColourSpace::kHsv).map;
  std::vector<float> matches(3 * kColourBinCount);
  std::vector<float> tries(matches.size());
  for (int y = 0; y < bins.rows; y += 2) {
    for (int x = 0; x < bins.cols; ++x) {
      for (int slot = 3 * bins(y, x); const int distance : {1, 3, 7}) {
        for (const cv::Point step : {cv::Point(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
          matches[slot] +=
              bins(y, x) ==
              bins(cv::borderInterpolate(y + distance * step.y, bins.rows, cv::BORDER_REFLECT),
                   cv::borderInterpolate(x + distance * step.x, bins.cols, cv::BORDER_REFLECT));
          ++tries[slot];
        }
        ++slot;
      }
    }
  }
  for (std::size_t i = 0; i < matches.size(); ++i)
    matches[i] = std::sqrt(matches[i] / (tries[i] + 0.01 * bins.total()));
  EXPECT_THAT(Extract("correlogram"), test::Near(matches));
}

TEST_F(ColourFamilies, LayoutHoldsTheMeanColourAroundEachCell) {
  std::vector<float> expected;
  for (const cv::Mat1f& plane : ToLuv(pixels_)) {
    cv::Mat1f small;
    cv::resize(plane / 100, small, {}, 0.25, 0.25, cv::INTER_AREA);
    Append(expected, test::TentMeans(small, 6));
  }
  EXPECT_THAT(Extract("layout"), test::Near(expected));
}

TEST_F(ColourFamilies, DominantColoursRunFromDarkToLight) {
  pixels_.setTo(cv::Scalar::all(255));
  pixels_.colRange(0, 24).setTo(cv::Scalar(255, 0, 0));
  pixels_.colRange(120, 192).setTo(cv::Scalar::all(0));
  canvas_ = Canvas(pixels_);
  // Pure red is (53.2, 175.0, 37.8) in Luv.
  EXPECT_THAT(
      Extract("dominant-colours"),
      test::Near({0, 0, 0, 3 / 16.F, 0.532, 1.750, 0.378, 1 / 16.F, 1, 0, 0, 4 / 16.F}, 2e-3));
}

TEST(PoolOnGrid, TakesTentMeansEvenOfMapsSmallerThanTheGrid) {
  for (const cv::Size size : {cv::Size(25, 14), {2, 3}, {1, 1}}) {
    const cv::Mat3f map = test::NoisePicture(2, size);
    for (const int side : {1, 4, 6}) {
      EXPECT_THAT(PoolOnGrid(map, side), test::Near(test::TentMeans(map, side), 1e-3));
    }
  }
}

}  // namespace
}  // namespace akin
