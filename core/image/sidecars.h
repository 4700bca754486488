#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace akin {

struct SidecarName {
  enum class Kind { kXmp, kTakeout };

  std::string name;
  Kind kind = Kind::kXmp;

  bool operator==(const SidecarName&) const = default;
};

// The names that files beside the file `name` have if they describe it: photo.jpg.xmp, photo.xmp,
// both with .XMP, and then the JSON files of Google Takeout. No name comes twice.
std::vector<SidecarName> PossibleSidecars(std::string_view name);

}  // namespace akin
