#pragma once

#include <functional>
#include <span>

#include "core/pipeline/decoder_pool.h"
#include "core/pipeline/scan/changes.h"
#include "core/pipeline/update.h"

namespace akin {

// Decodes, describes and stores the files on all cores, committing a few times a second.
void ImportFiles(Collection& collection, std::span<const ChangedFile> changed_files,
                 DecoderPool& decoders, const IndexOptions& options, const Job& job,
                 const std::function<void()>& checkpoint, IndexSummary& summary);

}  // namespace akin
