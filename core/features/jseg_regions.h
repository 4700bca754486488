#pragma once

#include <algorithm>
#include <string_view>

#include "core/features/description.h"
#include "core/image/segmentation/jseg.h"

namespace akin {

// The extractor that splits a picture into JSEG's regions. It gives only places and their map.
// Extractors that depend on it list these places first.
inline constexpr std::string_view kJseg = "jseg";

inline FamilyIndex JsegFamily() { return FindFamily(kJseg).value(); }

inline bool ListsRegions(FamilyIndex family) {
  return std::ranges::count(Extractors()[family].depends_on, kJseg) > 0;
}

// A region's weight is its saliency: its area, weighted towards the centre. They sum to 1.
std::vector<Place> PlacesOfRegions(const Segmentation& segmentation);

}  // namespace akin
