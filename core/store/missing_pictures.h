#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "core/base/types.h"
#include "core/store/collection.h"

// Pictures that searches name but that are not in the collection: deleted, removed with their
// folder, or restored from a backup and not indexed yet.
namespace akin {

// What a picture is recognised by, without its id.
struct PictureIdentity {
  std::filesystem::path path;
  std::int64_t size = 0;
  std::uint64_t file_hash = 0;
  std::uint64_t fingerprint = 0;
  std::int64_t taken = 0;
};

// Of a picture in the collection or a missing one.
std::optional<PictureIdentity> LoadIdentity(const Collection& collection, PictureId id);

Bytes LoadMissingThumbnail(const Collection& collection, PictureId id);

// Lets RestoreMissingPictures give this id back, as long as a search names it.
void AddMissing(Collection& collection, PictureId id, const PictureIdentity& identity,
                const Bytes& thumbnail);

// The id of this picture, which becomes a missing one if the collection does not know it.
PictureId FindOrAddMissing(Collection& collection, const PictureIdentity& identity,
                           const Bytes& thumbnail);

void ForgetUnusedMissingPictures(Collection& collection);

// Gives missing pictures that are back, anywhere, their former ids. Returns whether any were.
bool RestoreMissingPictures(Collection& collection);

}  // namespace akin
