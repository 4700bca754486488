#pragma once

#include "core/base/job.h"
#include "core/pipeline/update.h"
#include "core/store/collection.h"

namespace akin {

// Compares the pictures that are new with all others, and records the verdicts. Every update does
// this. It resumes where it was stopped, and takes up what had to wait for an offline original.
// Needs an IndexLock. Returns whether anything changed that searches or duplicates show.
bool CheckForDuplicates(Collection& collection, const IndexOptions& options, const Job& job);

}  // namespace akin
