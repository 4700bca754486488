#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/progress_line.h"
#include "app/cli/report.h"
#include "core/base/parallel.h"
#include "core/platform/process.h"
#include "core/platform/user_folders.h"
#include "core/store/automatic_backups.h"
#include "core/store/repair/check.h"

namespace akin::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

struct CommandEntry {
  const char* summary;
  CommandSetup setup;
};

std::map<std::string, CommandEntry>& Commands() {
  static std::map<std::string, CommandEntry> commands;
  return commands;
}

int Fail(const Context& context, const std::string& message, int status) {
  fmt::print(stderr, "akin-cli: {}\n", Printable(message));
  if (context.json) PrintJson({{"error", message}});
  return status;
}

std::string UsageMessage(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App* named = &app;
  while (!named->get_subcommands().empty()) named = named->get_subcommands().front();
  if (named->get_require_subcommand_min() == 0 || error.get_name() != "RequiredError") {
    return fmt::format("{} (see --help)", error.what());
  }
  std::vector<std::string> names;
  for (const CLI::App* command : named->get_subcommands({})) names.push_back(command->get_name());
  return fmt::format("Name one of these commands: {} (see --help)", fmt::join(names, ", "));
}

int Run(int argc, char** argv) {
  ProgressLine progress_line;
  Context context{
      .collection = DefaultCollectionFile(),
      .job = {StopOnInterrupt(), [&](const Progress& progress) { progress_line.Show(progress); }}};
  CLI::App app("Find pictures by example and feedback.", "akin-cli");
  app.set_version_flag("--version", "akin-cli " AKIN_VERSION);
  app.require_subcommand(1)->fallthrough();
  app.add_option_function<std::string>(
         "--collection", [&](const std::string& file) { context.collection = file; },
         "The collection to use, instead of " + context.collection.string())
      ->type_name("FILE");
  app.add_flag("--json", context.json, "Print one JSON document");
  app.add_option_function<int>("--threads", SetThreadCount, "Use this many threads, not all cores")
      ->check(CLI::Range(1, 1024));
  for (const auto& [name, entry] : Commands()) {
    CLI::App& command = *app.add_subcommand(name, entry.summary);
    command.footer("Every command also takes --collection FILE, --json and --threads N.");
    entry.setup(command, context);
  }
  try {
    app.parse(argc, argv);
    BackUpIfChanged(context.collection);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Error("The output could not be written. Is its disk full?");
    }
    return 0;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return Fail(context, UsageMessage(app, error), kWrongUsage);
  } catch (const std::filesystem::filesystem_error& error) {
    return Fail(context, fmt::format("{}: {}.", error.path1().string(), error.code().message()),
                kFailed);
  } catch (const std::exception& error) {
    return Fail(context, NoteAnyDamage(context.collection, error), kFailed);
  }
}

}  // namespace

Command::Command(const char* name, const char* summary, CommandSetup setup) noexcept {
  Commands()[name] = {summary, setup};
}

void PrintJson(const nlohmann::ordered_json& document) {
  fmt::print("{}\n", document.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::fflush(stdout);
}

}  // namespace akin::cli

int main(int argc, char** argv) {
  try {
    return akin::cli::Run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "akin-cli: %s\n", error.what());
    return akin::cli::kFailed;
  }
}
