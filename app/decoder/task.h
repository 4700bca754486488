#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/image/protocol.h"

namespace akin::decoder {

// Thrown to end the work on one file.
struct Failure {
  protocol::Status status;
  std::string reason;
  std::int64_t memory_needed = 0;
};

Failure Damaged(std::string_view detail);
Failure UnknownFormat(std::int64_t file_size);

struct Size {
  int width = 0;
  int height = 0;

  std::int64_t Pixels() const { return std::int64_t{width} * height; }
};

// A picture as it is stored, not yet turned upright.
struct Picture {
  Size full;
  Size size;
  std::vector<std::uint8_t> pixels;  // sRGB.
  int orientation = 1;
};

inline constexpr std::int64_t kLargestMetadata = 16 << 20;  // Bytes, of a sidecar or a block.

// A file's metadata as it is stored, for Exiv2 to parse.
struct MetadataBlocks {
  std::string exif;
  std::string xmp;
};

// What another library finds in a file that Exiv2 cannot open.
struct BasicTags {
  std::map<std::string, std::string> exif;  // By Exiv2's keys.
  std::string xmp;
};

// What is asked for, and within which limits.
struct Task {
  std::int64_t longest_side = 0;
  std::int64_t allowance = 0;

  // By what whole factor to shrink. Some room is left, so that the last, exact step is what decides
  // the picture's sharpness. A result that would take too much memory is shrunk further.
  int Shrink(Size full) const;

  // Throws unless a picture of this size is within the limits, given the bytes its decoder holds
  // and the factor by which it will be shrunk.
  void Admit(Size full, std::int64_t working_bytes, int shrink) const;
};

}  // namespace akin::decoder
