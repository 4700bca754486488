#include "core/store/filter/columns.h"

#include <map>
#include <mutex>
#include <unordered_map>

#include "core/store/filter/filter.h"
#include "core/store/filter/terms.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

// Otherwise "home" and the user's name would match every picture.
std::string_view FromAddedFolder(std::string_view path, const Coverage& coverage) {
  for (const std::filesystem::path& folder : coverage.folders) {
    if (IsWithin(path, folder)) return path.substr(folder.native().rfind('/'));
  }
  return path;
}

Column ReadColumn(const Collection& collection, const ColumnSource& source) {
  using enum ColumnSource::Kind;
  const Coverage coverage(collection);
  Column column;
  std::unordered_map<std::string, std::uint32_t> known;
  std::string text;
  for (Query row(collection, source.sql); row.Next();) {
    column.pictures.push_back(row.Integer(0));
    if (source.kind == kNumber) {
      column.numbers.push_back(row.Real(1).value_or(0));
      continue;
    }
    text = row.View(1);
    const auto next = static_cast<std::uint32_t>(column.CountTexts());
    column.text_of.push_back(source.kind == kText ? next
                                                  : known.try_emplace(text, next).first->second);
    if (column.text_of.back() != next) continue;
    column.texts += FoldForSearch(source.kind == kFolder ? FromAddedFolder(text, coverage) : text);
    column.bounds.push_back(column.texts.size());
  }
  return column;
}

}  // namespace

FilterStamp LoadFilterStamp(const Collection& collection) {
  Query row(collection, "SELECT revision, files, edits FROM state, filter_stamps");
  row.Next();
  return {row.Integer(0), row.Integer(1), row.Integer(2)};
}

std::shared_ptr<const Column> LoadColumn(const Collection& collection, const ColumnSource& source) {
  struct Cached {
    FilterStamp stamp;
    std::shared_ptr<const Column> column;
  };
  static std::mutex mutex;
  static std::map<std::pair<std::string, ColumnSource::Kind>, Cached> cache;

  FilterStamp stamp = LoadFilterStamp(collection);
  if (!source.follows_edits) stamp.edits = 0;
  const std::scoped_lock lock(mutex);
  Cached& cached = cache[{std::string(source.sql), source.kind}];
  if (!cached.column || cached.stamp != stamp) {
    cached.column.reset();
    cached = {stamp, std::make_shared<Column>(ReadColumn(collection, source))};
  }
  return cached.column;
}

}  // namespace akin
