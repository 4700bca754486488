#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "core/platform/descriptor.h"

namespace akin {

// Failures in this header are thrown as std::system_error.

// A file's content, mapped read-only. Copies share the mapping, which outlives the file's name.
class MappedFile {
 public:
  MappedFile() = default;
  explicit MappedFile(const std::filesystem::path& file);
  explicit MappedFile(Descriptor file);

  std::string_view Content() const { return {data_.get(), size_}; }
  // Copies a small part of the content. Touching the mapping may bring in megabytes around it, so
  // a very large file is read instead.
  void Copy(const void* part, std::size_t size, void* copy) const;
  // Gives back the memory of a part that starts on a page. It is read again when it is next used.
  static void Release(std::string_view part);

 private:
  std::shared_ptr<const Descriptor> file_;
  std::shared_ptr<const char> data_;
  std::size_t size_ = 0;
};

// A new file that is written at any offset.
class OutputFile {
 public:
  // Only its owner may read it. Fails if the name is taken.
  static OutputFile CreatePrivate(const std::filesystem::path& file);
  static OutputFile CreateInMemory();

  void WriteAt(std::int64_t offset, const void* data, std::size_t size);
  void Sync();
  MappedFile Map() const;

 private:
  explicit OutputFile(int descriptor);

  Descriptor file_;
};

// An advisory lock on a folder, or on a file, which is created if need be. It ends with its
// process.
class FileLock {
 public:
  static FileLock Acquire(const std::filesystem::path& path);  // Waits for other holders.
  static std::optional<FileLock> TryAcquire(const std::filesystem::path& path);
  FileLock(FileLock&&) = default;
  FileLock& operator=(FileLock&&) = default;
  ~FileLock();

 private:
  explicit FileLock(const std::filesystem::path& path);

  Descriptor file_;
};

// Gives the copy the original's time and permissions as far as its file system allows. Fails if the
// name is taken, and leaves no part of a copy behind.
void CopyToNewFile(const std::filesystem::path& original, const std::filesystem::path& copy);

// Returns once the file's content is on the disk.
void SyncFile(const std::filesystem::path& file);

bool IsReadable(const std::filesystem::path& file);

}  // namespace akin
