#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/types.h"
#include "core/features/description.h"
#include "core/features/families.h"
#include "core/store/collection.h"

// Every picture of a collection has a thumbnail and a description. Values are kept to 0.5%.
namespace akin {

// Empty if the picture is not in the collection.
Bytes LoadThumbnail(const Collection& collection, PictureId id);

// With every stored family. One stored under other feature versions is computed again from the
// thumbnail. Throws Error if the picture is not in the collection.
Description LoadDescription(const Collection& collection, PictureId id);

// Empty if not computed, or if the picture is not in the collection.
std::vector<float> LoadValues(const Collection& collection, PictureId id, FamilyIndex family);

// Replaces the thumbnail, the regions and all values, and raises the picture's revision.
void SaveDescription(Collection& collection, PictureId id, const Description& description);

// Pictures described under other feature versions; an update describes them again.
std::vector<PictureId> StalePictures(const Collection& collection);

// For families of Source::kLearned, which are filled in after indexing. Changes raise the
// pictures' revisions. Saving for a picture that has left the collection does nothing.
void SaveValues(Collection& collection, PictureId id, FamilyIndex family,
                std::span<const float> values);
void DropValues(Collection& collection, FamilyIndex family);
std::vector<PictureId> PicturesLacking(const Collection& collection, FamilyIndex family);  // By id.

}  // namespace akin
