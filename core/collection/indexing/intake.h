#pragma once

#include <functional>
#include <span>

#include "core/collection/indexer.h"
#include "core/collection/indexing/changes.h"
#include "core/collection/indexing/readers.h"

namespace akin {

// Decodes, describes and stores the files on all cores, committing a few times a second.
void TakeIn(Collection& collection, std::span<const Arrival> arrivals, Readers& readers,
            const IndexOptions& options, const Job& job, const std::function<void()>& checkpoint,
            IndexSummary& summary);

// Describes pictures of other feature versions again, from their thumbnails.
void RenewDescriptions(Collection& collection, const Job& job);

}  // namespace akin
