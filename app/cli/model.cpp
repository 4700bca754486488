#include "core/learned/model.h"

#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "core/base/types.h"

namespace akin::cli {
namespace {

std::string Terms() {
  return fmt::format("{} by {}: {} MB from {}/{}, licence {}", kModel.title, kModel.publisher,
                     kModel.bytes / 1'000'000, kModel.source, kModel.name, kModel.licence);
}

void PrintStatus(const Context& context) {
  const bool installed = ModelInstalled();
  if (context.json) {
    PrintJson({{"installed", installed},
               {"name", kModel.name},
               {"source", kModel.source},
               {"licence", kModel.licence},
               {"bytes", kModel.bytes},
               {"sha256", kModel.sha256},
               {"path", ModelFile().string()}});
  } else if (installed) {
    fmt::print("{} is installed as {}; `akin-cli index` uses it.\n", kModel.name,
               ModelFile().string());
  } else {
    fmt::print("No image model is installed. `akin-cli model install` fetches\n{}.\n", Terms());
  }
}

void Install(const std::string& origin, const Context& context) {
  if (origin == kModel.name && !std::filesystem::exists(origin)) {
    fmt::print(stderr, "Installing {}.\n", Terms());
    InstallModel(context.job);
  } else if (std::filesystem::exists(origin)) {
    InstallModelFrom(origin);
  } else {
    throw Error(fmt::format("{} is no folder, and the only model that Akin runs is {}.", origin,
                            kModel.name));
  }
  PrintStatus(context);
}

void SetUpModel(CLI::App& command, const Context& context) {
  command.require_subcommand(1);

  auto origin = std::make_shared<std::string>(kModel.name);
  CLI::App& install = *command.add_subcommand("install", "Fetch " + Terms());
  install.add_option("NAME_OR_FOLDER", *origin,
                     "The model's name, or a folder that holds its model.safetensors");
  install.callback([origin, &context] { Install(*origin, context); });

  command.add_subcommand("status", "Say whether the model is installed, and check it")
      ->callback([&context] {
        if (ModelInstalled()) CheckModel();
        PrintStatus(context);
      });

  command.add_subcommand("remove", "Delete the model")->callback([&context] {
    RemoveModel();
    PrintStatus(context);
  });
}

const Command kModelCommand("model", "Install, check or remove the image model", SetUpModel);

}  // namespace
}  // namespace akin::cli
