#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/store/catalogue.h"

// No export overwrites a file.
namespace akin {

struct ExportRow {
  PictureId picture = 0;
  std::optional<float> score;
};

// Columns: path, score, width, height, taken. Throws Error if the file exists.
void ExportCsv(const Collection& collection, std::span<const ExportRow> rows,
               const std::filesystem::path& file, const Job& job = {});

// The file's name for 1, then "name (2).jpg" and so on.
std::filesystem::path NumberedName(const std::filesystem::path& original, int number);

enum class ExportAs { kCopies, kLinks };

struct ExportSummary {
  std::size_t written = 0;
  std::vector<SkippedFile> skipped;  // Originals that are offline or unreadable.
};

// Creates the folder if need be. A name that is taken becomes "name (2).jpg". Sidecars go along.
ExportSummary ExportFiles(const Collection& collection, std::span<const PictureId> pictures,
                          const std::filesystem::path& folder, ExportAs kind, const Job& job = {});

}  // namespace akin
