#include "app/decoder/input.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <cstring>

#include "app/decoder/task.h"

namespace akin::decoder {
namespace {

using protocol::Status;

Failure ReadFailure(int error) {
  return {error == EACCES || error == EPERM ? Status::kBadFile : Status::kReadError,
          fmt::format("It cannot be read: {}.", std::strerror(error))};
}

}  // namespace

Input::Input(std::string path) : path_(std::move(path)) {
  struct stat status = {};
  if (stat(path_.c_str(), &status) != 0) throw ReadFailure(errno);
  if (!S_ISREG(status.st_mode)) throw Failure{Status::kNotAPicture, "It is not a picture file."};
  size_ = status.st_size;
  stream_.reset(std::fopen(path_.c_str(), "rb"));
  if (!stream_) throw ReadFailure(errno);
}

std::string Input::Read(std::int64_t offset, std::int64_t count) const {
  std::string bytes(count, '\0');
  std::int64_t done = 0;
  while (done < count) {
    const ssize_t got = pread(fileno(Stream()), &bytes[done], count - done, offset + done);
    if (got < 0) throw ReadFailure(errno);
    if (got == 0) break;
    done += got;
  }
  bytes.resize(done);
  return bytes;
}

std::uint64_t Input::Hash() const {
  constexpr std::int64_t kPart = 16384;
  const std::string sample =
      size_ <= 3 * kPart
          ? Read(0, size_)
          : Read(0, kPart) + Read((size_ - kPart) / 2, kPart) + Read(size_ - kPart, kPart);
  return XXH3_64bits_withSeed(sample.data(), sample.size(), size_);
}

void Input::ThrowIfReadFailed() const {
  if (std::ferror(Stream()) != 0) throw ReadFailure(EIO);
}

}  // namespace akin::decoder
