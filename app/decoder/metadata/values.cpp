#include <glib.h>

#include <cmath>
#include <memory>

#include "app/decoder/metadata/sources.h"

namespace akin::decoder {

std::string CleanText(const std::string& text) {
  const std::unique_ptr<char, decltype(&g_free)> valid(g_utf8_make_valid(text.c_str(), -1), g_free);
  return g_strstrip(valid.get());
}

std::string CameraName(std::string make, const std::string& model) {
  for (const char* company : {" CORP", " Corp", " IMAGING", " OPTICAL", " CO.", " Co.", " COMP"}) {
    make = make.substr(0, make.find(company));
  }
  const std::string brand = make.substr(0, make.find(' '));
  if (g_ascii_strncasecmp(model.c_str(), brand.c_str(), brand.size()) == 0) return model;
  return CleanText(make + ' ' + model);
}

std::optional<GpsPosition> ValidPosition(double latitude, double longitude) {
  const bool in_range = std::abs(latitude) <= 90 && std::abs(longitude) <= 180;
  if (!in_range || (latitude == 0 && longitude == 0)) return std::nullopt;
  return GpsPosition{latitude, longitude};
}

std::optional<double> IfPositive(double value) {
  return std::isfinite(value) && value > 0 ? std::optional(value) : std::nullopt;
}

std::optional<int> ValidIso(double value) {
  return value >= 1 && value < 1e8 ? std::optional<int>(std::lround(value)) : std::nullopt;
}

std::optional<int> ValidRating(double stars) {
  return stars >= -1 && stars <= 5 ? std::optional<int>(std::lround(stars)) : std::nullopt;
}

}  // namespace akin::decoder
