#include "core/platform/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace akin {
namespace {

template <typename Result>
Result Checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

Descriptor OpenForReading(const std::filesystem::path& file, int flags = 0) {
  return Descriptor(Checked(open(file.c_str(), O_RDONLY | O_CLOEXEC | flags, 0600)));
}

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& file) : MappedFile(OpenForReading(file)) {}

MappedFile::MappedFile(Descriptor file)
    : file_(std::make_shared<Descriptor>(std::move(file))),
      size_(Checked(lseek(file_->Number(), 0, SEEK_END))) {
  if (size_ == 0) return;
  void* start = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file_->Number(), 0);
  if (start == MAP_FAILED) throw std::system_error(errno, std::generic_category());
  data_.reset(static_cast<char*>(start), [size = size_](char* mapped) { munmap(mapped, size); });
}

void MappedFile::Copy(const void* part, std::size_t size, void* copy) const {
  constexpr std::size_t kMostTouched = 1 << 30;
  const auto* first = static_cast<const char*>(part);
  if (size_ <= kMostTouched) {
    std::copy_n(first, size, static_cast<char*>(copy));
  } else if (std::cmp_not_equal(Checked(pread(file_->Number(), copy, size, first - data_.get())),
                                size)) {
    throw std::system_error(EIO, std::generic_category());
  }
}

void MappedFile::Release(std::string_view part) {
  madvise(const_cast<char*>(part.data()), part.size(), MADV_DONTNEED);
}

OutputFile::OutputFile(int descriptor) : file_(Checked(descriptor)) {}

OutputFile OutputFile::CreatePrivate(const std::filesystem::path& file) {
  return OutputFile(open(file.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
}

OutputFile OutputFile::CreateInMemory() { return OutputFile(memfd_create("akin", MFD_CLOEXEC)); }

void OutputFile::WriteAt(std::int64_t offset, const void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    done += Checked(
        pwrite(file_.Number(), static_cast<const char*>(data) + done, size - done, offset + done));
  }
}

void OutputFile::Sync() { Checked(fdatasync(file_.Number())); }

MappedFile OutputFile::Map() const {
  return MappedFile(Descriptor(Checked(fcntl(file_.Number(), F_DUPFD_CLOEXEC, 0))));
}

FileLock::FileLock(const std::filesystem::path& path)
    : file_(OpenForReading(path, std::filesystem::is_directory(path) ? 0 : O_CREAT)) {}

FileLock FileLock::Acquire(const std::filesystem::path& path) {
  FileLock lock(path);
  flock(lock.file_.Number(), LOCK_EX);  // Some network drives cannot lock a folder.
  return lock;
}

std::optional<FileLock> FileLock::TryAcquire(const std::filesystem::path& path) {
  FileLock lock(path);
  if (flock(lock.file_.Number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return std::nullopt;
  }
  return lock;
}

// Closing alone would leave the lock with any child process that is just being started.
FileLock::~FileLock() {
  if (file_) flock(file_.Number(), LOCK_UN);
}

// std::filesystem::copy_file fails where chmod does, as on phones, FAT and some network drives.
void CopyToNewFile(const std::filesystem::path& original, const std::filesystem::path& copy) {
  const Descriptor input = OpenForReading(original);
  struct stat status = {};
  Checked(fstat(input.Number(), &status));
  const Descriptor output(Checked(open(copy.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                       (status.st_mode & 0666) | S_IWUSR)));
  try {
    constexpr std::size_t kPart = 1 << 24;
    while (Checked(sendfile(output.Number(), input.Number(), nullptr, kPart)) > 0) {
    }
    Checked(close(Checked(dup(output.Number()))));  // Network drives report a failed write here.
  } catch (const std::system_error&) {
    unlink(copy.c_str());
    throw;
  }
  const std::array times = {status.st_atim, status.st_mtim};
  futimens(output.Number(), times.data());
}

void SyncFile(const std::filesystem::path& file) { Checked(fsync(OpenForReading(file).Number())); }

bool IsReadable(const std::filesystem::path& file) { return access(file.c_str(), R_OK) == 0; }

}  // namespace akin
