#pragma once

#include <xxhash.h>

#include <cstring>
#include <span>
#include <string_view>

#include "core/base/types.h"

// For stored values that consist of rows of more than four bytes, and whose readers refuse any
// other length as damage: signatures and keypoints.
namespace akin {

inline Bytes WithChecksum(Bytes value) {
  const auto checksum = static_cast<std::uint32_t>(XXH3_64bits(value.data(), value.size()));
  value.resize(value.size() + sizeof checksum);
  std::memcpy(&value[value.size() - sizeof checksum], &checksum, sizeof checksum);
  return value;
}

// Only a checksum that matches is taken off. So a damaged value stays too long for its reader, and
// one from the first collections of format 2, which has none, stays whole.
inline std::span<const std::uint8_t> WithoutChecksum(std::string_view stored) {
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(stored.data()), stored.size());
  std::uint32_t checksum = 0;
  if (bytes.size() < sizeof checksum) return bytes;
  const std::span value = bytes.first(bytes.size() - sizeof checksum);
  std::memcpy(&checksum, &bytes[value.size()], sizeof checksum);
  return checksum == static_cast<std::uint32_t>(XXH3_64bits(value.data(), value.size())) ? value
                                                                                         : bytes;
}

}  // namespace akin
