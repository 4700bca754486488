#pragma once

#include "core/base/job.h"
#include "core/index/segments.h"
#include "core/store/labels.h"

namespace akin {

// Recommends from a sample of the collection, chosen by fingerprint.
Recommendation RecommendForSegments(const Collection& collection, const Segments& segments,
                                    const Labels& labels, const Job& job);

// The same for the published segments. Changes nothing. Throws Error if nothing is indexed.
Recommendation RecommendFromLabels(const Collection& collection, const Labels& labels,
                                   const Job& job);

// The same, but searches start from it from now on, and retraining goes by the same labels.
Recommendation AdoptLabels(Collection& collection, const Labels& labels, const Job& job);

}  // namespace akin
