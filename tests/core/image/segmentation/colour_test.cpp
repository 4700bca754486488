#include <gtest/gtest.h>

#include "core/image/segmentation/palette.h"
#include "core/image/segmentation/peer_group.h"
#include "core/image/segmentation/working_size.h"
#include "tests/support/test_pixels.h"

namespace akin {
namespace {

cv::Mat3f Joined(const Luv& luv) {
  cv::Mat3f joined;
  cv::merge(luv.data(), luv.size(), joined);
  return joined;
}

TEST(Luv, AgreesWithOpenCv) {
  cv::Mat3b pixels = test::NoisePicture(0, {256, 40});
  for (int x = 0; x < 256; ++x) pixels(0, x) = cv::Vec3b::all(x);
  pixels.rowRange(1, 10) /= 8;  // The dark end has its own formula.
  cv::Mat3f expected;
  pixels.convertTo(expected, CV_32F, 1.0 / 255);
  cv::cvtColor(expected, expected, cv::COLOR_RGB2Luv);
  EXPECT_LT(cv::norm(Joined(ToLuv(pixels)), expected, cv::NORM_INF), 0.02);
}

TEST(Luv, HalvingAveragesBlocksOfFour) {
  const Luv luv = ToLuv(test::NoisePicture(1, {38, 10}));
  cv::Mat3f expected;
  cv::resize(Joined(luv), expected, {19, 5}, 0, 0, cv::INTER_AREA);
  EXPECT_LT(cv::norm(Joined(Halve(luv)), expected, cv::NORM_INF), 1e-4);
}

TEST(WorkingSize, KeepsTheShapeInStepsOf16) {
  const auto size_for = [](cv::Size size) { return ToWorkingSize(cv::Mat3b::zeros(size)).size(); };
  EXPECT_EQ(size_for({600, 400}), cv::Size(192, 128));
  EXPECT_EQ(size_for({30, 40}), cv::Size(144, 192));
  EXPECT_EQ(size_for({1, 1}), cv::Size(192, 192));
  EXPECT_EQ(size_for({1, 5000}), cv::Size(32, 192));
}

TEST(PeerGroups, AverageTheLikeColoursOfEachWindow) {
  const Luv luv = ToLuv(test::GrainyPicture(2, {37, 21}));
  const cv::Mat3f colours = Joined(luv);
  const SmoothedPicture smoothed = SmoothByPeerGroups(luv);
  const cv::Mat3f result = Joined(smoothed.colours);
  const cv::Mat3f padded = Pad(colours, 2);
  for (int y = 0; y < colours.rows; ++y) {
    for (int x = 0; x < colours.cols; ++x) {
      cv::Vec3f sum;
      float peers = 0;
      for (const cv::Vec3f& other : padded({x, y, 5, 5})) {
        if (cv::norm(other - colours(y, x)) >= 14) continue;
        sum += other;
        ++peers;
      }
      ASSERT_LT(cv::norm(result(y, x) - sum / peers), 1e-3) << x << ' ' << y;
      ASSERT_FLOAT_EQ(smoothed.weights(y, x), peers / 25);
    }
  }
}

TEST(Palette, FindsPlantedColoursAndTheirWeights) {
  cv::Mat3b pixels(20, 40, cv::Vec3b(250, 0, 0));
  pixels.colRange(20, 32).setTo(cv::Scalar(0, 200, 0));
  pixels.colRange(32, 40).setTo(cv::Scalar(9, 9, 90));
  const Luv luv = ToLuv(pixels);
  Palette palette = FindPalette(luv, cv::Mat1f(pixels.size(), 1), 16);
  ASSERT_EQ(palette.size(), 3U);
  std::ranges::sort(palette, std::greater(), &PaletteColour::weight);
  for (int i = 0; const int x : {0, 20, 32}) {
    EXPECT_LT(cv::norm(palette[i++].luv - Joined(luv)(0, x)), 1e-2);
  }
  EXPECT_FLOAT_EQ(palette[1].weight / palette[0].weight, 0.6F);
  EXPECT_FLOAT_EQ(palette[2].weight / palette[0].weight, 0.4F);
}

TEST(Palette, MergesCloseColoursByWeight) {
  const Palette merged = MergeCloseColours({{{0, 0, 0}, 3}, {{50, 0, 0}, 1}, {{8, 0, 0}, 1}}, 12);
  ASSERT_EQ(merged.size(), 2U);
  EXPECT_EQ(merged[0].luv, cv::Vec3f(2, 0, 0));
  EXPECT_EQ(merged[0].weight, 4);
}

TEST(Palette, ClassifiesEachPixelByItsNearestColour) {
  const Luv luv = ToLuv(test::NoisePicture(3, {23, 9}));
  const Palette palette = FindPalette(luv, cv::Mat1f(luv[0].size(), 1), 7);
  const cv::Mat1b classes = Classify(luv, palette);
  const cv::Mat3f colours = Joined(luv);
  for (int i = 0; i < classes.size().area(); ++i) {
    const auto distance = [&](const PaletteColour& one) { return cv::norm(one.luv - colours(i)); };
    EXPECT_EQ(classes(i), std::ranges::min_element(palette, {}, distance) - palette.begin());
  }
}

}  // namespace
}  // namespace akin
