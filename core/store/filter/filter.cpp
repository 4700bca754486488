#include "core/store/filter/filter.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/store/filter/blocks.h"
#include "core/store/filter/terms.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

struct Condition {
  const FilterField* field;
  ValueTest passes;
};

// Folders count from the name of the added one on, or "home" would match every picture.
Condition Containing(const FilterField& field, const std::string& part,
                     const std::vector<std::string>& added_folders) {
  if (field.match != FilterField::Match::kFolder) {
    return {&field, [part](std::string_view text) { return text.contains(part); }};
  }
  return {&field, [part, &added_folders](std::string_view path) {
            const auto added = std::ranges::find_if(
                added_folders, [&](const std::string& key) { return path.starts_with(key); });
            if (added != added_folders.end()) {
              path.remove_prefix(added->rfind('/', added->size() - 2));
            }
            return path.contains(part);
          }};
}

Condition ConditionOf(const FilterField& field, const FilterTerm& term,
                      const std::vector<std::string>& added_folders) {
  using enum FilterField::Match;
  if (field.HoldsNumbers()) {
    const NumberRange range = field.match == kDates ? ParseDates(term) : ParseNumbers(term);
    return {&field, [range](std::string_view value) {
              const double number = NumberOfValue(value);
              return number >= range.least && number < range.end;
            }};
  }
  if (term.value == "*") return {&field, [](std::string_view text) { return !text.empty(); }};
  std::string value = FoldForSearch(term.value);
  if (field.match == kFolder && value.starts_with('/')) {
    if (!value.ends_with('/')) value += '/';
    return {&field, [value](std::string_view path) { return path.starts_with(value); }};
  }
  if (field.match != kKeyword) return Containing(field, value, added_folders);
  std::string levels = JoinLevels(value);
  if (levels.empty()) throw Error(fmt::format("The filter {} needs a value.", term.text));
  return {&field, [levels](std::string_view path) { return HasLevels(path, levels); }};
}

// A picture matches the term if it meets any of these.
std::vector<Condition> ConditionsOf(const FilterTerm& term,
                                    const std::vector<std::string>& added_folders) {
  if (term.quote_is_open) {
    throw Error(fmt::format("The filter {} lacks its closing quote.", term.text));
  }
  std::vector<Condition> conditions;
  if (term.field.empty()) {
    for (const FilterField& field : FilterFields()) {
      if (!field.in_plain_text) continue;
      conditions.push_back(Containing(field, FoldForSearch(term.value), added_folders));
    }
    return conditions;
  }
  const FilterField* field = FindField(term.field);
  if (field == nullptr) {
    throw Error(fmt::format(
        "The filter {} is unknown. Use one of {}, or put the text in quotes.", term.text,
        fmt::join(FilterFields() | std::views::transform(&FilterField::name), ", ")));
  }
  if (term.value.empty()) throw Error(fmt::format("The filter {} needs a value.", term.text));
  return {ConditionOf(*field, term, added_folders)};
}

// A filter, ready to be tried on one block after another.
class BlockFilter {
 public:
  BlockFilter(const Collection& collection, std::string_view where) : reader_(collection) {
    CheckFilter(where);
    for (const std::filesystem::path& folder : Coverage(collection).folders) {
      added_folders_.push_back(FoldForSearch(DirectoryKey(folder)));
    }
    for (const FilterTerm& term : SplitFilter(where)) {
      if (term.value.empty()) continue;
      terms_.emplace_back(ConditionsOf(term, added_folders_), term.negated);
    }
  }

  BlockMask PicturesIn(BlockNumber block) {
    return reader_.Matching(block, kEveryPicture, [](std::string_view) { return true; });
  }

  BlockMask Passing(BlockNumber block, BlockMask pictures) {
    for (const auto& [conditions, negated] : terms_) {
      BlockMask unmatched = pictures;
      for (const auto& [field, passes] : conditions) {
        if (unmatched.any()) unmatched &= ~reader_.Matching(block, *field, passes);
      }
      pictures &= negated ? unmatched : ~unmatched;
    }
    return pictures;
  }

 private:
  BlockReader reader_;
  std::vector<std::string> added_folders_;
  std::vector<std::pair<std::vector<Condition>, bool>> terms_;
};

}  // namespace

void CheckFilter(std::string_view where) {
  constexpr std::size_t kMostTerms = 100;
  const std::vector<FilterTerm> terms = SplitFilter(where);
  if (terms.size() > kMostTerms) {
    throw Error(fmt::format("A filter has at most {} parts.", kMostTerms));
  }
  for (const FilterTerm& term : terms) ConditionsOf(term, {});
}

bool IsField(std::string_view name) { return FindField(name) != nullptr; }

std::vector<PictureId> PicturesWhere(const Collection& collection, std::string_view where) {
  BlockFilter filter(collection, where);
  std::vector<PictureId> pictures;
  for (const BlockNumber block : BlocksWithPictures(collection)) {
    const BlockMask passing = filter.Passing(block, filter.PicturesIn(block));
    for (PictureId i = 0; i < kBlockSize; ++i) {
      if (passing[i]) pictures.push_back(block * kBlockSize + i);
    }
  }
  return pictures;
}

void KeepPassing(const Collection& collection, std::string_view where,
                 std::vector<PictureId>& pictures) {
  if (where.empty()) return;
  BlockFilter filter(collection, where);
  if (pictures.empty()) return;
  std::vector<BlockMask> blocks(std::ranges::max(pictures) / kBlockSize + 1);
  for (const PictureId id : pictures) blocks[id / kBlockSize].set(id % kBlockSize);
  for (auto&& [block, mask] : std::views::enumerate(blocks)) mask = filter.Passing(block, mask);
  std::erase_if(pictures, [&](PictureId id) { return !blocks[id / kBlockSize][id % kBlockSize]; });
}

std::vector<std::string> CompleteTerm(const Collection& collection, std::string_view typed,
                                      std::size_t most) {
  const std::vector<FilterTerm> terms = SplitFilter(typed);
  if (terms.size() != 1) return {};
  const FilterTerm& term = terms.front();
  const std::string sign = term.negated ? "-" : "";
  const std::string part = FoldForSearch(term.value);
  std::vector<std::string> completions;
  for (const FilterField& field : FilterFields()) {
    if (term.field.empty() && field.name.starts_with(part) && completions.size() < most) {
      completions.push_back(fmt::format("{}{}:", sign, field.name));
    }
  }
  for (const FilterField& field : FilterFields()) {
    const bool meant = term.field.empty() ? field.in_plain_text : term.field == field.name;
    if (!meant || field.completions.empty()) continue;
    for (Query row(collection, field.completions); completions.size() < most && row.Next();) {
      if (row.View(0).empty() || !FoldForSearch(row.View(0)).contains(part)) continue;
      completions.push_back(sign + TermText(field.name, row.View(0)));
    }
  }
  return completions;
}

FilterStamp LoadFilterStamp(const Collection& collection) {
  Query row(collection, "SELECT revision, files, edits FROM state, filter_stamps");
  row.Next();
  return {row.Integer(0), row.Integer(1), row.Integer(2)};
}

}  // namespace akin
