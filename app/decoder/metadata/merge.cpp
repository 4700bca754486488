#include "app/decoder/metadata/merge.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>
#include <set>

#include "app/decoder/metadata/dates.h"
#include "app/decoder/metadata/sources.h"
#include "core/image/sidecars.h"

namespace akin::decoder {
namespace {

namespace fs = std::filesystem;

struct Sidecars {
  std::vector<SourceMetadata> xmp;  // The one that changed last comes first.
  SourceMetadata takeout;
};

// One that is damaged, too large or forbidden says nothing. A failed read is thrown.
Sidecars ReadSidecars(const fs::path& file) {
  Sidecars sidecars;
  std::multimap<fs::file_time_type, SourceMetadata, std::greater<>> by_time;
  for (const auto& [name, kind] : PossibleSidecars(file.filename().native())) {
    const fs::path path = file.parent_path() / name;
    if (access(path.c_str(), R_OK) != 0 || !fs::is_regular_file(path)) continue;
    const Input input(path);
    if (input.Size() > kLargestMetadata) continue;
    const std::string text = input.Read(0, input.Size());
    if (kind == SidecarName::Kind::kTakeout) {
      if (!sidecars.takeout.taken) sidecars.takeout = FromTakeout(text);
    } else if (const std::optional<Exiv2::XmpData> xmp = ParseXmp(text)) {
      by_time.emplace(fs::last_write_time(path), FromXmp(*xmp));
    }
  }
  for (auto& [time, source] : by_time) sidecars.xmp.push_back(std::move(source));
  return sidecars;
}

using Sources = std::vector<const SourceMetadata*>;

template <typename Value, typename Owner>
Value FirstStated(const Sources& sources, Value Owner::* field) {
  for (const SourceMetadata* source : sources) {
    if (source->*field != Value()) return source->*field;
  }
  return {};
}

// As the pixels are turned: EXIF orientations 5 to 8 are 1 to 4 with x and y exchanged.
Area TurnFaceUpright(Area box, int orientation) {
  if (orientation > 4) box = {box.y, box.x, box.height, box.width};
  const int flip = (orientation - 1) % 4;
  if (flip == 1 || flip == 2) box.x = 1 - box.x - box.width;
  if (flip == 2 || flip == 3) box.y = 1 - box.y - box.height;
  return box;
}

// Programs write each face in several forms; the first is kept.
std::vector<Person> UprightPeople(std::vector<Person> people, int orientation) {
  std::set<std::string> seen;
  std::vector<Person> distinct;
  for (Person& person : people) {
    if (person.face) person.face = TurnFaceUpright(*person.face, orientation);
    if (seen.insert(person.name).second) distinct.push_back(std::move(person));
  }
  return distinct;
}

}  // namespace

std::vector<std::string> Levels(const std::string& path) {
  std::vector<std::string> levels;
  for (const auto part : std::views::split(path, kKeywordSeparator)) {
    std::string level = CleanText({part.begin(), part.end()});
    if (!level.empty()) levels.push_back(std::move(level));
  }
  return levels;
}

// Catalogues write "Places|France" and also "Places" and "France" as plain keywords.
std::vector<std::string> MergeKeywords(const Sources& sources) {
  constexpr std::size_t kMostLevels = 32;
  std::set<std::string> paths;
  std::set<std::string> implied;
  for (const SourceMetadata* source : sources) {
    for (const std::string& keyword : source->keywords) {
      const std::vector<std::string> levels = Levels(keyword);
      if (levels.empty() || levels.size() > kMostLevels) continue;
      std::string path = levels.front();
      for (const std::string& level : levels | std::views::drop(1)) {
        implied.insert({path, level});
        (path += kKeywordSeparator) += level;
      }
      if (!path.starts_with("darktable|")) paths.insert(path);  // Its notes to itself.
    }
  }
  std::vector<std::string> keywords;
  std::ranges::set_difference(paths, implied, std::back_inserter(keywords));
  return keywords;
}

Metadata GatherMetadata(const Input& input, const Tags& tags) {
  const fs::path file = input.Path();
  const Sidecars sidecars = ReadSidecars(file);
  const SourceMetadata exif = FromExif(tags.exif);
  const SourceMetadata xmp = FromXmp(tags.xmp);
  const SourceMetadata iptc = FromIptc(tags.iptc);
  Sources beside;
  for (const SourceMetadata& source : sidecars.xmp) beside.push_back(&source);
  const auto after_sidecars = [&](const Sources& inside) {
    Sources sources = beside;
    sources.insert(sources.end(), inside.begin(), inside.end());
    return sources;
  };
  // The camera knows best how the photo was taken, and catalogues what people said of it.
  const Sources technical = after_sidecars({&exif, &xmp, &iptc});
  const Sources descriptive = after_sidecars({&xmp, &iptc, &exif, &sidecars.takeout});
  // A sidecar's list replaces the file's, or no keyword could be taken off without changing that.
  const bool replaced = FirstStated(beside, &SourceMetadata::states_keywords);

  Metadata metadata{
      .taken = FirstStated(technical, &Metadata::taken),
      .keywords = MergeKeywords(replaced ? beside : descriptive),
      .rating = FirstStated(descriptive, &Metadata::rating),
      .colour_label = FirstStated(descriptive, &Metadata::colour_label),
      .title = FirstStated(descriptive, &Metadata::title),
      .caption = FirstStated(descriptive, &Metadata::caption),
      .people = UprightPeople(FirstStated(descriptive, &Metadata::people), Orientation(tags.exif)),
      .camera = FirstStated(technical, &Metadata::camera),
      .lens = FirstStated(technical, &Metadata::lens),
      .exposure_seconds = FirstStated(technical, &Metadata::exposure_seconds),
      .f_number = FirstStated(technical, &Metadata::f_number),
      .focal_length_mm = FirstStated(technical, &Metadata::focal_length_mm),
      .iso = FirstStated(technical, &Metadata::iso),
      .position = FirstStated(technical, &Metadata::position)};
  if (!metadata.position) metadata.position = sidecars.takeout.position;
  if (!metadata.taken) metadata.taken = FirstStated(technical, &SourceMetadata::digitised);
  if (!metadata.taken) metadata.taken = sidecars.takeout.taken;
  if (!metadata.taken) metadata.taken = DateInFileName(file.filename());
  if (!metadata.taken) metadata.taken = FirstStated(technical, &SourceMetadata::modified);
  return metadata;
}

}  // namespace akin::decoder
