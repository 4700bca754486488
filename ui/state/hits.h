#pragma once

#include <span>
#include <vector>

#include "core/search/result.h"

namespace akin::ui {

// Each hit's picture, followed by those stacked under it.
inline std::vector<PictureId> PicturesOf(std::span<const Hit> hits) {
  std::vector<PictureId> pictures;
  for (const Hit& hit : hits) {
    pictures.push_back(hit.picture);
    pictures.insert(pictures.end(), hit.stacked.begin(), hit.stacked.end());
  }
  return pictures;
}

}  // namespace akin::ui
