#include "core/store/index_lock.h"

#include <fmt/core.h>

#include <cstring>

namespace akin {

IndexLock::IndexLock(const std::filesystem::path& collection_file) {
  const std::string path = collection_file.string() + ".lock";
  try {
    lock_ = FileLock::TryAcquire(path);
  } catch (const std::system_error& error) {
    throw Error(fmt::format("Cannot lock {}: {}.", path, error.code().message()));
  }
  if (lock_) return;
  throw CollectionBusy(fmt::format(
      "The collection {} is already being indexed. Try again when that has finished; searching "
      "works meanwhile.",
      collection_file.string()));
}

}  // namespace akin
