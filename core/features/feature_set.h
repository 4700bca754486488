#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "core/base/matrix.h"
#include "core/base/types.h"

namespace akin {

// Where in a picture a local vector was found.
struct Place {
  Area box;
  float weight = 1;  // How much it counts within its picture.
};

// What an extractor found: one vector for the picture, and any number for places in it. Any member
// may be empty. Stored values keep 8 significant bits, and must lie within +-60,000.
struct FeatureSet {
  RowVector global;
  Matrix local;  // One row a place.
  std::vector<Place> places;
  cv::Mat1b region_map;  // Each pixel's position in `places`, where those tile the picture.
  // Whether `local` may be stored at about two bits a value, as its differences from `global`.
  bool coarse = false;
};

inline Vector WeightsOf(const std::vector<Place>& places) {
  return Vector::NullaryExpr(std::ssize(places), [&](Eigen::Index i) { return places[i].weight; });
}

}  // namespace akin
