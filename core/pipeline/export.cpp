#include "core/pipeline/export.h"

#include <csv.h>
#include <fmt/chrono.h>

#include <climits>
#include <map>

#include "core/base/json_paths.h"
#include "core/image/sidecars.h"
#include "core/platform/file.h"
#include "core/platform/new_file.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Paths are absolute, so no spreadsheet takes one for a formula.
std::string CsvPath(const fs::path& path) {
  const std::string text = PathToJson(path);
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

using Exported = std::map<fs::path, fs::path>;  // Originals by their targets.

bool IsTaken(const fs::path& path) {
  std::error_code too_long;
  return fs::exists(fs::symlink_status(path, too_long));
}

// The original's sidecars, under the names that they need beside `target`.
Exported SidecarsFor(const fs::path& original, const fs::path& target) {
  Exported sidecars;
  const std::vector<SidecarName> names = PossibleSidecars(target.filename().native());
  const auto takeout = std::ranges::find(names, SidecarName::Kind::kTakeout, &SidecarName::kind);
  for (const auto& [name, kind] : PossibleSidecars(original.filename().native())) {
    const fs::path sidecar = original.parent_path() / name;
    if (!IsReadable(sidecar) || !fs::is_regular_file(sidecar)) continue;
    const fs::path stem = sidecar.stem() == original.filename() ? target.filename() : target.stem();
    const std::string renamed = target.filename() == original.filename() ? name
                                : kind == SidecarName::Kind::kXmp        ? stem.native() + ".xmp"
                                                                         : takeout->name;
    sidecars.emplace(target.parent_path() / renamed, sidecar);
  }
  return sidecars;
}

void ExportFile(const fs::path& original, const fs::path& target, ExportAs kind) {
  try {
    kind == ExportAs::kLinks ? fs::create_symlink(original, target)
                             : CopyToNewFile(original, target);
  } catch (const std::system_error& error) {
    throw Error(fmt::format("Cannot export {} to {}: {}.", original.string(), target.string(),
                            error.code().message()));
  }
}

// False if the name is taken, or if another picture's sidecar would describe this one. A RAW file
// and its JPEG go on sharing theirs.
bool TryToExport(const fs::path& original, const fs::path& target, ExportAs kind,
                 Exported& exported) {
  if (IsTaken(target)) return false;
  const Exported sidecars = SidecarsFor(original, target);
  for (const SidecarName& possible : PossibleSidecars(target.filename().native())) {
    const fs::path path = target.parent_path() / possible.name;
    if (possible.kind != SidecarName::Kind::kXmp && !sidecars.contains(path)) continue;
    const bool shared = sidecars.contains(path) && exported[path] == sidecars.at(path);
    if (!shared && IsTaken(path)) return false;
  }
  ExportFile(original, target, kind);
  for (const auto& [path, sidecar] : sidecars) {
    if (!IsTaken(path)) ExportFile(sidecar, path, kind);
    exported[path] = sidecar;
  }
  return true;
}

}  // namespace

fs::path NumberedName(const fs::path& original, int number) {
  if (number == 1) return original.filename();
  const std::string ending = fmt::format(" ({}){}", number, original.extension().string());
  constexpr std::size_t kLongest = NAME_MAX - 4;  // Leaves room for a sidecar's ".xmp".
  std::string stem = original.stem();
  std::size_t length = std::min(stem.size(), kLongest - std::min(ending.size(), kLongest));
  while (length > 0 && (stem[length] & 0xC0) == 0x80) --length;  // Not inside a UTF-8 character.
  return stem.erase(length) + ending;
}

void ExportCsv(const Collection& collection, std::span<const ExportRow> rows, const fs::path& file,
               const Job& job) {
  std::string text = "path,score,width,height,taken\n";
  std::vector<PictureId> ids(rows.size());
  std::ranges::transform(rows, ids.begin(), &ExportRow::picture);
  const std::vector<std::optional<Picture>> pictures = LoadPictures(collection, ids);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    job.Report(Stage::kExporting, i, rows.size());
    const std::optional<Picture>& picture = pictures[i];
    if (!picture) continue;
    text += fmt::format("{},{},{},{},{:%Y-%m-%d %H:%M:%S}\n", CsvPath(picture->path),
                        rows[i].score ? fmt::format("{:.4f}", *rows[i].score) : "", picture->width,
                        picture->height, fmt::gmtime(picture->taken.time_since_epoch().count()));
  }
  WriteNewFile(file, text, 0666);
}

ExportSummary ExportFiles(const Collection& collection, std::span<const PictureId> pictures,
                          const fs::path& folder, ExportAs kind, const Job& job) {
  if (std::error_code error; fs::create_directories(folder, error), error) {
    throw Error(fmt::format("Cannot create {}: {}.", folder.string(), error.message()));
  }
  ExportSummary summary;
  std::map<fs::path, int> last_numbers;
  Exported sidecars;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    job.Report(Stage::kExporting, i, pictures.size());
    const std::optional<Picture> picture = LoadPicture(collection, pictures[i]);
    if (!picture) continue;
    const fs::path& original = picture->path;
    if (!IsReadable(original)) {
      summary.skipped.push_back({original, "The original is offline or cannot be read."});
      continue;
    }
    int& number = last_numbers[original.filename()];
    while (!TryToExport(original, folder / NumberedName(original, ++number), kind, sidecars)) {
    }
    ++summary.written;
  }
  return summary;
}

}  // namespace akin
