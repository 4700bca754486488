#include "core/store/filter/filter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>

#include "core/store/filter/columns.h"
#include "core/store/filter/terms.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

using enum ColumnSource::Kind;

struct Field {
  enum class Match { kPart, kKeyword, kNumbers, kDates };

  std::string_view name;
  Match match;
  ColumnSource source;
  bool in_plain_text = false;
  std::string_view values;  // Gives those to complete with.
};

using enum Field::Match;

constexpr std::array<Field, 15> kFields = {{
    {"keyword",
     kKeyword,
     {"SELECT picture, keyword FROM picture_keywords", kRepeatedText, true},
     true,
     "SELECT DISTINCT keyword FROM file_keywords UNION "
     "SELECT keyword FROM keyword_edits WHERE present"},
    {"rating",
     kNumbers,
     {"SELECT picture, rating FROM picture_ratings", kNumber, true},
     false,
     "VALUES ('5'), ('>=4'), ('>=3'), ('>=1'), ('0')"},
    {"date", kDates, {"SELECT pictures.id, taken FROM pictures JOIN files ON files.id = file"}},
    {"folder",
     kPart,
     {"SELECT id, directory_path FROM located_pictures", kFolder},
     true,
     // The last name of each path.
     "SELECT DISTINCT substr(name, length(rtrim(name, replace(name, '/', ''))) + 1) "
     "FROM (SELECT rtrim(path, '/') AS name FROM directories) ORDER BY 1"},
    {"name",
     kPart,
     {"SELECT pictures.id, name FROM pictures JOIN files ON files.id = file", kText},
     true},
    {"caption",
     kPart,
     {"SELECT id, title || char(10) || caption FROM metadata JOIN pictures USING (file) "
      "WHERE title != '' OR caption != ''",
      kText},
     true},
    {"person",
     kPart,
     {"SELECT id, name FROM file_people JOIN pictures USING (file)", kRepeatedText},
     true,
     "SELECT DISTINCT name FROM file_people ORDER BY 1"},
    {"camera",
     kPart,
     {"SELECT id, camera FROM metadata JOIN pictures USING (file)", kRepeatedText},
     false,
     "SELECT DISTINCT camera FROM metadata ORDER BY 1"},
    {"lens",
     kPart,
     {"SELECT id, lens FROM metadata JOIN pictures USING (file)", kRepeatedText},
     false,
     "SELECT DISTINCT lens FROM metadata ORDER BY 1"},
    {"label",
     kPart,
     {"SELECT id, colour_label FROM metadata JOIN pictures USING (file)", kRepeatedText},
     false,
     "SELECT DISTINCT colour_label FROM metadata ORDER BY 1"},
    {"iso", kNumbers, {"SELECT id, iso FROM metadata JOIN pictures USING (file) WHERE iso"}},
    {"aperture",
     kNumbers,
     {"SELECT id, f_number FROM metadata JOIN pictures USING (file) WHERE f_number"}},
    {"focal",
     kNumbers,
     {"SELECT id, focal_length_mm FROM metadata JOIN pictures USING (file) WHERE focal_length_mm"}},
    {"suggested",
     kKeyword,
     {"SELECT picture, keyword FROM suggestions", kRepeatedText, true},
     false,
     "SELECT keyword FROM taught_keywords"},
    {"rejected",
     kKeyword,
     {"SELECT picture, keyword FROM keyword_edits WHERE NOT present", kRepeatedText, true},
     false,
     "SELECT DISTINCT keyword FROM keyword_edits WHERE NOT present ORDER BY 1"},
}};

const Field* FindField(std::string_view name) {
  const auto* field = std::ranges::find(kFields, name, &Field::name);
  return field == kFields.end() ? nullptr : field;
}

// A test of one column: of its texts, or else of its numbers.
struct Condition {
  ColumnSource source;
  std::function<bool(std::string_view)> passes;
  NumberRange range;
};

Condition Containing(const ColumnSource& source, const std::string& part) {
  return {source, [part](std::string_view text) { return text.find(part) != text.npos; }};
}

Condition ConditionOf(const Field& field, const FilterTerm& term) {
  if (field.match == kNumbers) return {field.source, {}, ParseNumbers(term)};
  if (field.match == kDates) return {field.source, {}, ParseDates(term)};
  if (term.value == "*") return {field.source, [](std::string_view text) { return !text.empty(); }};
  std::string value = FoldForSearch(term.value);
  if (field.source.kind == kFolder && value.starts_with('/')) {
    if (!value.ends_with('/')) value += '/';
    return {{field.source.sql, kRepeatedText},
            [value](std::string_view path) { return path.starts_with(value); }};
  }
  if (field.match == kPart) return Containing(field.source, value);
  return {field.source,
          [levels = JoinLevels(value)](std::string_view path) { return HasLevels(path, levels); }};
}

// A picture matches the term if it meets any of these.
std::vector<Condition> ConditionsOf(const FilterTerm& term) {
  if (term.quote_is_open) {
    throw Error(fmt::format("The filter {} lacks its closing quote.", term.text));
  }
  std::vector<Condition> conditions;
  if (term.field.empty()) {
    for (const Field& field : kFields) {
      if (!field.in_plain_text) continue;
      conditions.push_back(Containing(field.source, FoldForSearch(term.value)));
    }
    return conditions;
  }
  const Field* field = FindField(term.field);
  if (field == nullptr) {
    throw Error(fmt::format("The filter {} is unknown. Use one of {}, or put the text in quotes.",
                            term.text,
                            fmt::join(kFields | std::views::transform(&Field::name), ", ")));
  }
  if (term.value.empty()) throw Error(fmt::format("The filter {} needs a value.", term.text));
  return {ConditionOf(*field, term)};
}

// `matches` is indexed by picture.
void MarkMatches(const Column& column, const Condition& condition, Bytes& matches) {
  Bytes text_passes(column.CountTexts());
  for (std::size_t i = 0; i < text_passes.size(); ++i) {
    text_passes[i] = condition.passes(column.TextAt(i)) ? 1 : 0;
  }
  const auto [least, end] = condition.range;
  for (std::size_t i = 0; i < column.pictures.size(); ++i) {
    const auto picture = static_cast<std::size_t>(column.pictures[i]);
    if (picture >= matches.size()) continue;
    matches[picture] |= column.numbers.empty()
                            ? text_passes[column.text_of[i]]
                            : column.numbers[i] >= least && column.numbers[i] < end;
  }
}

}  // namespace

void CheckFilter(std::string_view where) {
  constexpr std::size_t kMostTerms = 100;
  const std::vector<FilterTerm> terms = SplitFilter(where);
  if (terms.size() > kMostTerms) {
    throw Error(fmt::format("A filter has at most {} parts.", kMostTerms));
  }
  for (const FilterTerm& term : terms) ConditionsOf(term);
}

bool IsField(std::string_view name) { return FindField(name) != nullptr; }

void KeepPassing(const Collection& collection, std::string_view where,
                 std::vector<PictureId>& pictures) {
  CheckFilter(where);
  for (const FilterTerm& term : SplitFilter(where)) {
    if (pictures.empty() || term.value.empty()) continue;
    Bytes matches(std::ranges::max(pictures) + 1);
    for (const Condition& condition : ConditionsOf(term)) {
      MarkMatches(*LoadColumn(collection, condition.source), condition, matches);
    }
    std::erase_if(pictures, [&](PictureId id) { return (matches[id] != 0) == term.negated; });
  }
}

std::vector<std::string> CompleteTerm(const Collection& collection, std::string_view typed,
                                      std::size_t most) {
  const std::vector<FilterTerm> terms = SplitFilter(typed);
  if (terms.size() != 1) return {};
  const FilterTerm& term = terms.front();
  const std::string sign = term.negated ? "-" : "";
  const std::string part = FoldForSearch(term.value);
  std::vector<std::string> completions;
  for (const Field& field : kFields) {
    if (term.field.empty() && field.name.starts_with(part) && completions.size() < most) {
      completions.push_back(fmt::format("{}{}:", sign, field.name));
    }
  }
  for (const Field& field : kFields) {
    const bool meant = term.field.empty() ? field.in_plain_text : term.field == field.name;
    if (!meant || field.values.empty()) continue;
    for (Query row(collection, field.values); completions.size() < most && row.Next();) {
      if (row.View(0).empty() || FoldForSearch(row.View(0)).find(part) == part.npos) continue;
      completions.push_back(sign + TermText(field.name, row.View(0)));
    }
  }
  return completions;
}

}  // namespace akin
