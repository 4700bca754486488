#pragma once

#include "core/base/job.h"
#include "core/features/extractor.h"
#include "core/store/collection.h"

namespace akin {

struct TrainingOptions {
  std::size_t sample_size = 4000;             // Pictures that an encoder is trained on.
  std::size_t provisional_sample_size = 800;  // The same, while more are still to come.
  // A segment is trained again when less than this much of its sample is in today's; see drift.h.
  double least_overlap = 2.0 / 3;
  double least_overlap_if_small = 0.9;  // A collection below `sample_size` is quick to train on.
  double least_overlap_if_provisional = 0.3;
  double most_excess_loss = 0.5;  // Above this in any family, all are trained again.
};

// Gives every picture its signatures, and first trains the segments that no longer fit. The
// families that are `unfinished` will get more features soon, so any training of theirs is
// provisional. Commits as it goes, while searches keep the published segments. Needs an IndexLock
// where another update may run. Returns whether anything changed.
bool UpdateSignatures(Collection& collection, const Job& job, FamilySet unfinished = {},
                      const TrainingOptions& options = {});

}  // namespace akin
