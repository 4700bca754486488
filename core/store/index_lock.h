#pragma once

#include "core/base/types.h"
#include "core/platform/file.h"
#include "core/store/collection.h"

namespace akin {

class CollectionBusy : public Error {
 public:
  using Error::Error;
};

// The right to update a collection, which one holder has at a time. It ends with its process.
class IndexLock {
 public:
  explicit IndexLock(const std::filesystem::path& collection_file);  // Throws CollectionBusy.
  explicit IndexLock(const Collection& collection) : IndexLock(collection.File()) {}

 private:
  std::optional<FileLock> lock_;
};

}  // namespace akin
