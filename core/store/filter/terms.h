#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The text of a filter, such as: coast rating:>=4 camera:"EOS R6" -keyword:private
namespace akin {

struct FilterTerm {
  std::string text;   // As it was typed.
  std::string field;  // In lower case. Empty for plain text.
  std::string value;  // Without quotes.
  bool negated = false;
  bool quote_is_open = false;
};

// Takes any text, so it serves while the user is typing.
std::vector<FilterTerm> SplitFilter(std::string_view text);

// field:value, in quotes if need be.
std::string TermText(std::string_view field, std::string_view value);

// The two as one filter, which pictures pass if they pass both.
std::string JoinFilters(std::string_view first, std::string_view second);

// The same for all spellings that differ only in case or accents.
std::string FoldForSearch(std::string_view text);

// From `least` up to, but without, `end`.
struct NumberRange {
  double least = 0;
  double end = 0;
};

// Reads 4, >=4, <4 or 3..5, and the same with 2019, 2019-06 or 2019-06-30, which become seconds
// since 1970. Throws Error, which names the term.
NumberRange ParseNumbers(const FilterTerm& term);
NumberRange ParseDates(const FilterTerm& term);

}  // namespace akin
