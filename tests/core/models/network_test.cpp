#include <gmock/gmock.h>

#include <thread>

#include "core/features/description.h"
#include "tests/support/pictures.h"
#include "tests/support/test_model.h"

namespace akin {
namespace {

RowVector GlobalVector(const ModelInfo& model, const cv::Mat3b& pixels) {
  return Description(EncodeThumbnail(pixels)).Features(model.Family())->global;
}

// Red above grey, which is as easily drawn for another implementation.
cv::Mat3b TwoBands() {
  cv::Mat3b pixels(224, 224, cv::Vec3b::all(200));
  pixels.rowRange(0, 112) = cv::Vec3b(200, 30, 30);
  return pixels;
}

// Sixteen evenly spaced values, by the publisher's formulas in float32. The tolerance allows for
// the runtime's lower precision.
void ExpectPublishersValues(const RowVector& values, const RowVector& expected) {
  const RowVector sampled = values(Eigen::seq(0, Eigen::last, values.size() / 16));
  EXPECT_LT((sampled - expected).norm(), 0.1F * expected.norm()) << sampled;
}

TEST(Networks, TheSubjectModelAgreesWithThePublishersImplementation) {
  AKIN_NEEDS_MODEL();
  const test::ScratchDataFolder data;
  data.LinkModel();
  ExpectPublishersValues(GlobalVector(DefaultModel(), TwoBands()),
                         RowVector{{0.083, 0.046, 0.018, 0.07, -0.034, 0.004, -0.026, 0, 0.027,
                                    0.021, 0.003, 0.141, -0.101, 0.046, 0.07, -0.022}});
}

TEST(Networks, BothTowersOfTheWordsModelAgreeWithThePublishersImplementation) {
  AKIN_NEEDS_WORDS_MODEL();
  const test::ScratchDataFolder data;
  data.LinkModel(ModelForWords());
  ExpectPublishersValues(Extractors()[ModelForWords().Family()].embed_text("a red bus in the snow"),
                         RowVector{{-0.004, -0.037, -0.014, -0.078, 0.01, -0.05, 0.007, 0.038,
                                    -0.01, -0.009, 0.036, -0.036, 0.029, -0.025, -0.022, 0.015}});
  ExpectPublishersValues(GlobalVector(ModelForWords(), TwoBands()),
                         RowVector{{0.016, -0.016, -0.062, -0.003, 0.01, -0.009, 0.011, -0.003,
                                    -0.02, 0.008, -0.033, 0.015, 0.012, -0.026, -0.011, 0.011}});
}

TEST(Networks, PicturesThatRunAtOnceDoNotMix) {
  AKIN_NEEDS_MODEL();
  const test::ScratchDataFolder data;
  data.LinkModel();
  const auto embed = [](std::size_t i) {
    return GlobalVector(DefaultModel(), test::SyntheticPicture(i % 2));
  };
  std::vector<RowVector> results(6);
  {
    std::vector<std::jthread> threads(results.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      threads[i] = std::jthread([&, i] { results[i] = embed(i); });
    }
  }
  EXPECT_FALSE(results[0] == results[1]);
  for (std::size_t i = 0; i < results.size(); ++i) EXPECT_TRUE(results[i] == embed(i)) << i;
}

}  // namespace
}  // namespace akin
