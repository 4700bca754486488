#include "core/store/backup.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/store/damage.h"
#include "core/store/repair/repair.h"

namespace akin::cli {
namespace {

void PrintBackupSummary(std::string_view verb, const BackupSummary& summary,
                        const Context& context) {
  if (context.json)
    return PrintJson({{"folders", summary.folders}, {"searches", summary.searches}});
  fmt::print("{} {} and {}.\n", verb, Counted(summary.folders, "folder", "folders"),
             Counted(summary.searches, "search", "searches"));
}

BackupSummary ExportFromAnyState(const std::filesystem::path& collection, const std::string& file) {
  try {
    return ExportBackup(Collection(collection), file);
  } catch (const CollectionDamaged& damage) {
    fmt::print(stderr, "{} The backup holds what can be read.\n", damage.what());
    return ExportBackupOfDamaged(collection, file);
  }
}

void SetUpBackup(CLI::App& command, const Context& context) {
  command.require_subcommand(1);
  auto file = std::make_shared<std::string>();

  CLI::App& save = *command.add_subcommand("export", "Write folders, searches, marks and labels");
  save.add_option("FILE", *file, "A new JSON file")->required();
  save.callback([file, &context] {
    PrintBackupSummary("Exported", ExportFromAnyState(context.collection, *file), context);
  });

  CLI::App& load = *command.add_subcommand("import", "Add what a backup holds to the collection");
  load.add_option("FILE", *file, "A file that `backup export` wrote")->required();
  load.callback([file, &context] {
    // First, so that a mistyped name leaves no empty collection behind.
    const BackupFile backup(*file);
    Collection collection(context.collection, Collection::Open::kOrCreate);
    const BackupSummary summary = ImportBackup(collection, backup);
    PrintBackupSummary("Added", summary, context);
    if (summary.folders > 0) fmt::print(stderr, "`akin-cli index` will read the new folders.\n");
  });
}

const Command kBackupCommand("backup", "Export or import all that you made, as JSON", SetUpBackup);

}  // namespace
}  // namespace akin::cli
