#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

namespace akin {

using Bytes = std::vector<std::uint8_t>;

// Stays the same when a picture's file is moved, renamed or edited. Never reused.
using PictureId = std::int64_t;

// A feature family's position among the registered extractors.
using FamilyIndex = std::size_t;

// A rectangle in fractions of the upright picture's width and height.
struct Area {
  float x = 0;
  float y = 0;
  float width = 1;
  float height = 1;

  bool operator==(const Area&) const = default;
};

// A failure whose message names the cause in words meant for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace akin
