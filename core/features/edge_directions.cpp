#include <opencv2/imgproc.hpp>

#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"

namespace akin {
namespace {

// The shares of pixels that lie on Canny's edges, by the direction of their gradient, and last the
// share that lies on none.
std::vector<float> EdgeDirections(Canvas& canvas) {
  cv::Mat1b grey;
  canvas.Lightness().convertTo(grey, CV_8U, 2.55);
  cv::GaussianBlur(grey, grey, {5, 5}, 0);
  cv::Mat1b edges;
  cv::Canny(grey, edges, 40, 100, 3, true);
  std::vector<cv::Point> points;
  cv::findNonZero(edges, points);

  const cv::Mat1f& directions = canvas.Slopes().direction;
  std::vector<float> counts(kDirections + 1);
  for (const cv::Point point : points) ++counts[cvRound(directions(point)) % kDirections];
  counts.back() = static_cast<float>(edges.total() - points.size());
  TakeRootShares(counts);
  return counts;
}

const ExtractorRegistration kEdgeDirectionsFamily([] {
  return Extractor{.key = "edges",
                   .label = "Lines",
                   .tooltip = "How many sharp edges there are, and the way they run.",
                   .group = FeatureGroup::kTexture,
                   .signature = {.size = 16},
                   .extract = FromCanvas(EdgeDirections)};
});

}  // namespace
}  // namespace akin
