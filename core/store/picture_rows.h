#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "core/base/types.h"
#include "core/image/file_hashes.h"
#include "core/platform/directory.h"
#include "core/store/collection.h"
#include "core/store/descriptions.h"

// Changes to the table of pictures. Call them inside a WriteTransaction, except RemovePictures.
namespace akin {

// What decoding says of a file.
struct PictureFacts {
  FileHashes hashes;
  std::uint64_t fingerprint = 0;
  int width = 0;
  int height = 0;
  std::int64_t taken = 0;  // Local time in seconds since 1970.
  bool dated = false;      // Whether the picture states that time, rather than its file.
};

std::int64_t RaiseRevision(Collection& collection);
PictureId NewPictureId(Collection& collection);
std::int64_t DirectoryId(Collection& collection, const std::filesystem::path& folder);

bool HasPicture(const Collection& collection, PictureId id);

// Takes the path as the collection spells it.
std::optional<PictureId> PictureAt(const Collection& collection, const std::filesystem::path& path);

// A picture's thumbnail, and the features that were extracted with it.
struct PictureContent {
  Bytes thumbnail;
  std::vector<PackedFeatures> features;
};

PictureId AddPicture(Collection& collection, const std::filesystem::path& path,
                     const FileState& state, const PictureFacts& facts,
                     const PictureContent& content);
void PlacePicture(Collection& collection, PictureId id, const std::filesystem::path& path,
                  const FileState& state);
void StoreFacts(Collection& collection, PictureId id, const PictureFacts& facts);

// Drops all that was derived from the former pixels, and raises the revision.
void ReplaceContent(Collection& collection, PictureId id, const PictureContent& content);

// Those that a search names stay known as missing. Commits in parts, to let other writers in.
void RemovePictures(Collection& collection, std::span<const PictureId> pictures);

}  // namespace akin
