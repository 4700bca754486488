#include "core/store/index_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cstring>

namespace akin {

IndexLock::IndexLock(const Collection& collection) {
  const std::string path = collection.File().string() + ".lock";
  file_ = Descriptor(open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  if (file_ && flock(file_.Number(), LOCK_EX | LOCK_NB) == 0) return;
  if (errno != EWOULDBLOCK) {
    throw Error(fmt::format("Cannot lock {}: {}.", path, std::strerror(errno)));
  }
  throw CollectionBusy(fmt::format(
      "The collection {} is already being indexed. Try again when that has finished; searching "
      "works meanwhile.",
      collection.File().string()));
}

// Closing alone would leave the lock with any child process that is just being started.
IndexLock::~IndexLock() { flock(file_.Number(), LOCK_UN); }

}  // namespace akin
