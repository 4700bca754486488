#include "core/learned/embedding.h"

#include <opencv2/imgproc.hpp>

#include "core/features/description.h"
#include "core/image/thumbnail.h"
#include "core/learned/model.h"
#include "core/learned/network.h"
#include "core/learned/pooling.h"

namespace akin {

FamilyIndex LearnedFamily() { return FindFamily("learned").value(); }

void AddLearned(Description& description) {
  if (!ModelInstalled()) return;
  // Stretched to a square: a crop would lose regions, and keeping the shape retrieves no better.
  cv::Mat3b pixels;
  cv::resize(DecodeThumbnail(description.thumbnail), pixels,
             {Network::kInputSide, Network::kInputSide}, 0, 0, cv::INTER_CUBIC);
  Matrix tokens(Network::kTokenCount, Network::kTokenSize);
  InstalledNetwork().Run(pixels.data, tokens.data());
  description.values.at(LearnedFamily()) =
      PoolTokens(tokens, description.region_map, description.regions.size());
}

}  // namespace akin
