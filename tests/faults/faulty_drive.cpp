// Linked into the collection's tests. Listing a folder goes wrong as the file .fault in it says.

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>

namespace {

std::string FaultOf(int folder) {
  const int before = errno;
  std::array<char, 16> text{};
  if (const int file = openat(folder, ".fault", O_RDONLY | O_CLOEXEC); file >= 0) {
    if (read(file, text.data(), text.size() - 1) < 0) text = {};
    close(file);
  }
  errno = before;
  return text.data();
}

}  // namespace

extern "C" {

dirent* __real_readdir(DIR* stream);
int __real_fstat(int descriptor, struct stat* status);

dirent* __wrap_readdir(DIR* stream) {
  while (FaultOf(dirfd(stream)) == "hang") usleep(10'000);
  dirent* entry = __real_readdir(stream);
  if (entry == nullptr || FaultOf(dirfd(stream)) != entry->d_name) return entry;
  errno = EIO;  // The listing breaks off at the entry that .fault names.
  return nullptr;
}

int __wrap_fstat(int descriptor, struct stat* status) {
  const int result = __real_fstat(descriptor, status);
  if (result == 0 && FaultOf(descriptor) == "mounted") ++status->st_dev;
  return result;
}
}
