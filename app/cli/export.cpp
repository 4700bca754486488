#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/chosen_pictures.h"
#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/image/extensions.h"
#include "core/pipeline/keywords/share.h"

namespace akin::cli {
namespace {

struct ExportArguments {
  std::string target;
  ChosenPictures pictures;
  ShareOptions options;
};

void RunExport(const Context& context, ExportArguments arguments) {
  const Collection collection(context.collection);
  arguments.options.as_zip = HasExtension(arguments.target, {"zip"});
  const ExportSummary summary = ExportForOthers(collection, arguments.pictures.Find(collection),
                                                arguments.target, arguments.options, context.job);
  if (context.json) {
    return PrintJson({{"written", summary.written}, {"skipped", SkippedToJson(summary.skipped)}});
  }
  PrintSkipped(summary.skipped);
  fmt::print("Exported {}.\n", Counted(summary.written, "picture", "pictures"));
}

void SetUpExport(CLI::App& command, const Context& context) {
  const auto arguments = std::make_shared<ExportArguments>();
  ShareOptions& options = arguments->options;
  command.add_option("TARGET", arguments->target, "A folder, or a new file that ends in .zip")
      ->required();
  arguments->pictures.AddOptions(command);
  command.add_option("--size", options.longest_side, "Make JPEG files of at most this many pixels")
      ->check(CLI::Range(16, 65'500));
  command.add_flag("--keywords,!--no-keywords", options.with_keywords,
                   "Put keywords, stars and captions into the copies (the default)");
  command.add_flag("--gps", options.with_position, "Keep the GPS position in resized copies");
  command.callback([arguments, &context] { RunExport(context, *arguments); });
}

const Command kExportCommand("export", "Make copies for other people", SetUpExport);

}  // namespace
}  // namespace akin::cli
