#pragma once

#include <span>

#include "core/pipeline/decoder_pool.h"
#include "core/pipeline/scan/changes.h"

namespace akin {

// Reads these pictures' metadata again, without decoding them, and takes the content hash of those
// that lack one. Commits as it goes; a file that cannot be read now is left for the next update.
void RefreshMetadata(Collection& collection, std::span<const ChangedFile> files,
                     DecoderPool& decoders, const Job& job);

}  // namespace akin
