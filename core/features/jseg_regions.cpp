#include "core/features/jseg_regions.h"

#include "core/features/canvas.h"

namespace akin {
namespace {

// From 1 in the middle to a half at either end. The product across and down weighs a pixel.
float Centrality(int position, int length) {
  const float offset = (2.0F * position + 1) / length - 1;
  return 1 - 0.5F * offset * offset;
}

FeatureSet ExtractJsegRegions(ExtractorInput& input) {
  const Segmentation segmentation = Segment(input.Working().Colours());
  return {.places = PlacesOfRegions(segmentation), .region_map = segmentation.map};
}

const ExtractorRegistration kJsegRegions([] {
  return Extractor{.key = kJseg, .extract = ExtractJsegRegions};
});

}  // namespace

// Goes by the first pixel of every block of 2x2, of which each region has some.
std::vector<Place> PlacesOfRegions(const Segmentation& segmentation) {
  const cv::Mat1b& map = segmentation.map;
  std::vector<cv::Rect> boxes(segmentation.count);
  Eigen::ArrayXd saliency = Eigen::ArrayXd::Zero(segmentation.count);
  for (int y = 0; y < map.rows; y += 2) {
    const float row_centrality = Centrality(y, map.rows - 1);
    for (int x = 0; x < map.cols; x += 2) {
      saliency[map(y, x)] += row_centrality * Centrality(x, map.cols - 1);
      boxes[map(y, x)] |= cv::Rect(x, y, 2, 2);
    }
  }
  saliency /= saliency.sum();
  std::vector<Place> places;
  for (int region = 0; region < segmentation.count; ++region) {
    const cv::Rect2f box = boxes[region] & cv::Rect({}, map.size());
    places.push_back(
        {{box.x / map.cols, box.y / map.rows, box.width / map.cols, box.height / map.rows},
         static_cast<float>(saliency[region])});
  }
  return places;
}

}  // namespace akin
