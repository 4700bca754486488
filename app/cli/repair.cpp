#include "app/cli/repair.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/report.h"
#include "core/base/json_paths.h"
#include "core/pipeline/update.h"
#include "core/store/saved_searches.h"

namespace akin::cli {
namespace {

void RunRepair(const Context& context) {
  const RepairSummary repair = RepairAndReport(context);
  Collection collection(context.collection);
  const IndexSummary update = UpdateCollection(collection, {}, context.job);
  if (update.cancelled) throw Error("Cancelled. The file is repaired, and `index` does the rest.");
  const std::size_t pictures = CountPictures(collection);
  const std::size_t searches = ListNamedSearches(collection).size();
  if (!context.json) {
    return fmt::print("Rebuilt the collection, with {} and {}.\n",
                      Counted(pictures, "picture", "pictures"),
                      Counted(searches, "search", "searches"));
  }
  const auto path_or_null = [](const std::filesystem::path& path) {
    return path.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(PathToJson(path));
  };
  PrintJson({{"pictures", pictures},
             {"searches", searches},
             {"backup", path_or_null(repair.backup)},
             {"damaged_copy", path_or_null(repair.damaged_copy)}});
}

void SetUpRepair(CLI::App& command, const Context& context) {
  command.callback([&context] { RunRepair(context); });
}

const Command kRepairCommand("repair", "Rebuild a damaged collection, keeping what you made",
                             SetUpRepair);

}  // namespace

RepairSummary RepairAndReport(const Context& context) {
  RepairSummary summary = RepairCollection(context.collection, context.job);
  if (!summary.damaged_copy.empty()) fmt::print(stderr, "{}\n", Printable(summary.Losses()));
  return summary;
}

}  // namespace akin::cli
