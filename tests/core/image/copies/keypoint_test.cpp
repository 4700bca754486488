#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/image/copies/keypoint_index.h"
#include "core/image/copies/overlap.h"
#include "core/image/copies/scale_space.h"
#include "core/image/thumbnail.h"
#include "tests/support/edits.h"
#include "tests/support/graphics.h"

namespace akin {
namespace {

CopySignature SignatureOfPixels(const cv::Mat3b& pixels) {
  return ComputeCopySignature(ScaleToSide(pixels, kThumbnailSide));
}

// A Gaussian spot of height h gives a peak of (h / 4)^2 at its own sigma.
TEST(ScaleSpace, FindsASpotAtItsPlaceAndSize) {
  cv::Mat1b picture(100, 120);
  picture.forEach([](std::uint8_t& level, const int* at) {
    const double squared = std::pow(at[1] - 70.4, 2) + std::pow(at[0] - 41.7, 2);
    level = cvRound(20 + 200 * std::exp(-squared / (2 * 4.5 * 4.5)));
  });
  const Blob blob = std::ranges::max(ScaleSpace(picture).FindBlobs(), {}, &Blob::contrast);
  EXPECT_NEAR(blob.centre.x, 70.4, 0.2);
  EXPECT_NEAR(blob.centre.y, 41.7, 0.2);
  EXPECT_NEAR(blob.sigma, 4.5, 0.3);
  EXPECT_NEAR(blob.contrast, 50, 3);
}

TEST(Superimpose, RecoversAKnownMapFromKeypoints) {
  const cv::Mat3b photo = test::PhotoLikePicture(1, {256, 192});
  cv::RNG random = test::SeededRandom(1);
  for (int trial = 0; trial < 12; ++trial) {
    cv::Matx23d truth =
        cv::getRotationMatrix2D({128, 96}, random.uniform(0.0, 360.0), random.uniform(1.0, 1.8));
    if (trial % 2 == 1) truth = truth * PixelMap(-1, 0, 255, 0, 1, 0, 0, 0, 1);
    cv::Mat3b moved;
    cv::warpAffine(photo, moved, truth, photo.size(), cv::INTER_CUBIC);
    const Alignment rough = Align(ComputeCopySignature(photo), ComputeCopySignature(moved)).value();
    const PixelMap map = Superimpose(photo, moved, rough.map).value().map;
    for (const cv::Vec3d& point : {cv::Vec3d(90, 60, 1), cv::Vec3d(170, 130, 1)}) {
      EXPECT_LT(cv::norm(map.get_minor<2, 3>(0, 0) * point - truth * point), 0.2) << trial;
    }
  }
}

TEST(KeypointIndex, PutsTheOriginalOfEachEditFirst) {
  std::vector<CopySignature> signatures(30);
  for (int i = 0; i < 30; ++i) signatures[i] = SignatureOfPixels(test::PhotoLikePicture(i));
  std::vector<std::uint32_t> words = KeypointIndex::Build(30, [&](const auto& visit) {
    for (int i = 0; i < 30; ++i) visit(100 + i, signatures[i]);
  });
  int original = 0;
  for (const test::Edit& edit : test::Edits()) {
    const cv::Mat3b edited = test::Edited(test::PhotoLikePicture(++original), edit.name);
    EXPECT_EQ(KeypointIndex(words).Candidates(SignatureOfPixels(edited), 1),
              std::vector<PictureId>{100 + original})
        << edit.name;
  }
  words.pop_back();
  EXPECT_THROW(KeypointIndex{words}, Error);
}

TEST(CopySignature, IsSmallAndSurvivesPacking) {
  const CopySignature signature = SignatureOfPixels(test::PhotoLikePicture(1));
  const Bytes bytes = PackCopySignature(signature);
  EXPECT_LT(bytes.size(), 2600);
  const CopySignature unpacked = UnpackCopySignature(bytes);
  EXPECT_EQ(unpacked.size, cv::Size(256, 192));
  EXPECT_EQ(unpacked.whole, signature.whole);
  EXPECT_EQ(unpacked.keypoints, signature.keypoints);
  EXPECT_THROW(UnpackCopySignature(std::span(bytes).first(100)), Error);
}

TEST(Sharpness, FallsWithBlurAndIgnoresExposure) {
  const cv::Mat3b sharp = test::Graphic("screen", 0);
  cv::Mat3b blurred;
  cv::GaussianBlur(sharp, blurred, {}, 1);
  EXPECT_LT(Sharpness(blurred), 0.8 * Sharpness(sharp));
  EXPECT_NEAR(Sharpness(sharp / 2), Sharpness(sharp), 1);
}

}  // namespace
}  // namespace akin
