#include "core/search/thing_outlines.h"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/image/thumbnail.h"
#include "tests/support/test_model.h"

namespace akin::test {

// Shirt and trousers differ more in colour than either does from the lawn, and so much to the model
// that the cuts part them.
TEST(ThingOutlines, KeepsAPersonWholeAndFollowsThePicturesEdges) {
  const cv::Rect person(52, 23, 38, 96);
  cv::Mat3b pixels(140, 140, cv::Vec3b(90, 160, 90));
  pixels(person) = cv::Vec3b(200, 40, 40);
  pixels(person & cv::Rect(0, 70, 140, 70)) = cv::Vec3b(30, 30, 120);
  Matrix cells = Matrix::Zero(196, 4);
  for (int cell = 0; cell < 196; ++cell) {
    const cv::Point middle(cell % 14 * 10 + 5, cell / 14 * 10 + 5);
    cells(cell, person.contains(middle) ? 0 : 1) = 1;
    if (person.contains(middle)) cells(cell, middle.y < 70 ? 2 : 3) = 1;
  }
  NormaliseRows(cells);
  const std::vector<cv::Mat1b> things = OutlineThings(pixels, cells);
  ASSERT_FALSE(things.empty());
  const cv::Rect found = cv::boundingRect(things[0]);
  EXPECT_GT((found & person).area(), 0.9 * (found | person).area()) << found;
}

TEST(ThingOutlines, NeedsAModel) {
  const ScratchDataFolder no_models;
  EXPECT_TRUE(OutlineThings(EncodeThumbnail(cv::Mat3b(100, 100, cv::Vec3b(1, 2, 3)))).empty());
}

}  // namespace akin::test
