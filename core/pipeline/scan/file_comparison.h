#pragma once

#include <string>
#include <vector>

#include "core/pipeline/scan/changes.h"
#include "core/pipeline/scan/listing.h"
#include "core/store/query.h"

namespace akin {

// What the collection has at one name: a picture, a skip, or both after a failed read.
struct KnownFile {
  std::string name;
  FileState state;
  PictureId picture = 0;
  bool skipped = false;
  bool retry = false;
  std::uint64_t metadata_stamp = 0;  // 0 if its metadata was never read.
};

// Takes what is known of a name out of a directory's files. What is left in the end has no file.
KnownFile TakeKnownFile(std::vector<KnownFile>& directory, const std::string& name);

// Compares the files that a scan finds with the collection's, and notes the differences. `key` is
// always a directory's.
class FileComparison {
 public:
  FileComparison(const Collection& collection, bool retry_skipped, Changes& changes);

  // By name. None if the directory's volume is away.
  std::vector<KnownFile> Load(const std::string& key);

  void Compare(const std::string& key, const ListedFile& file, const KnownFile& known);
  void NoteAbsent(const std::string& path, const KnownFile& known);

  // Call it once it is known which folders were not reached. Files that are absent from the others
  // have vanished.
  void Finish();

 private:
  bool retry_skipped_;
  Changes& changes_;
  Query select_;
  std::vector<std::pair<std::string, PictureId>> absent_;
};

}  // namespace akin
