#pragma once

#include "core/base/job.h"
#include "core/ml/selection/recommendation.h"
#include "core/store/collection.h"
#include "core/store/labels.h"

namespace akin {

enum class Training {
  kFull,
  kProvisional,  // Quick models for the midst of indexing, which the next full update replaces.
};

// Gives every picture a signature, and first trains the models anew if the collection has outgrown
// them. Commits as it goes, while searches keep the old models. Needs an IndexLock where another
// update may run. Returns whether anything changed.
bool UpdateSignatures(Collection& collection, const Job& job, Training training = Training::kFull);

// What these labels recommend. Changes nothing. Throws Error if nothing is indexed.
Recommendation RecommendFromLabels(const Collection& collection, const Labels& labels,
                                   const Job& job);

// The same, but searches start from it from now on, and retraining goes by the same labels.
Recommendation AdoptLabels(Collection& collection, const Labels& labels, const Job& job);

}  // namespace akin
