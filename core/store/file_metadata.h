#pragma once

#include <cstdint>

#include "core/base/types.h"
#include "core/image/metadata.h"
#include "core/store/collection.h"

// What the pictures' files and sidecars say, as of the last update.
namespace akin {

// Empty for a picture that is unknown, or whose metadata has not been read yet.
Metadata LoadFileMetadata(const Collection& collection, PictureId picture);

// Replaces it, and dates the picture by it. A picture that has lost its date gets its file's time.
// `stamp` identifies the name and the sidecars that it was read with. Needs a WriteTransaction.
void StoreFileMetadata(Collection& collection, PictureId picture, const Metadata& metadata,
                       std::uint64_t stamp);

}  // namespace akin
