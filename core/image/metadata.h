#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "core/base/types.h"

// What a picture's file and its sidecars say about it. All text is valid UTF-8.
namespace akin {

struct DateTaken {
  enum class Precision { kYear, kMonth, kDay, kSecond };

  std::chrono::local_seconds time;  // The start of the year, month or day if no more is known.
  Precision precision = Precision::kSecond;

  bool operator==(const DateTaken&) const = default;
};

struct Person {
  std::string name;
  std::optional<Area> face;

  bool operator==(const Person&) const = default;
};

// In degrees; south and west are negative.
struct GpsPosition {
  double latitude = 0;
  double longitude = 0;

  bool operator==(const GpsPosition&) const = default;
};

inline constexpr char kKeywordSeparator = '|';

struct Metadata {
  std::optional<DateTaken> taken;  // Without one, callers use the file's time.

  // Sorted paths, such as "Places|France|Paris". One that only repeats part of another is left out.
  std::vector<std::string> keywords;
  std::optional<int> rating;  // 0 to 5 stars, or -1 for rejected.
  std::string colour_label;   // "Red", "Yellow" and so on, or a catalogue's own text.
  std::string title;
  std::string caption;
  std::vector<Person> people;

  std::string camera;
  std::string lens;
  std::optional<double> exposure_seconds;
  std::optional<double> f_number;
  std::optional<double> focal_length_mm;
  std::optional<int> iso;
  std::optional<GpsPosition> position;

  bool operator==(const Metadata&) const = default;
};

}  // namespace akin
