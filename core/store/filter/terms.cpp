#include "core/store/filter/terms.h"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <optional>

#include "core/base/text.h"
#include "core/base/types.h"

namespace akin {
namespace {

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool TakeSpace(std::string_view& text) {
  return std::ranges::any_of(std::array{" ", "\t", "\n", "\r", "\u00A0", "\u3000"},
                             [&](const char* space) { return TakePrefix(text, space); });
}

// Inside quotes, two quotes stand for one. Word processors curl those around a value.
void TakeValue(std::string_view& rest, FilterTerm& term) {
  const bool curly = TakePrefix(rest, "“");
  term.quote_is_open = curly || TakePrefix(rest, "\"");
  for (std::string_view ahead = rest; !rest.empty(); ahead = rest) {
    if (!term.quote_is_open && TakeSpace(ahead)) break;
    if (term.quote_is_open && TakePrefix(rest, "\"\"")) {
      term.value += '"';
    } else if (term.quote_is_open && TakePrefix(rest, curly ? "”" : "\"")) {
      term.quote_is_open = false;
    } else {
      term.value += rest.front();
      rest.remove_prefix(1);
    }
  }
}

FilterTerm TakeTerm(std::string_view& rest) {
  const std::string_view start = rest;
  FilterTerm term{.negated = TakePrefix(rest, "-")};
  const std::size_t letters =
      std::ranges::find_if_not(rest, [](char c) { return g_ascii_isalpha(c); }) - rest.begin();
  if (letters > 0 && rest.substr(letters).starts_with(':')) {
    term.field = FoldForSearch(rest.substr(0, letters));
    rest.remove_prefix(letters + 1);
  }
  TakeValue(rest, term);
  term.text = start.substr(0, start.size() - rest.size());
  return term;
}

// Files keep f/2.8 as a fraction or a float, so a number stands for all that is very near it.
std::optional<NumberRange> OneNumber(std::string_view text) {
  constexpr double kNear = 0.001;
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return NumberRange{number - kNear, number + kNear};
}

std::optional<NumberRange> OneDate(std::string_view text) {
  using namespace std::chrono;
  std::array<unsigned char, 2> month_and_day = {1, 1};
  const auto take = [&](auto& number) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    text = {end, text.end()};
    return error == std::errc();
  };
  unsigned year_number = 0;
  if (std::min(text.find('-'), text.size()) != 4 || !take(year_number)) return std::nullopt;
  std::size_t parts = 0;
  for (; parts < 2 && TakePrefix(text, "-"); ++parts) {
    if (!take(month_and_day.at(parts))) return std::nullopt;
  }
  const auto first = year(static_cast<int>(year_number)) / month_and_day[0] / month_and_day[1];
  if (!text.empty() || !first.ok()) return std::nullopt;
  const local_days end =
      parts == 2 ? local_days(first) + days(1) : local_days(first + months(parts == 1 ? 1 : 12));
  const auto in_seconds = [](local_days day) {
    return duration<double>(day.time_since_epoch()).count();
  };
  return NumberRange{in_seconds(local_days(first)), in_seconds(end)};
}

NumberRange ParseRange(const FilterTerm& term,
                       std::optional<NumberRange> (*parse)(std::string_view),
                       std::string_view examples) {
  const auto one = [&](std::string_view text) {
    if (const std::optional<NumberRange> range = parse(text)) return *range;
    throw Error(fmt::format("The filter {} needs {}.", term.text, examples));
  };
  std::string_view value = term.value;
  if (TakePrefix(value, ">=")) return {one(value).least, HUGE_VAL};
  if (TakePrefix(value, "<=")) return {-HUGE_VAL, one(value).end};
  if (TakePrefix(value, ">")) return {one(value).end, HUGE_VAL};
  if (TakePrefix(value, "<")) return {-HUGE_VAL, one(value).least};
  TakePrefix(value, "=");
  const std::size_t dots = value.find("..");
  if (dots == std::string_view::npos) return one(value);
  const NumberRange first = one(value.substr(0, dots));
  const NumberRange last = one(value.substr(dots + 2));
  return {std::min(first.least, last.least), std::max(first.end, last.end)};
}

}  // namespace

std::vector<FilterTerm> SplitFilter(std::string_view text) {
  std::vector<FilterTerm> terms;
  while (!text.empty()) {
    if (!TakeSpace(text)) terms.push_back(TakeTerm(text));
  }
  return terms;
}

std::string TermText(std::string_view field, std::string_view value) {
  std::string text = fmt::format("{}:{}", field, value);
  if (const FilterTerm bare = SplitFilter(text).front(); bare.value == value && !bare.quote_is_open)
    return text;
  text = fmt::format("{}:\"", field);
  for (const char byte : value) text.append(byte == '"' ? 2 : 1, byte);
  return text + '"';
}

std::string JoinFilters(std::string_view first, std::string_view second) {
  std::vector<std::string> seen;
  std::string joined;
  for (const std::string_view filter : {first, second}) {
    for (const FilterTerm& term : SplitFilter(filter)) {
      if (std::ranges::count(seen, term.text) > 0) continue;
      joined.append(joined.empty() ? "" : " ").append(seen.emplace_back(term.text));
    }
  }
  return joined;
}

// Only U+0300 to U+036F are dropped. The marks of Indic scripts and of kana make other letters.
std::string FoldForSearch(std::string_view text) {
  std::string folded(text);
  if (std::ranges::none_of(text, [](unsigned char byte) { return byte >= 0x80; })) {
    for (char& letter : folded) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
    return folded;
  }
  constexpr std::array<std::pair<gunichar, const char*>, 6> kUndecomposed = {
      {{U'ø', "o"}, {U'ł', "l"}, {U'đ', "d"}, {U'ı', "i"}, {U'æ', "ae"}, {U'œ', "oe"}}};
  const std::string decomposed = FoldName(text);
  folded.clear();
  for (const char* next = decomposed.c_str(); *next != '\0'; next = g_utf8_next_char(next)) {
    const gunichar letter = g_utf8_get_char(next);
    const auto* plain = std::ranges::find(kUndecomposed, letter, [](auto& p) { return p.first; });
    if (plain != kUndecomposed.end()) {
      folded += plain->second;
    } else if (letter < 0x300 || letter > 0x36F) {
      folded.append(next, g_utf8_next_char(next) - next);
    }
  }
  return folded;
}

NumberRange ParseNumbers(const FilterTerm& term) {
  return ParseRange(term, OneNumber, "a number, as in 4, >=4 or 3..5");
}

NumberRange ParseDates(const FilterTerm& term) {
  return ParseRange(term, OneDate, "a date, as in 2019, >=2019-06 or 2019-06-01..2019-06-14");
}

}  // namespace akin
