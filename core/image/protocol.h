#pragma once

#include <array>
#include <cstdint>

#include "core/image/file_hashes.h"

// What a Decoder and its worker say over a socket, which is the worker's standard input. The worker
// first sends kGreeting. Each Request is followed by a path, and answered by a Reply, which is
// followed by text and by pixels.
namespace akin::protocol {

inline constexpr std::array<char, 8> kGreeting = {'a', 'k', 'i', 'n', 'd', 'e', 'c', '3'};

// Memory is what limits a picture. This only refuses early what would run out of time.
inline constexpr std::int64_t kMaxPixels = 2'000'000'000;
inline constexpr std::int64_t kMemoryBudget = 1'250'000'000;  // Bytes, for all decoding at once.

// Enough for an ordinary photo. For any other the worker names its need, and is asked again.
inline constexpr std::int64_t kUsualAllowance = 32'000'000;

struct Request {
  std::int64_t longest_side = 0;  // 0 asks for no pixels.
  std::int64_t allowance = 0;     // Bytes of memory that the worker may use.
  std::int32_t wants_metadata = 0;
  std::int32_t wants_hashes = 0;
  std::int64_t patience_seconds = 0;
  std::int64_t path_size = 0;
  // A TagRequest, as a line of JSON and its content, follows the path. The answer is the text.
  std::int64_t tag_request_size = 0;
};

enum class Status : std::int32_t { kDone, kNeedsMemory, kBadFile, kNotAPicture, kReadError };

struct Reply {
  Status status = Status::kDone;
  std::int32_t orientation = 1;  // As in EXIF; neither the sizes nor the pixels are turned yet.
  std::int32_t full_width = 0;
  std::int32_t full_height = 0;
  std::int32_t width = 0;  // Of the sRGB pixels that follow, which may exceed the size asked for.
  std::int32_t height = 0;
  FileHashes hashes;
  std::int64_t memory_needed = 0;
  std::int64_t text_size = 0;  // The reason for a failure, or the Metadata as JSON if there is any.
};

}  // namespace akin::protocol
