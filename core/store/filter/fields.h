#pragma once

#include <span>
#include <string_view>

namespace akin {

// What a filter can ask about.
struct FilterField {
  enum class Match { kPart, kKeyword, kFolder, kNumbers, kDates };

  std::string_view name;
  Match match = Match::kPart;
  std::string_view rows;  // SQL for a picture and a value a row. A picture may have any number.
  bool in_plain_text = false;
  std::string_view completions;  // SQL for the values to offer.

  bool HoldsNumbers() const { return match == Match::kNumbers || match == Match::kDates; }
};

// Every picture has it. It cannot be typed.
inline constexpr FilterField kEveryPicture = {.name = "", .rows = "SELECT id, '' FROM pictures"};

std::span<const FilterField> FilterFields();
const FilterField* FindField(std::string_view name);  // Null if there is none.

}  // namespace akin
