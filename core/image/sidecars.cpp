#include "core/image/sidecars.h"

#include <algorithm>

namespace akin {
namespace {

// Takeout cuts a name to 46 characters before it adds the number of a duplicate and ".json".
std::string ClipAsTakeout(std::string name) {
  int characters = 0;
  const auto end = std::ranges::find_if(
      name, [&](char byte) { return (byte & 0xC0) != 0x80 && ++characters > 46; });
  name.erase(end, name.end());
  return name;
}

// Removes and returns the "(2)" of "photo(2)".
std::string_view TakeDuplicateNumber(std::string_view& stem) {
  const std::size_t open = stem.rfind('(');
  if (open == std::string_view::npos || !stem.ends_with(')') ||
      stem.find_first_not_of("0123456789", open + 1) != stem.size() - 1) {
    return {};
  }
  const std::string_view number = stem.substr(open);
  stem.remove_suffix(number.size());
  return number;
}

}  // namespace

std::vector<SidecarName> PossibleSidecars(std::string_view name) {
  using enum SidecarName::Kind;
  std::vector<SidecarName> sidecars;
  const auto add = [&](std::string_view start, std::string_view ending, SidecarName::Kind kind) {
    SidecarName sidecar{std::string(start).append(ending), kind};
    if (std::ranges::count(sidecars, sidecar) == 0) sidecars.push_back(std::move(sidecar));
  };
  std::string_view stem = name.substr(0, name.rfind('.'));
  const std::string_view extension = name.substr(stem.size());
  for (const char* ending : {".xmp", ".XMP"}) {
    add(name, ending, kXmp);
    add(stem, ending, kXmp);
  }

  const auto add_takeout = [&](std::string_view number) {
    const std::string original = std::string(stem).append(extension);
    for (const char* infix : {".supplemental-metadata", ""}) {
      add(ClipAsTakeout(original + infix).append(number), ".json", kTakeout);
    }
  };
  add_takeout({});
  // photo(2).jpg has photo.jpg(2).json, and photo-edited.jpg shares the file of photo.jpg.
  const std::size_t whole = stem.size();
  const std::string_view number = TakeDuplicateNumber(stem);
  for (const std::string_view edited : {"-edited", "-bearbeitet", "-modifié", "-editado",
                                        "-ha editado", "-modificato", "-bewerkt"}) {
    if (stem.ends_with(edited)) stem.remove_suffix(edited.size());
  }
  if (stem.size() < whole) add_takeout(number);
  return sidecars;
}

}  // namespace akin
