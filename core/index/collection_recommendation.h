#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/ml/selection/recommendation.h"
#include "core/ml/selection/vote.h"
#include "core/store/labels.h"

namespace akin {

// Gives each searched family's signatures of these pictures, in this order.
using SignatureLoader = std::function<std::vector<FamilyRows>(std::span<const PictureId>)>;

// Recommends from a sample of the collection, chosen by fingerprint.
Recommendation RecommendForCollection(const Collection& collection, const Labels& labels,
                                      const SignatureLoader& load, const Job& job);

}  // namespace akin
