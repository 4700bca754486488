#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "core/image/file_hashes.h"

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

  // The whole file, mapped. A read that fails ends the process with SIGBUS.
  std::string_view Bytes() const;

  // Replaces a part of Bytes() with as many others, in memory only.
  void Overlay(std::string_view part, std::string_view replacement) const;

  FileHashes Hashes() const;

  // A decoder takes a failed read for the end of the file, so this must be asked afterwards.
  void ThrowIfReadFailed() const;

 private:
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
  std::int64_t size_ = 0;
  mutable std::shared_ptr<char> mapping_;
};

}  // namespace akin::decoder
