#include "core/platform/user_folders.h"

#include <cstdlib>

namespace akin {
namespace {

std::filesystem::path PathFromEnvironment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

std::filesystem::path DataFolder() {
  const std::filesystem::path chosen = PathFromEnvironment("XDG_DATA_HOME");
  return (chosen.is_absolute() ? chosen : PathFromEnvironment("HOME") / ".local/share") / "akin";
}

std::filesystem::path DefaultCollectionFile() { return DataFolder() / "collection.akin"; }

}  // namespace akin
