#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/types.h"

namespace akin {

// A picture that is asked with or marked: one of the collection, or one from outside it.
struct Example {
  std::optional<PictureId> picture;
  Bytes thumbnail;               // Outside pictures only; see EncodeThumbnail.
  std::filesystem::path origin;  // Where an outside picture came from; for display only.
  // A part of the picture, as a rectangle or as some of its regions. Neither: all of it.
  std::optional<Area> area;
  std::vector<int> regions;
  std::string words;     // Instead of a picture, and only in a query.
  bool negated = false;  // The words say what to avoid.

  bool IsPart() const { return area || !regions.empty(); }
  bool operator==(const Example&) const = default;
};

enum class Method { kAkin, kCombinedAxes, kParallelAxes };

std::string_view MethodName(Method method);
std::optional<Method> FindMethod(std::string_view name);

struct Weighting {
  enum class Mode {
    kAutomatic,        // Start from the recommendation; the marks take over.
    kRecommendedOnly,  // The same, without the families that are not recommended.
    kCustom,           // Start from `custom`; zero removes a family.
  };
  Mode mode = Mode::kAutomatic;
  // By family key, on the scale of FamilyRating::weight. A family left out keeps that weight.
  std::map<std::string, float> custom;

  bool operator==(const Weighting&) const = default;
};

struct Filter {
  std::optional<std::filesystem::path> folder;  // With all below it.
  std::optional<std::chrono::local_days> first_day;
  std::optional<std::chrono::local_days> last_day;
  std::string where;  // In the language of filter/filter.h.

  bool operator==(const Filter&) const = default;
};

struct SearchRequest {
  std::vector<Example> query;
  std::vector<Example> relevant;
  std::vector<Example> irrelevant;
  Method method = Method::kAkin;
  Weighting weighting;
  Filter filter;
  bool fold = false;  // Fold copies, RAW+JPEG pairs and bursts into stacks.
  std::size_t top = 50;

  bool operator==(const SearchRequest&) const = default;
};

}  // namespace akin
