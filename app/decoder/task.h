#pragma once

#include <cstdint>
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
  std::int64_t taken = 0;
};

// What is asked for, and within which limits.
struct Task {
  std::int64_t longest_side = 0;
  std::int64_t allowance = 0;

  // By what whole factor to shrink. Some room is left, so that the last, exact step is what decides
  // the picture's sharpness.
  int Shrink(Size full) const;

  // Throws unless a picture of this size is within the limits, given the bytes its decoder holds
  // and the factor by which it will be shrunk.
  void Admit(Size full, std::int64_t working_bytes, int shrink) const;
};

}  // namespace akin::decoder
