#include "core/store/automatic_backups.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/limited_input.h"
#include "core/platform/file.h"
#include "core/platform/new_file.h"
#include "core/store/backup.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kNewestKept = 3;
constexpr std::size_t kDaysKept = 7;

std::string BackupPrefix(const fs::path& collection_file) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(collection_file), ignored).native() + ".backup-";
}

// The log is empty, but new, whenever the collection has only been read.
fs::file_time_type TimeOfLastWrite(const fs::path& file) {
  const fs::path log = file.native() + "-wal";
  std::error_code absent;
  const bool logged = fs::file_size(log, absent) > 0 && !absent;
  return std::max(fs::last_write_time(file),
                  logged ? fs::last_write_time(log, absent) : fs::file_time_type::min());
}

void ReplaceBackup(const std::string& prefix, const fs::path& file, const std::string& text) {
  const fs::path draft = prefix + "draft";
  fs::remove(draft);
  WriteNewFile(draft, text, 0600);
  fs::rename(draft, file);
}

void Rotate(const fs::path& collection_file) {
  const std::size_t day_end = BackupPrefix(collection_file).size() + std::size("YYYY-MM-DD") - 1;
  std::set<std::string> days;
  std::size_t count = 0;
  for (const fs::path& backup : AutomaticBackups(collection_file)) {
    const bool last_of_day = days.insert(backup.native().substr(0, day_end)).second;
    if (++count > kNewestKept && (!last_of_day || days.size() > kDaysKept)) fs::remove(backup);
  }
}

}  // namespace

std::vector<fs::path> AutomaticBackups(const fs::path& collection_file) {
  const std::string prefix = BackupPrefix(collection_file);
  std::vector<fs::path> backups;
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(fs::path(prefix).parent_path(), ignored)) {
    if (file.native().starts_with(prefix) && file.extension() == ".json") backups.push_back(file);
  }
  std::ranges::sort(backups, std::greater());
  return backups;
}

// The newest backup carries the collection's time, so that most calls need not open either.
void BackUpIfChanged(const fs::path& collection_file,
                     std::chrono::system_clock::time_point now) try {
  const fs::path file = fs::canonical(collection_file);
  const fs::file_time_type written = TimeOfLastWrite(file);
  std::vector<fs::path> backups = AutomaticBackups(file);
  if (!backups.empty() && fs::last_write_time(backups.front()) == written) return;

  const Collection collection(file);
  const FileLock lock = FileLock::Acquire(file.parent_path());
  backups = AutomaticBackups(file);
  const nlohmann::json backup = MakeBackup(collection, BackupKind::kAutomatic);
  if (backup["folders"].empty() && backup["searches"].empty()) return;
  const std::string text = DumpBackup(backup);
  fs::path newest = backups.empty() ? fs::path() : backups.front();
  if (newest.empty() || MappedFile(newest).Content() != text) {
    const std::string prefix = BackupPrefix(file);
    const fs::path dated = fmt::format("{}{:%Y-%m-%dT%H%M%SZ}.json", prefix,
                                       fmt::gmtime(std::chrono::system_clock::to_time_t(now)));
    newest = std::max(newest, dated);  // The clock may have been set back.
    ReplaceBackup(prefix, newest, text);
    Rotate(file);
  }
  fs::last_write_time(newest, written);
} catch (const std::exception&) {
  return;  // The work that this follows has succeeded, or has named the same cause.
}

void EditAutomaticBackups(const fs::path& collection_file,
                          const std::function<void(nlohmann::json&)>& edit) {
  const FileLock lock = FileLock::Acquire(collection_file.parent_path());
  fs::remove(BackupPrefix(collection_file) + "draft");  // A kill may have left one.
  for (const fs::path& file : AutomaticBackups(collection_file)) {
    try {
      // Akin wrote it, from as much memory as this takes.
      const nlohmann::json before = ParseJsonUpTo(MappedFile(file).Content(), SIZE_MAX);
      nlohmann::json after = before;
      edit(after);
      if (after != before) ReplaceBackup(BackupPrefix(collection_file), file, DumpBackup(after));
    } catch (const std::exception&) {
      fs::remove(file);
    }
  }
}

}  // namespace akin
