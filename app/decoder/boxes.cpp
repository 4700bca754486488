#include "app/decoder/boxes.h"

#include <algorithm>

namespace akin::decoder {

std::vector<Box> Boxes(std::string_view bytes) {
  constexpr std::size_t kMostBoxes = 100'000;
  std::vector<Box> boxes;
  while (bytes.size() >= 8 && boxes.size() < kMostBoxes) {
    // A size of 1 says that a longer number follows, and 0 that the box runs to the end.
    const std::uint64_t stated = BigEndian(bytes, 0, 4);
    const std::size_t header = stated == 1 ? 16 : 8;
    const std::uint64_t size = stated == 1   ? BigEndian(bytes, 8, 8)
                               : stated == 0 ? bytes.size()
                                             : stated;
    const std::string_view whole = bytes.substr(0, size);
    if (whole.size() < header) break;
    boxes.push_back({whole.substr(4, 4), whole.substr(header), whole, whole.size() < size});
    bytes.remove_prefix(whole.size());
  }
  return boxes;
}

Box FindBox(std::string_view bytes, std::string_view type) {
  const std::vector<Box> boxes = Boxes(bytes);
  const auto found = std::ranges::find(boxes, type, &Box::type);
  return found == boxes.end() ? Box() : *found;
}

std::uint64_t BigEndian(std::string_view bytes, std::size_t offset, std::size_t count) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : bytes.substr(std::min(offset, bytes.size()), count)) {
    value = value << 8 | byte;
  }
  return value;
}

std::string BigEndianBytes(std::uint64_t value, std::size_t count) {
  std::string bytes(count, '\0');
  for (; count > 0; value >>= 8) bytes[--count] = static_cast<char>(value);
  return bytes;
}

}  // namespace akin::decoder
