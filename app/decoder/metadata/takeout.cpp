#include <nlohmann/json.hpp>

#include "app/decoder/metadata/dates.h"
#include "app/decoder/metadata/sources.h"

namespace akin::decoder {

SourceMetadata FromTakeout(std::string_view text) {
  using nlohmann::json;
  constexpr int kDeepest = 8;  // What lies deeper is dropped, so that no copy recurses far.
  try {
    const json root =
        json::parse(text, [](int depth, json::parse_event_t, json&) { return depth <= kDeepest; });
    SourceMetadata found;
    const json& time = root.at("photoTakenTime").at("timestamp");
    found.taken = DateFromUnixTime(time.is_string() ? std::stoll(time.get<std::string>())
                                                    : time.get<std::int64_t>());
    found.caption = CleanText(root.value("description", ""));
    for (const json& person : root.value("people", json::array())) {
      const std::string name = CleanText(person.value("name", ""));
      if (!name.empty()) found.people.push_back({name});
    }
    for (const char* key : {"geoData", "geoDataExif"}) {
      const json place = root.value(key, json::object());
      if (found.position) break;
      found.position = ValidPosition(place.value("latitude", 0.0), place.value("longitude", 0.0));
    }
    return found;
  } catch (const std::exception&) {
    return {};  // Other programs keep JSON beside pictures too.
  }
}

}  // namespace akin::decoder
