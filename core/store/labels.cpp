#include "core/store/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/json_paths.h"
#include "core/base/limited_input.h"
#include "core/base/text.h"
#include "core/store/catalogue.h"
#include "core/store/folders.h"
#include "core/store/keywords/keywords.h"
#include "core/store/label_csv.h"
#include "core/store/paths.h"
#include "core/store/saved_searches.h"
#include "core/store/settings.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> kSourceNames = {"none", "folders", "csv", "searches",
                                                          "keywords"};
constexpr auto kSourceSetting = "labels.source";
constexpr auto kPicturesSetting = "labels.pictures";
constexpr std::size_t kMostCsvMegabytes = 256;

using Classes = std::map<PictureId, int>;

Classes FolderClasses(const Collection& collection) {
  Classes classes;
  std::map<std::string, int> numbers;
  for (const Picture& picture : LoadPictures(collection)) {
    classes[picture.id] =
        numbers.try_emplace(picture.path.parent_path(), numbers.size()).first->second;
  }
  return classes;
}

// A search that mostly found what a newer one did is taken for the same class.
Classes SearchClasses(const Collection& collection) {
  Classes classes;
  int count = 0;
  for (const RelevantSet& set : RelevantSets(collection)) {
    std::map<int, std::size_t> shared;
    std::optional<int> label;
    for (const PictureId picture : set.pictures) {
      const auto known = classes.find(picture);
      if (known != classes.end() && 2 * ++shared[known->second] >= set.pictures.size()) {
        label = known->second;
      }
    }
    if (!label) label = count++;
    for (const PictureId picture : set.pictures) classes.try_emplace(picture, *label);
  }
  return classes;
}

// Finds the pictures that a file of labels names.
class PathResolver {
 public:
  PathResolver(const Collection& collection, const fs::path& file)
      : collection_(collection), bases_{fs::absolute(file).parent_path(), fs::current_path()} {
    for (const Folder& folder : ListFolders(collection)) bases_.push_back(folder.path);
  }

  PictureId Resolve(const std::string& written) {
    std::string with_slashes = written;
    std::ranges::replace(with_slashes, '\\', '/');
    for (const auto find : {&PathResolver::Exactly, &PathResolver::WithAnyAccents}) {
      for (const fs::path& path : {PathFromJson(written), PathFromJson(with_slashes)}) {
        Found found = (this->*find)(bases_.front() / path);
        if (found.empty()) {
          for (const fs::path& base : bases_) found.merge((this->*find)(base / path));
        }
        if (found.size() == 1) return *found.begin();
        if (found.size() > 1) {
          throw Error(fmt::format("\"{}\" fits several pictures. Give its full path.", written));
        }
      }
    }
    throw Error(fmt::format("\"{}\" is not a picture of this collection.{}", written,
                            IsUtf8(written) ? "" : " Save the file as \"CSV UTF-8\"."));
  }

 private:
  using Found = std::set<PictureId>;

  Found Exactly(const fs::path& path) {
    const std::optional<PictureId> picture = FindPicture(collection_, path);
    return picture ? Found{*picture} : Found();
  }

  // Files from a Mac have their accents apart from the letters, and typed names do not.
  Found WithAnyAccents(const fs::path& path) {
    if (by_composed_path_.empty()) {
      for (const Picture& picture : LoadPictures(collection_)) {
        by_composed_path_[ComposeAccents(picture.path)].insert(picture.id);
      }
    }
    return by_composed_path_[ComposeAccents(TidyPath(path))];
  }

  const Collection& collection_;
  std::vector<fs::path> bases_;  // The file's own folder comes first.
  std::map<std::string, Found> by_composed_path_;
};

// Spreadsheets capitalise as one types, and pasted text brings no-break spaces.
std::string LabelKey(const std::string& label) {
  if (!IsUtf8(label)) return label;
  std::string key = FoldName(label);
  return key.erase(key.find_last_not_of(' ') + 1).erase(0, key.find_first_not_of(' '));
}

Classes CsvClasses(const Collection& collection, const fs::path& file) {
  const std::vector<LabelRow> rows = ParseLabelCsv(ReadUpTo(file, kMostCsvMegabytes));
  PathResolver paths(collection, file);
  Classes classes;
  std::map<std::string, int> numbers;
  std::vector<std::string> names;
  for (const LabelRow& row : rows) {
    if (row.path.empty()) throw Error(fmt::format("The label \"{}\" has no path.", row.label));
    const PictureId picture = paths.Resolve(row.path);
    const std::string key = LabelKey(row.label);
    if (key.empty()) continue;
    const auto [number, is_new] = numbers.try_emplace(key, numbers.size());
    if (is_new) names.push_back(row.label);
    if (const int first = classes.try_emplace(picture, number->second).first->second;
        first != number->second) {
      throw Error(fmt::format(R"("{}" has two labels, "{}" and "{}". Keep one.)", row.path,
                              names[first], row.label));
    }
  }
  if (names.empty()) throw Error("No picture has a label.");
  if (names.size() < 2) {
    throw Error(fmt::format("\"{}\" is its only class; at least two are needed.", names.at(0)));
  }
  return classes;
}

// Ids differ in a restored backup, so a picture is known by its path or, once moved, its content.
Classes StoredClasses(const Collection& collection) {
  std::map<std::string, int> by_path;
  std::map<std::uint64_t, int> by_fingerprint;
  const std::string stored = LoadSetting(collection, kPicturesSetting).value_or("[]");
  for (const nlohmann::json& entry : nlohmann::json::parse(stored)) {
    by_path[entry.at("path")] = by_fingerprint[entry.at("fingerprint")] = entry.at("class");
  }
  Classes classes;
  for (const Picture& picture : LoadPictures(collection)) {
    if (by_fingerprint.contains(picture.fingerprint)) {
      classes[picture.id] = by_fingerprint[picture.fingerprint];
    } else if (const auto edited = by_path.find(PathToJson(picture.path));
               edited != by_path.end()) {
      classes[picture.id] = edited->second;
    }
  }
  return classes;
}

}  // namespace

std::string_view LabelSourceName(LabelSource source) {
  return kSourceNames.at(static_cast<std::size_t>(source));
}

std::optional<LabelSource> FindLabelSource(std::string_view name) {
  const auto* found = std::ranges::find(kSourceNames, name);
  if (found == kSourceNames.end()) return std::nullopt;
  return static_cast<LabelSource>(found - kSourceNames.begin());
}

Labels ReadLabels(const Collection& collection, LabelSource source, const fs::path& csv) {
  if (source == LabelSource::kNone) return {};
  if (source == LabelSource::kFolders) return {source, FolderClasses(collection)};
  if (source == LabelSource::kPastSearches) return {source, SearchClasses(collection)};
  if (source == LabelSource::kKeywords) return {source, KeywordClasses(collection)};
  try {
    return {source, CsvClasses(collection, csv)};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", csv.string(), error.what()));
  }
}

void ChooseLabels(Collection& collection, const Labels& labels) {
  WriteTransaction transaction(collection);
  SaveSetting(collection, kSourceSetting, std::string(LabelSourceName(labels.source)));
  if (labels.source == LabelSource::kCsv) {
    nlohmann::json entries = nlohmann::json::array();
    std::vector<PictureId> ids;
    ids.reserve(labels.classes.size());
    for (const auto& [id, label] : labels.classes) ids.push_back(id);
    for (const std::optional<Picture>& picture : LoadPictures(collection, ids)) {
      if (!picture) continue;
      entries.push_back({{"path", PathToJson(picture->path)},
                         {"fingerprint", picture->fingerprint},
                         {"class", labels.classes.at(picture->id)}});
    }
    SaveSetting(collection, kPicturesSetting, entries.dump());
  }
  transaction.Commit();
}

Labels ChosenLabels(const Collection& collection) {
  const LabelSource source = FindLabelSource(LoadSetting(collection, kSourceSetting).value_or(""))
                                 .value_or(LabelSource::kNone);
  return source == LabelSource::kCsv ? Labels{source, StoredClasses(collection)}
                                     : ReadLabels(collection, source);
}

}  // namespace akin
