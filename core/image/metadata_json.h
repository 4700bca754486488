#pragma once

#include <nlohmann/json.hpp>

#include "core/image/metadata.h"
#include "core/image/tag_request.h"

// Metadata to and from JSON, as it passes from the decoder process to its client.

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& stored, const std::optional<T>& value) {
    stored = value ? json(*value) : json();
  }
  static void from_json(const json& stored, std::optional<T>& value) {
    value = stored.is_null() ? std::nullopt : std::optional(stored.get<T>());
  }
};

template <>
struct nlohmann::adl_serializer<std::chrono::local_seconds> {
  static void to_json(json& stored, std::chrono::local_seconds time) {
    stored = time.time_since_epoch().count();
  }
  static void from_json(const json& stored, std::chrono::local_seconds& time) {
    time = std::chrono::local_seconds(std::chrono::seconds(stored.get<std::int64_t>()));
  }
};

namespace akin {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DateTaken, time, precision)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Area, x, y, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Person, name, face)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GpsPosition, latitude, longitude)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Metadata, taken, keywords, rating, colour_label, title, caption,
                                   people, camera, lens, exposure_seconds, f_number,
                                   focal_length_mm, iso, position)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TagRequest, kind, added, removed, rating, with_keywords,
                                   with_position)

}  // namespace akin
