#include "core/features/description.h"

#include <set>

#include "core/features/coarseness.h"
#include "core/features/jseg_regions.h"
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

  Matrix second = DescribeRegions(canvas_, segmentation).row(1);
  EXPECT_THAT(Values(second), test::Near(expected, 1e-3));
}

TEST_F(RegionFeatureTest, SaliencyFavoursTheMiddle) {
  Segmentation thirds{cv::Mat1b(pixels_.size(), 0), 3};
  thirds.map.colRange(64, 128) = 1;
  thirds.map.colRange(128, 192) = 2;
  const std::vector<Place> regions = PlacesOfRegions(thirds);
  EXPECT_EQ(regions[1].box, (Area{1 / 3.0F, 0, 1 / 3.0F, 1}));
  // The integral of 1 - t^2 / 2 over the middle third of [-1, 1], as a share of the whole.
  EXPECT_NEAR(regions[1].weight, (1.0 / 3 - 1.0 / 162) / (1 - 1.0 / 6), 2e-3);
  EXPECT_NEAR(regions[0].weight, regions[2].weight, 1e-6);
}

TEST(Extractors, AreFoundByKeyAndTheSearchedHaveDistinctLabels) {
  std::set<std::string_view> labels;
  for (FamilyIndex i = 0; const Extractor& extractor : Extractors()) {
    EXPECT_EQ(FindFamily(extractor.key), i++);
    EXPECT_TRUE(!extractor.IsSearched() || labels.insert(extractor.label).second) << extractor.key;
  }
  EXPECT_EQ(FindFamily("hsv"), std::nullopt);
  EXPECT_EQ(RecipeOf(RegionsFamily()), "regions:1(jseg:1)");
}

std::vector<FamilyIndex> HandMadeFamilies() {
  return MembersOf(
      FamiliesWhere([](const Extractor& extractor) { return extractor.model_title.empty(); }));
}

// Values are stored as float16.
bool Storable(const Matrix& values) { return (values.array().abs() < 1000).all(); }

TEST(Describe, GivesEveryPictureFiniteValuesOfTheSameLengths) {
  std::vector<cv::Mat3b> pictures = test::OddPictures();
  cv::RNG random(5);
  for (int seed = 0; seed < 40; ++seed) {
    pictures.push_back(test::GrainyPicture(seed, {random.uniform(1, 300), random.uniform(1, 300)}));
  }
  Description usual(EncodeThumbnail(test::SyntheticPicture(0)));
  for (const cv::Mat3b& pixels : pictures) {
    Description description(EncodeThumbnail(pixels));
    for (const FamilyIndex family : HandMadeFamilies()) {
      SCOPED_TRACE(testing::Message() << Extractors()[family].key << pixels.size());
      const FeatureSet& features = *description.Features(family);
      EXPECT_EQ(features.global.size(), usual.Features(family)->global.size());
      EXPECT_EQ(features.local.cols(), usual.Features(family)->local.cols());
      EXPECT_TRUE(Storable(features.global) && Storable(features.local));
    }
    const Vector saliencies = WeightsOf(description.Features(JsegFamily())->places);
    EXPECT_GT(saliencies.minCoeff(), 0);
    EXPECT_NEAR(saliencies.sum(), 1, 1e-5);
  }
}

// Not always: the dominant colours jump where two groupings fit alike.
TEST(Describe, EachFamilyMostlyFindsAPictureByItsEnlargement) {
  constexpr int kCount = 20;
  std::vector<Description> small;
  std::vector<Description> large;
  for (int i = 0; i < kCount; ++i) {
    small.emplace_back(EncodeThumbnail(test::SyntheticPicture(i, {192, 128})));
    large.emplace_back(EncodeThumbnail(test::SyntheticPicture(i, {768, 512})));
  }
  for (const FamilyIndex f : HandMadeFamilies()) {
    if (small[0].Features(f)->global.size() == 0) continue;
    int found = 0;
    for (int i = 0; i < kCount; ++i) {
      const auto distance = [&](Description& one) {
        return (one.Features(f)->global - large[i].Features(f)->global).norm();
      };
      found += std::ranges::min_element(small, {}, distance) - small.begin() == i ? 1 : 0;
    }
    EXPECT_GT(found, kCount / 2) << Extractors()[f].key;
  }
}

}  // namespace
}  // namespace akin
