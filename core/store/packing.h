#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/types.h"
#include "core/features/description.h"

// Descriptions as they are stored; docs/format.md gives the layout.
namespace akin {

using ValueLists = std::vector<std::vector<float>>;

Bytes PackValues(const ValueLists& lists);
ValueLists UnpackValues(std::string_view packed);

// Without the learned values, which are stored apart.
struct PackedDescription {
  Bytes thumbnail;
  int map_width = 0;
  Bytes region_map;
  Bytes features;
};

PackedDescription Pack(const Description& description);

// All but the thumbnail and the learned values.
Description Unpack(int map_width, std::string_view region_map, std::string_view features);

// Stands for the versions of the regions and of every family that is extracted from pixels.
std::int64_t CurrentRecipe();

}  // namespace akin
