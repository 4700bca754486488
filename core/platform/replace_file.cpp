#include "core/platform/replace_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <tuple>

#include "core/platform/descriptor.h"

namespace akin {
namespace {

void RequireSuccess(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

void WriteDraft(const std::filesystem::path& draft, std::string_view content,
                const std::optional<struct stat>& former) {
  unlink(draft.c_str());
  const Descriptor file(open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  RequireSuccess(static_cast<bool>(file));
  if (former) {  // As far as the file system allows.
    std::ignore = fchown(file.Number(), former->st_uid, former->st_gid) == 0 ||
                  fchown(file.Number(), -1, former->st_gid) == 0;
    fchmod(file.Number(), former->st_mode & 0777);
  }
  while (!content.empty()) {
    const ssize_t count = write(file.Number(), content.data(), content.size());
    RequireSuccess(count > 0);
    content.remove_prefix(count);
  }
  RequireSuccess(fsync(file.Number()) == 0);
}

}  // namespace

std::optional<std::string> ReadSmallFile(const std::filesystem::path& file, std::size_t most) {
  const Descriptor input(open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!input && errno == ENOENT) return std::nullopt;
  struct stat status{};
  RequireSuccess(input && fstat(input.Number(), &status) == 0);
  errno = S_ISDIR(status.st_mode) ? EISDIR : S_ISREG(status.st_mode) ? EFBIG : EINVAL;
  RequireSuccess(S_ISREG(status.st_mode) && static_cast<std::size_t>(status.st_size) <= most);
  std::string content(status.st_size, '\0');
  for (std::size_t done = 0; done < content.size();) {
    const ssize_t count = read(input.Number(), &content[done], content.size() - done);
    RequireSuccess(count >= 0);
    if (count == 0) content.resize(done);
    done += count;
  }
  return content;
}

// A folder has one draft, so the next write clears away what a kill has left.
bool ReplaceFile(const std::filesystem::path& file, const std::optional<std::string>& expected,
                 std::string_view content) {
  const std::filesystem::path real = std::filesystem::weakly_canonical(file);
  const Descriptor folder(open(real.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  RequireSuccess(static_cast<bool>(folder));
  const bool locked = flock(folder.Number(), LOCK_EX) == 0;  // Some network drives cannot.
  const std::filesystem::path draft =
      real.parent_path() / (".akin-draft" + (locked ? "" : std::to_string(getpid())));
  std::optional<struct stat> former;
  if (expected) {
    RequireSuccess(access(real.c_str(), W_OK) == 0 && stat(real.c_str(), &former.emplace()) == 0);
  }
  try {
    WriteDraft(draft, content, former);
    if (ReadSmallFile(real, SIZE_MAX) != expected) {
      unlink(draft.c_str());
      return false;
    }
    RequireSuccess(rename(draft.c_str(), real.c_str()) == 0);
  } catch (const std::system_error&) {
    unlink(draft.c_str());
    throw;
  }
  fsync(folder.Number());
  return true;
}

}  // namespace akin
