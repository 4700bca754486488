#include "core/image/segmentation/region_map.h"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/image/segmentation/agreement.h"

namespace akin {
namespace {

cv::Mat1b RandomLabels(cv::Size size, int count, int seed) {
  cv::Mat1b labels(size);
  cv::RNG(seed).fill(labels, cv::RNG::UNIFORM, 0, count);
  return labels;
}

TEST(ScaleRegionMap, PicksTheRegionWhoseScaledMaskIsGreatest) {
  const cv::Mat1b map = RandomLabels({12, 8}, 4, 1);
  for (const cv::Size size : {cv::Size(12, 8), {61, 37}, {5, 3}, {1, 1}, {1, 200}}) {
    const cv::Mat1b scaled = ScaleRegionMap(map, size);
    cv::Mat1f greatest(size, 0);
    cv::Mat1f chosen(size, 0);
    for (int region = 0; region < 4; ++region) {
      cv::Mat1f weight;
      cv::resize(cv::Mat1f(cv::Mat(map == region)), weight, size, 0, 0, cv::INTER_LINEAR);
      greatest = cv::max(greatest, weight);
      weight.copyTo(chosen, scaled == region);
    }
    EXPECT_LT(cv::norm(chosen, greatest, cv::NORM_INF), 0.01) << size;
  }
}

TEST(OutlineRegions, DrawsOnlyAlongBorders) {
  const cv::Mat3b pixels(4, 10, cv::Vec3b(9, 99, 199));
  cv::Mat3b expected = pixels.clone();
  expected.col(4).setTo(cv::Scalar::all(255));
  expected.col(5).setTo(cv::Scalar::all(0));
  EXPECT_EQ(cv::norm(OutlineRegions(pixels, cv::Mat1b({1, 2}, {0, 1})), expected), 0);
}

// Pair by pair, and pixel by pixel.
SegmentationAgreement AgreementByDefinition(const cv::Mat1b& a, const cv::Mat1i& b) {
  const int count = a.size().area();
  SegmentationAgreement agreement;
  for (int i = 0; i < count; ++i) {
    double in_a = 0;
    double in_b = 0;
    double in_both = 0;
    for (int k = 0; k < count; ++k) {
      in_a += a(i) == a(k);
      in_b += b(i) == b(k);
      in_both += a(i) == a(k) && b(i) == b(k);
      if (k != i && (a(i) == a(k)) == (b(i) == b(k)))
        agreement.rand_index += 1.0 / count / (count - 1);
    }
    agreement.variation_of_information -=
        (std::log2(in_both / in_a) + std::log2(in_both / in_b)) / count;
  }
  return agreement;
}

TEST(MeasureAgreement, IsTheMeanOfTheDefinitionsOverTheTruths) {
  const cv::Mat1b regions = RandomLabels({11, 7}, 3, 2);
  const std::vector<cv::Mat1i> truths = {RandomLabels({11, 7}, 2, 3), RandomLabels({11, 7}, 6, 4)};
  const SegmentationAgreement a = AgreementByDefinition(regions, truths[0]);
  const SegmentationAgreement b = AgreementByDefinition(regions, truths[1]);
  const SegmentationAgreement mean = MeasureAgreement(regions, truths);
  EXPECT_NEAR(mean.rand_index, (a.rand_index + b.rand_index) / 2, 1e-9);
  EXPECT_NEAR(mean.variation_of_information,
              (a.variation_of_information + b.variation_of_information) / 2, 1e-9);
}

TEST(MeasureAgreement, IsPerfectForTheSameRegionsUnderOtherNumbers) {
  for (const cv::Size size : {cv::Size(1, 1), {9, 9}}) {
    const cv::Mat1b regions = RandomLabels(size, 5, 5);
    const cv::Mat1i truth = 1000 - cv::Mat1i(regions);
    const SegmentationAgreement agreement = MeasureAgreement(regions, {&truth, 1});
    EXPECT_EQ(agreement.rand_index, 1);
    EXPECT_NEAR(agreement.variation_of_information, 0, 1e-12);
  }
}

}  // namespace
}  // namespace akin
