#include "core/pipeline/export.h"

#include <csv.h>
#include <fmt/chrono.h>

#include <climits>
#include <map>

#include "core/base/json_paths.h"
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

fs::path NumberedName(const fs::path& original, int number) {
  if (number == 1) return original.filename();
  const std::string ending = fmt::format(" ({}){}", number, original.extension().string());
  std::string stem = original.stem();
  std::size_t length =
      std::min(stem.size(), NAME_MAX - std::min<std::size_t>(ending.size(), NAME_MAX));
  while (length > 0 && (stem[length] & 0xC0) == 0x80) --length;  // Not inside a UTF-8 character.
  return stem.erase(length) + ending;
}

// False if the name is taken.
bool TryToExport(const fs::path& original, const fs::path& target, ExportAs kind) {
  if (fs::exists(fs::symlink_status(target))) return false;
  std::error_code error;
  if (kind == ExportAs::kLinks) {
    fs::create_symlink(original, target, error);
  } else if (std::error_code ignored; fs::copy_file(original, target, error)) {
    fs::last_write_time(target, fs::last_write_time(original, ignored), ignored);
  }
  if (!error || error == std::errc::file_exists) return !error;
  std::error_code ignored;
  fs::remove(target, ignored);
  throw Error(fmt::format("Cannot export {} to {}: {}.", original.string(), target.string(),
                          error.message()));
}

}  // namespace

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
    while (!TryToExport(original, folder / NumberedName(original, ++number), kind)) {
    }
    ++summary.written;
  }
  return summary;
}

}  // namespace akin
