#include "core/features/description.h"

#include <utility>

#include "core/features/canvas.h"
#include "core/features/families.h"
#include "core/features/region_features.h"
#include "core/image/segmentation/jseg.h"
#include "core/image/thumbnail.h"

namespace akin {

Description Describe(Bytes thumbnail) {
  Canvas canvas(DecodeThumbnail(thumbnail));
  const Segmentation segmentation = Segment(canvas.Colours());
  Description description{std::move(thumbnail), segmentation.map,
                          DescribeRegions(canvas, segmentation)};
  for (const Family& family : Families()) {
    description.values.push_back(family.extract ? family.extract(canvas) : std::vector<float>());
  }
  return description;
}

}  // namespace akin
