#include "app/cli/progress_line.h"

#include <fmt/core.h>

#include <string_view>

#include "core/platform/process.h"

namespace akin::cli {
namespace {

std::string_view StageName(Stage stage) {
  switch (stage) {
    case Stage::kListing:
      return "Listing files";
    case Stage::kReading:
      return "Reading pictures";
    case Stage::kTraining:
      return "Training models";
    case Stage::kEncoding:
      return "Computing signatures";
    case Stage::kEmbedding:
      return "Running ";
    case Stage::kRecommending:
      return "Comparing features";
    case Stage::kComparing:
      return "Looking for duplicates";
    case Stage::kDownloading:
      return "Downloading bytes";
    case Stage::kExporting:
      return "Exporting";
    case Stage::kEvaluating:
      return "Evaluating";
  }
  return {};
}

}  // namespace

void ProgressLine::Show(const Progress& progress) {
  using namespace std::chrono_literals;
  static const bool terminal = ErrorOutputIsTerminal();
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - last_shown_ < (terminal ? 100ms : 1000ms)) return;
  last_shown_ = now;
  const std::string total = progress.total > 0 ? fmt::format(" of {}", progress.total) : "";
  // On a terminal the cursor returns to the start, so that whatever is printed next replaces it.
  fmt::print(stderr, "{}{}: {}{}{}", StageName(progress.stage), progress.models, progress.done,
             total, terminal ? "\x1b[K\r" : "\n");
}

}  // namespace akin::cli
