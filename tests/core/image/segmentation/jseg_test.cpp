#include "core/image/segmentation/jseg.h"

#include <gmock/gmock.h>

#include <set>

#include "core/image/segmentation/agreement.h"
#include "core/image/segmentation/merging.h"
#include "core/image/segmentation/palette.h"
#include "core/image/segmentation/working_size.h"
#include "tests/support/test_pixels.h"

namespace akin {
namespace {

const cv::Size kPhotoSize(192, 128);

// The area that a mask shares with its best region, over the area of their union.
double BestOverlap(const Segmentation& segmentation, const cv::Mat1b& mask) {
  double best = 0;
  for (int region = 0; region < segmentation.count; ++region) {
    const cv::Mat1b own = segmentation.map == region;
    best = std::max(best, 1.0 * cv::countNonZero(own & mask) / cv::countNonZero(own | mask));
  }
  return best;
}

// Equal stripes from left to right.
Partition Stripes(cv::Size size, int count) {
  Partition stripes{cv::Mat1i(size), count};
  for (int x = 0; x < size.width; ++x) stripes.labels.col(x) = x * count / size.width;
  return stripes;
}

TEST(SplitRegions, DividesAtTheRidgeAndIgnoresSmallValleys) {
  cv::Mat1f j(10, 40, 0.F);
  j.colRange(10, 30) = 1;
  j.col(25) = 3;
  j({15, 4, 2, 2}) = 0;
  const Partition split = SplitRegions(Stripes(j.size(), 1), j, 5, j);
  ASSERT_EQ(split.count, 2);
  EXPECT_EQ(cv::countNonZero(split.labels.colRange(0, 25) != 0), 0);
  EXPECT_EQ(cv::countNonZero(split.labels.colRange(26, 40) != 1), 0);
}

TEST(SplitRegions, GivesConnectedPiecesOfTheOldRegions) {
  cv::RNG random(2);
  const Partition old = Stripes({60, 30}, 3);
  for (int trial = 0; trial < 20; ++trial) {
    cv::Mat1f j(old.labels.size());
    random.fill(j, cv::RNG::UNIFORM, 0, 1);
    cv::blur(j, j, {3, 3});
    const Partition split = SplitRegions(old, j, 4, j);
    EXPECT_GT(split.count, old.count);
    EXPECT_TRUE(cv::checkRange(split.labels, true, nullptr, 0, split.count));
    for (int region = 0; region < split.count; ++region) {
      const cv::Mat1b mask = split.labels == region;
      cv::Mat1i pieces;
      EXPECT_EQ(cv::connectedComponents(mask, pieces, 4), 2);
      double first = 0;
      double last = 0;
      cv::minMaxIdx(old.labels, &first, &last, nullptr, nullptr, mask);
      EXPECT_EQ(first, last);
    }
  }
}

TEST(MergeRegions, JoinsLikeClassesAndFaintBordersAndThenObeysTheLimit) {
  const Partition stripes = Stripes({40, 10}, 4);
  const auto merge = [&](const std::array<int, 4>& class_of, const std::array<float, 4>& lightness,
                         int most) {
    cv::Mat1b classes(stripes.labels.size());
    Luv luv{cv::Mat1f(classes.size()), cv::Mat1f(classes.size(), 0), cv::Mat1f(classes.size(), 0)};
    for (int i = 0; i < 4; ++i) {
      classes.setTo(class_of[i], stripes.labels == i);
      luv[0].setTo(lightness[i], stripes.labels == i);
    }
    const cv::Mat1i labels = MergeRegions(stripes, classes, luv, most).labels;
    return std::vector{labels(0, 0), labels(0, 10), labels(0, 20), labels(0, 30)};
  };
  using testing::ElementsAre;
  EXPECT_THAT(merge({0, 1, 0, 1}, {0, 50, 0, 50}, 9), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(merge({0, 0, 1, 1}, {0, 50, 0, 50}, 9), ElementsAre(0, 0, 1, 1));
  EXPECT_THAT(merge({0, 1, 2, 3}, {0, 50, 50.5, 90}, 9), ElementsAre(0, 1, 1, 2));
  EXPECT_THAT(merge({0, 1, 2, 3}, {0, 40, 80, 90}, 3), ElementsAre(0, 1, 2, 2));
}

TEST(Segment, FindsADiscOfAnySizeOnAPlainGround) {
  for (const int radius : {7, 12, 25, 55}) {
    cv::Mat1b disc(kPhotoSize, 0);
    cv::circle(disc, {81, 63}, radius, 255, cv::FILLED);
    cv::Mat3b pixels(kPhotoSize, cv::Vec3b::all(255));
    pixels.setTo(cv::Scalar(200, 40, 30), disc);
    const Segmentation segmentation = Segment(pixels);
    EXPECT_EQ(segmentation.count, 2) << radius;
    EXPECT_GT(BestOverlap(segmentation, disc), 0.85) << radius;
  }
}

TEST(Segment, KeepsATextureWhole) {
  cv::Mat3b pixels(kPhotoSize, cv::Vec3b(60, 110, 220));
  cv::Mat1b checked(kPhotoSize, 0);
  checked.colRange(96, 192) = 255;
  for (int y = 0; y < 128; ++y) {
    for (int x = 96; x < 192; ++x) pixels(y, x) = cv::Vec3b::all((x / 4 + y / 4) % 2 * 255);
  }
  EXPECT_GT(BestOverlap(Segment(pixels), checked), 0.9);
}

TEST(Segment, JoinsSomeOfTheBandsThatQuantisingLeavesInAGradient) {
  cv::Mat3b pixels(kPhotoSize);
  for (int y = 0; y < 128; ++y) pixels.row(y).setTo(cv::Scalar(60 + y, 110 + y * 0.7, 220));
  const Luv luv = ToLuv(pixels);
  const Palette palette = FindPalette(luv, cv::Mat1f(kPhotoSize, 1), kMostColourClasses);
  EXPECT_LT(Segment(pixels).count, std::ssize(MergeCloseColours(palette, 12)));
}

TEST(Segment, GivesMuchTheSameRegionsAtAnySize) {
  for (int seed = 0; seed < 5; ++seed) {
    const cv::Mat1i large = Segment(test::SyntheticPicture(seed, {900, 600})).map;
    const cv::Mat1b small = Segment(test::SyntheticPicture(seed, kPhotoSize)).map;
    EXPECT_GT(MeasureAgreement(small, {&large, 1}).rand_index, 0.9) << seed;
  }
}

// Region features are summed over the first pixel of every block of 2x2.
TEST(Segment, EveryRegionOfEveryPictureHasSampledPixels) {
  std::vector<cv::Mat3b> pictures = test::OddPictures();
  cv::RNG random(3);
  for (int seed = 0; seed < 30; ++seed) {
    const cv::Size size{random.uniform(1, 300), random.uniform(1, 300)};
    pictures.push_back(test::GrainyPicture(seed, size));
    pictures.push_back(test::NoisePicture(seed, size / 10 + cv::Size(1, 1)));
  }
  for (const cv::Mat3b& pixels : pictures) {
    const auto [map, count] = Segment(pixels);
    ASSERT_EQ(map.size(), ToWorkingSize(pixels).size());
    EXPECT_LE(count, kMostRegions);
    EXPECT_EQ(cv::countNonZero(map >= count), 0);
    std::set<int> sampled;
    for (int y = 0; y < map.rows; y += 2) {
      for (int x = 0; x < map.cols; x += 2) sampled.insert(map(y, x));
    }
    EXPECT_EQ(std::ssize(sampled), count) << pixels.size();
  }
}

}  // namespace
}  // namespace akin
