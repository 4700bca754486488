#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/types.h"
#include "core/image/metadata.h"
#include "core/platform/directory.h"
#include "core/store/collection.h"
#include "core/store/search_request.h"

// What a collection holds. Only FindPicture and PicturesPassing look at the pictures' drives.
namespace akin {

struct Picture {
  PictureId id = 0;
  std::filesystem::path path;  // Absolute.
  int width = 0;               // The original's, upright.
  int height = 0;
  std::chrono::local_seconds taken;  // The file's time where the picture states none.
  std::int64_t file_size = 0;
  std::uint64_t fingerprint = 0;  // Of the pixels; copies share it, whatever their metadata.
  bool offline = false;           // As of the last update.
  bool dated = false;             // Whether `taken` is the picture's own.
  std::int64_t modified = 0;      // As in FileState.
  std::int64_t touched = 0;
  DateTaken::Precision date_precision = DateTaken::Precision::kSecond;

  FileState State() const { return {file_size, modified, touched}; }
  bool HasTimeOfDay() const { return dated && date_precision == DateTaken::Precision::kSecond; }
};

struct SkippedFile {
  std::filesystem::path path;
  std::string reason;
};

std::size_t CountPictures(const Collection& collection);
std::optional<Picture> LoadPicture(const Collection& collection, PictureId id);
std::vector<Picture> LoadPictures(const Collection& collection);  // By path.
// Several times quicker than one by one.
std::vector<std::optional<Picture>> LoadPictures(const Collection& collection,
                                                 std::span<const PictureId> ids);

// Takes any spelling of the path: relative, or through links.
std::optional<PictureId> FindPicture(const Collection& collection,
                                     const std::filesystem::path& path);

std::vector<PictureId> PicturesPassing(const Collection& collection,
                                       const Filter& filter);  // By id.

// With its folder as the collection spells it. Throws Error if no picture lies there.
Filter ResolveFilter(const Collection& collection, Filter filter);

enum class PictureOrder {
  kName,  // File name, ignoring case, with 9 before 10.
  kDate,  // Oldest first.
};

struct BrowseOptions {
  std::optional<std::filesystem::path> folder;  // As the collection spells it; with all below it.
  std::string where;                            // As in Filter.
  PictureOrder order = PictureOrder::kName;
};

std::vector<PictureId> BrowsePictures(const Collection& collection, const BrowseOptions& options);

struct Subfolder {
  std::filesystem::path path;
  std::size_t pictures = 0;  // Directly in it.
};

// Every folder that directly holds a picture, by path. Folders between those are not listed.
std::vector<Subfolder> ListSubfolders(const Collection& collection);

// Files, and folders, that could not be read. By path.
std::vector<SkippedFile> ListSkipped(const Collection& collection);

}  // namespace akin
