#pragma once

#include <cstdint>

namespace akin {

// Both are XXH3 of 64 bits.
struct FileHashes {
  std::uint64_t whole = 0;  // Of every byte.

  // Of the first, middle and last 16 KB, or all of a smaller file, seeded with the size.
  // Collections and backups of Akin 1.0 hold only this one.
  std::uint64_t sampled = 0;

  bool operator==(const FileHashes&) const = default;
};

}  // namespace akin
