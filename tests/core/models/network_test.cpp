#include "core/models/network.h"

#include <gmock/gmock.h>

#include <opencv2/core/mat.hpp>
#include <thread>

#include "tests/core/models/disc_on_ramps.h"
#include "tests/support/test_model.h"

namespace akin {
namespace {

cv::Mat3b Pattern() { return test::DiscOnRamps(dinov2::kInputSide); }

std::vector<float> Tokens(const cv::Mat3b& pixels) {
  return InstalledNetwork(Tower::kDinov2).Run(pixels.data);
}

class NetworkTest : public testing::Test {
 protected:
  void SetUp() override {
    AKIN_NEEDS_MODEL();
    data_.LinkModel();
  }

  test::ScratchDataFolder data_;
};

// Every 24th channel of two tokens, as transformers 5.17 computes them in float32. The tolerance
// allows for bfloat16.
TEST_F(NetworkTest, AgreesWithThePublishersImplementation) {
  const std::map<int, std::vector<float>> expected = {
      {0,
       {-2.48, 1.81, 3.23, 1.25, 1.35, 0.06, -2.42, -3.96, 2.26, 1.38, 3.19, 2.97, -8.01, 1.17,
        2.65, -0.36}},
      {52,
       {-1.87, 1.66, 3.83, -0.98, 1.23, 3.69, -0.11, -4.81, 4.77, 1.25, -0.35, 9.60, -1.12, -0.08,
        3.39, -0.21}}};
  const std::vector<float> tokens = Tokens(Pattern());
  for (const auto& [token, channels] : expected) {
    for (std::size_t i = 0; i < channels.size(); ++i) {
      EXPECT_NEAR(tokens[token * dinov2::kTokenSize + 24 * i], channels[i], 0.3) << token;
    }
  }
}

TEST_F(NetworkTest, PicturesThatRunAtOnceDoNotMix) {
  const std::vector<cv::Mat3b> pictures = {Pattern(), Pattern().t()};
  std::vector<std::vector<float>> results(6);
  {
    std::vector<std::jthread> threads(results.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      threads[i] = std::jthread([&, i] { results[i] = Tokens(pictures[i % 2]); });
    }
  }
  EXPECT_FALSE(results[0] == results[1]);
  for (std::size_t i = 0; i < results.size(); ++i) {
    EXPECT_TRUE(results[i] == Tokens(pictures[i % 2])) << i;
  }
}

}  // namespace
}  // namespace akin
