#include "core/selection/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>

#include "core/collection/catalogue.h"
#include "core/collection/folders.h"
#include "core/collection/json_paths.h"
#include "core/collection/saved_searches.h"
#include "core/collection/settings.h"
#include "core/selection/label_csv.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> kSourceNames = {"none", "folders", "csv", "searches"};
constexpr auto kSourceSetting = "labels.source";
constexpr auto kPicturesSetting = "labels.pictures";
constexpr std::uintmax_t kLargestCsv = 256 << 20;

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

PictureId Resolve(const Collection& collection, const std::string& written,
                  const std::vector<fs::path>& bases) {
  std::string with_slashes = written;
  std::ranges::replace(with_slashes, '\\', '/');
  for (const fs::path& path : {PathFromJson(written), PathFromJson(with_slashes)}) {
    if (const auto beside_file = FindPicture(collection, bases.front() / path)) return *beside_file;
    std::set<PictureId> found;
    for (const fs::path& base : bases) {
      if (const auto picture = FindPicture(collection, base / path)) found.insert(*picture);
    }
    if (found.size() == 1) return *found.begin();
    if (found.size() > 1) {
      throw Error(fmt::format("\"{}\" fits several pictures. Give its full path.", written));
    }
  }
  throw Error(fmt::format("\"{}\" is not a picture of this collection.", written));
}

std::string ReadText(const fs::path& file) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(file, failure);
  if (failure) throw Error(failure.message() + ".");
  if (size > kLargestCsv) throw Error("It is larger than 256 MB.");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error("It cannot be opened.");
  return {std::istreambuf_iterator<char>(stream), {}};
}

Classes CsvClasses(const Collection& collection, const fs::path& file) {
  std::vector<fs::path> bases = {fs::absolute(file).parent_path(), fs::current_path()};
  for (const Folder& folder : ListFolders(collection)) bases.push_back(folder.path);
  Classes classes;
  std::map<std::string, int> numbers;
  std::vector<std::string> names;
  for (const LabelRow& row : ParseLabelCsv(ReadText(file))) {
    if (row.path.empty()) throw Error(fmt::format("The label \"{}\" has no path.", row.label));
    const PictureId picture = Resolve(collection, row.path, bases);
    if (row.label.empty()) continue;
    std::string key = row.label;  // Spreadsheets capitalise as one types.
    for (char& letter : key) letter = std::tolower(static_cast<unsigned char>(letter));
    const auto [number, is_new] = numbers.try_emplace(key, numbers.size());
    if (is_new) names.push_back(row.label);
    if (const int first = classes.try_emplace(picture, number->second).first->second;
        first != number->second) {
      throw Error(fmt::format(R"("{}" has two labels, "{}" and "{}". Keep one.)", row.path,
                              names[first], row.label));
    }
  }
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
    for (const auto& [id, label] : labels.classes) {
      if (const std::optional<Picture> picture = LoadPicture(collection, id)) {
        entries.push_back({{"path", PathToJson(picture->path)},
                           {"fingerprint", picture->fingerprint},
                           {"class", label}});
      }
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
