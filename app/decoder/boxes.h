#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// HEIF and JPEG XL files are rows of boxes, each starting with its size and its type.
namespace akin::decoder {

struct Box {
  std::string_view type;
  std::string_view content;
  std::string_view whole;  // With its header.
  bool cut_short = false;
};

std::vector<Box> Boxes(std::string_view bytes);

// The first of this type. Empty if there is none.
Box FindBox(std::string_view bytes, std::string_view type);

// Bytes past the end are left out.
std::uint64_t BigEndian(std::string_view bytes, std::size_t offset, std::size_t count);
std::string BigEndianBytes(std::uint64_t value, std::size_t count);

}  // namespace akin::decoder
