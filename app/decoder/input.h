#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace akin::decoder {

// A regular file, open for reading. Failures are thrown as Failure.
class Input {
 public:
  explicit Input(std::string path);

  const std::string& Path() const { return path_; }
  std::int64_t Size() const { return size_; }
  std::FILE* Stream() const { return stream_.get(); }

  // Fewer bytes at the end of the file. Leaves the stream where it is.
  std::string Read(std::int64_t offset, std::int64_t count) const;

  // XXH3 of the first, middle and last 16 KB, or of all of a smaller file, seeded with the size.
  std::uint64_t Hash() const;

  // A decoder takes a failed read for the end of the file, so this must be asked afterwards.
  void ThrowIfReadFailed() const;

 private:
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
  std::int64_t size_ = 0;
};

}  // namespace akin::decoder
