#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/repair.h"
#include "app/cli/report.h"
#include "app/paths_argument.h"
#include "core/pipeline/check.h"
#include "core/pipeline/update.h"
#include "core/store/damage.h"
#include "core/store/folders.h"

namespace akin::cli {
namespace {

void PrintIndexSummary(const IndexSummary& summary, std::size_t pictures, const Context& context) {
  PrintSkipped(summary.skipped);
  for (const std::filesystem::path& folder : summary.offline) {
    fmt::print(stderr,
               "Offline: {} is missing, or its drive is away. If that is for good, see `akin-cli "
               "folders --help`.\n",
               Printable(folder.native()));
  }
  for (const std::filesystem::path& folder : summary.excluded) {
    fmt::print(stderr, "Passed over: {} is excluded. `akin-cli folders include` ends that.\n",
               Printable(folder.native()));
  }
  if (context.json) {
    PrintJson({{"pictures", pictures},
               {"added", summary.added},
               {"changed", summary.changed},
               {"moved", summary.moved},
               {"removed", summary.removed},
               {"unchanged", summary.unchanged},
               {"skipped", SkippedToJson(summary.skipped)},
               {"offline", PathsToJson(summary.offline)}});
  } else {
    fmt::print("{} in the collection: {} added, {} changed, {} moved, {} removed, {} skipped.\n",
               Counted(pictures, "picture", "pictures"), summary.added, summary.changed,
               summary.moved, summary.removed, summary.skipped.size());
  }
}

void RunIndex(const IndexOptions& options, const Context& context) {
  // A mistyped folder must not leave an empty collection behind.
  if (!std::filesystem::exists(context.collection)) {
    for (const std::filesystem::path& folder : options.folders) ResolveFolder(folder);
  }
  Collection collection(context.collection, options.folders.empty() ? Collection::Open::kExisting
                                                                    : Collection::Open::kOrCreate);
  CheckCollection(collection, context.job);
  const IndexSummary summary = UpdateCollection(collection, options, context.job);
  if (summary.cancelled) throw Error("Cancelled. What was done is kept, and `index` resumes.");
  PrintIndexSummary(summary, CountPictures(collection), context);
}

void SetUpIndex(CLI::App& command, const Context& context) {
  auto options = std::make_shared<IndexOptions>();
  TakePaths(command.add_option_function<std::vector<std::string>>(
      "FOLDER",
      [options](const auto& folders) { options->folders.assign(folders.begin(), folders.end()); },
      "Folders to add and update; without any, all known folders are updated"));
  command.add_flag("--retry-skipped", options->retry_skipped,
                   "Try skipped files again, although they have not changed");
  command.callback([options, &context] {
    try {
      RunIndex(*options, context);
    } catch (const CollectionDamaged&) {
      fmt::print(stderr, "The collection is damaged, and is being rebuilt.\n");
      RepairAndReport(context);
      RunIndex(*options, context);
    }
  });
}

const Command kIndexCommand("index", "Add folders, or bring the known ones up to date", SetUpIndex);

}  // namespace
}  // namespace akin::cli
