#include "core/features/description.h"

#include <set>

#include "core/features/coarseness.h"
#include "core/features/region_features.h"
#include "core/image/thumbnail.h"
#include "tests/core/features/picture_fixture.h"

namespace akin {
namespace {

using RegionFeatureTest = test::PictureFixture;

TEST_F(RegionFeatureTest, AreMomentsAndHistogramsOfTheRegionsPixels) {
  Segmentation segmentation{cv::Mat1b(pixels_.size(), 0), 2};
  const cv::Rect box(60, 10, 50, 30);
  segmentation.map(box) = 1;
  const auto sample = [&](const cv::Mat& map) {
    cv::Mat sampled;
    cv::resize(map(box), sampled, {}, 0.5, 0.5, cv::INTER_NEAREST);
    return cv::Mat1d(sampled);
  };
  std::vector<float> expected(kRegionFeatureCount);
  for (int c = 0; c < 3; ++c) {
    const cv::Mat1d values = sample(canvas_.Colours()[c]);
    const cv::Mat1d centred = values - cv::mean(values);
    expected[c] = cv::mean(values)[0];
    expected[3 + c] = std::sqrt(cv::mean(centred.mul(centred))[0]);
    expected[6 + c] = std::cbrt(cv::mean(centred.mul(centred).mul(centred))[0]);
  }
  for (const int bin : cv::Mat1i(sample(canvas_.Bins(ColourSpace::kHsv).map))) {
    ++expected[9 + 16 * (bin / 16 / 2) + bin % 16];
  }
  for (const int size : cv::Mat1i(sample(BestWindowSizes(canvas_.Lightness()))))
    ++expected[73 + size];
  const cv::Mat1d directions = sample(canvas_.Slopes().direction);
  const cv::Mat1d magnitudes = sample(canvas_.Slopes().magnitude);
  const int area = directions.size().area();
  for (int i = 0; i < area; ++i) expected[83 + std::lround(directions(i)) % 8] += magnitudes(i) > 4;
  for (float& count : std::span(expected).subspan(9)) count = std::sqrt(count / area);

  EXPECT_THAT(DescribeRegions(canvas_, segmentation).at(1).features, test::Near(expected, 1e-3));
}

TEST_F(RegionFeatureTest, SaliencyFavoursTheMiddle) {
  Segmentation thirds{cv::Mat1b(pixels_.size(), 0), 3};
  thirds.map.colRange(64, 128) = 1;
  thirds.map.colRange(128, 192) = 2;
  const std::vector<Region> regions = DescribeRegions(canvas_, thirds);
  // The integral of 1 - t^2 / 2 over the middle third of [-1, 1], as a share of the whole.
  EXPECT_NEAR(regions[1].saliency, (1.0 / 3 - 1.0 / 162) / (1 - 1.0 / 6), 2e-3);
  EXPECT_NEAR(regions[0].saliency, regions[2].saliency, 1e-6);
}

TEST(Families, HaveDistinctNamesAndWhatTheirSourceNeeds) {
  std::set<std::string_view> labels;
  for (FamilyIndex i = 0; const Family& family : Families()) {
    EXPECT_EQ(FindFamily(family.key), i++);
    EXPECT_TRUE(labels.insert(family.label).second) << family.label;
    EXPECT_EQ(family.extract != nullptr, family.source == Source::kPixels) << family.key;
    EXPECT_EQ(family.patches != nullptr, family.source == Source::kPatches) << family.key;
  }
  EXPECT_EQ(FindFamily("hsv"), std::nullopt);
}

// Values are stored as float16.
bool Storable(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return std::abs(value) < 1000; });
}

TEST(Describe, GivesEveryPictureFiniteValuesOfTheSameLengths) {
  std::vector<cv::Mat3b> pictures = test::OddPictures();
  cv::RNG random(5);
  for (int seed = 0; seed < 40; ++seed) {
    pictures.push_back(test::GrainyPicture(seed, {random.uniform(1, 300), random.uniform(1, 300)}));
  }
  const Description usual = Describe(EncodeThumbnail(test::SyntheticPicture(0)));
  for (const cv::Mat3b& pixels : pictures) {
    SCOPED_TRACE(pixels.size());
    const Description description = Describe(EncodeThumbnail(pixels));
    ASSERT_EQ(description.values.size(), Families().size());
    for (FamilyIndex i = 0; i < Families().size(); ++i) {
      EXPECT_EQ(description.values[i].size(), usual.values[i].size()) << Families()[i].key;
      EXPECT_TRUE(Storable(description.values[i])) << Families()[i].key;
    }
    float saliency = 0;
    for (const Region& region : description.regions) {
      EXPECT_TRUE(Storable(region.features));
      EXPECT_GT(region.saliency, 0);
      saliency += region.saliency;
    }
    EXPECT_NEAR(saliency, 1, 1e-5);
  }
}

// Not always: the dominant colours jump where two groupings fit alike.
TEST(Describe, EachFamilyMostlyFindsAPictureByItsEnlargement) {
  constexpr int kCount = 20;
  std::vector<Description> small(kCount);
  std::vector<Description> large(kCount);
  for (int i = 0; i < kCount; ++i) {
    small[i] = Describe(EncodeThumbnail(test::SyntheticPicture(i, {192, 128})));
    large[i] = Describe(EncodeThumbnail(test::SyntheticPicture(i, {768, 512})));
  }
  for (FamilyIndex f = 0; f < Families().size(); ++f) {
    if (Families()[f].source != Source::kPixels) continue;
    int found = 0;
    for (int i = 0; i < kCount; ++i) {
      const auto distance = [&](const Description& one) {
        return cv::norm(one.values[f], large[i].values[f]);
      };
      found += std::ranges::min_element(small, {}, distance) - small.begin() == i ? 1 : 0;
    }
    EXPECT_GT(found, kCount / 2) << Families()[f].key;
  }
}

}  // namespace
}  // namespace akin
