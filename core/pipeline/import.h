#pragma once

#include <functional>
#include <span>

#include "core/pipeline/decoder_pool.h"
#include "core/pipeline/scan/changes.h"
#include "core/pipeline/update.h"

namespace akin {

// 1.0 drew some pictures wrongly: white artwork, animations that fade in, and those whose
// orientation or size it missed. None was a JPEG file. So of the pictures that only 1.0 has read,
// all others are moved from `stale_metadata` to `changed_files`.
void RenewThumbnailsOfFormat1(const Collection& collection, Changes& changes);

// Decodes, describes and stores the files on all cores, committing a few times a second.
void ImportFiles(Collection& collection, std::span<const ChangedFile> changed_files,
                 DecoderPool& decoders, const IndexOptions& options, const Job& job,
                 const std::function<void()>& checkpoint, IndexSummary& summary);

}  // namespace akin
