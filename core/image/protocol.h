#pragma once

#include <array>
#include <cstdint>

// What a Decoder and its worker say over a socket, which is the worker's standard input. The worker
// first sends kGreeting. Each Request is followed by a path, and answered by a Reply, which is
// followed by a reason or by pixels.
namespace akin::protocol {

inline constexpr std::array<char, 8> kGreeting = {'a', 'k', 'i', 'n', 'd', 'e', 'c', '1'};

inline constexpr std::int64_t kMaxPixels = 500'000'000;
inline constexpr std::int64_t kMemoryBudget = 1'250'000'000;  // Bytes, for all decoding at once.

// Enough for an ordinary photo. For any other the worker names its need, and is asked again.
inline constexpr std::int64_t kUsualAllowance = 32'000'000;

struct Request {
  std::int64_t longest_side = 0;  // 0 asks for the hash alone.
  std::int64_t allowance = 0;     // Bytes of memory that the worker may use.
  std::int64_t patience_seconds = 0;
  std::int64_t path_size = 0;
};

enum class Status : std::int32_t { kDone, kNeedsMemory, kBadFile, kNotAPicture, kReadError };

struct Reply {
  Status status = Status::kDone;
  std::int32_t orientation = 1;  // As in EXIF; neither the sizes nor the pixels are turned yet.
  std::int32_t full_width = 0;
  std::int32_t full_height = 0;
  std::int32_t width = 0;  // Of the sRGB pixels that follow, which may exceed the size asked for.
  std::int32_t height = 0;
  std::int64_t taken = 0;  // Local time in seconds since 1970; 0 if unknown.
  std::uint64_t file_hash = 0;
  std::int64_t memory_needed = 0;
  std::int64_t reason_size = 0;
};

}  // namespace akin::protocol
