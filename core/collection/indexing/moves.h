#pragma once

#include "core/collection/indexer.h"
#include "core/collection/indexing/changes.h"
#include "core/collection/indexing/courier.h"
#include "core/collection/indexing/readers.h"

namespace akin {

// Recognises arrivals that are known pictures, from a small part of each file, and gives those
// pictures their new paths. Takes them out of `changes`, and counts them in `summary`.
void ApplyMoves(Collection& collection, Changes& changes, Readers& readers, Courier& courier,
                const Job& job, IndexSummary& summary);

}  // namespace akin
