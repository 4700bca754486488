#include "core/platform/user_folders.h"

#include <glib.h>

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

void CreatePrivateFolders(const std::filesystem::path& folder, std::error_code& error) {
  const bool made = g_mkdir_with_parents(folder.c_str(), 0700) == 0;
  error.assign(made ? 0 : errno, std::generic_category());
}

void KeepDataFolderPrivate() {
  using std::filesystem::perms;
  std::error_code ignored;
  std::filesystem::permissions(DataFolder(), perms::group_all | perms::others_all,
                               std::filesystem::perm_options::remove, ignored);
}

}  // namespace akin
