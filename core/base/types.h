#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

namespace akin {

using Bytes = std::vector<std::uint8_t>;

// Stays the same when a picture's file is moved, renamed or edited. Never reused.
using PictureId = std::int64_t;

// A failure whose message names the cause in words meant for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace akin
