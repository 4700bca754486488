#include "app/decoder/input.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <cstring>

#include "app/decoder/task.h"

namespace akin::decoder {
namespace {

using protocol::Status;

Failure ReadFailure(int error) {
  return {Status::kReadError, fmt::format("It cannot be read: {}.", std::strerror(error))};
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

std::string_view Input::Bytes() const {
  if (!mapping_) {
    void* start = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE,
                       fileno(Stream()), 0);
    if (start == MAP_FAILED) throw ReadFailure(errno);
    mapping_.reset(static_cast<char*>(start), [size = size_](char* at) { munmap(at, size); });
  }
  return {mapping_.get(), static_cast<std::size_t>(size_)};
}

void Input::Overlay(std::string_view part, std::string_view replacement) const {
  replacement.copy(mapping_.get() + (part.begin() - Bytes().begin()), part.size());
}

FileHashes Input::Hashes() const {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> whole(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_64bits_reset(whole.get());
  constexpr std::int64_t kChunk = 1 << 18;
  for (std::int64_t at = 0; at < size_; at += kChunk) {
    const std::string chunk = Read(at, std::min(kChunk, size_ - at));
    XXH3_64bits_update(whole.get(), chunk.data(), chunk.size());
  }
  constexpr std::int64_t kPart = 16384;
  const std::string sample =
      size_ <= 3 * kPart
          ? Read(0, size_)
          : Read(0, kPart) + Read((size_ - kPart) / 2, kPart) + Read(size_ - kPart, kPart);
  return {XXH3_64bits_digest(whole.get()),
          XXH3_64bits_withSeed(sample.data(), sample.size(), size_)};
}

void Input::ThrowIfReadFailed() const {
  if (std::ferror(Stream()) != 0) throw ReadFailure(EIO);
}

}  // namespace akin::decoder
