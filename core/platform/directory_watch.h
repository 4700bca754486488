#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/platform/descriptor.h"

namespace akin {

// The system's notices of changes directly within directories.
class DirectoryWatch {
 public:
  struct Event {
    enum class Kind {
      kFile,  // Written and closed, moved, linked or deleted, or its permissions changed.
      kDirectoryCame,
      kDirectoryLeft,
      kWatchEnded,  // `directory` itself was deleted, moved or unmounted.
      kOverflow,    // Events were lost.
    };

    Kind kind;
    std::filesystem::path directory;
    std::string name;
  };

  DirectoryWatch();

  // False if its changes would not all be reported: it is missing or on a network, or the system's
  // limit is reached.
  bool Add(const std::filesystem::path& directory);
  void Remove(const std::filesystem::path& directory);

  std::vector<Event> Wait(std::chrono::milliseconds patience);
  void Interrupt() const;  // From any thread: Wait returns at once from now on.

 private:
  Descriptor events_;
  Descriptor interruption_;
  std::map<int, std::filesystem::path> directories_;
  std::map<std::filesystem::path, int> watches_;
};

}  // namespace akin
