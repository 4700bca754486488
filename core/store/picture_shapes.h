#pragma once

#include <chrono>
#include <vector>

#include "core/base/types.h"
#include "core/store/collection.h"

namespace akin {

// What it takes to place a picture in a grid or on a timeline.
struct PictureShape {
  PictureId id = 0;
  std::chrono::local_seconds taken;
  float aspect = 1;  // Width over height.
};

// The shapes of all pictures, read in one pass.
class PictureShapes {
 public:
  PictureShapes() = default;
  explicit PictureShapes(const Collection& collection);

  std::size_t Size() const { return shapes_.size(); }
  const PictureShape* Find(PictureId id) const;  // Null if it was not in the collection.

  // As BrowsePictures lists them all by date.
  const std::vector<PictureId>& ByDate() const { return by_date_; }

 private:
  std::vector<PictureId> by_date_;
  std::vector<PictureShape> shapes_;  // By id.
};

}  // namespace akin
