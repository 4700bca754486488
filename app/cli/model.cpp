#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "core/base/json_paths.h"
#include "core/base/types.h"
#include "core/models/installation.h"

namespace akin::cli {
namespace {

std::string ListModels(const std::function<std::string(const ModelInfo&)>& describe) {
  std::vector<std::string> entries;
  for (const ModelInfo* model : Models()) entries.push_back(describe(*model));
  return fmt::format("{}", fmt::join(entries, "; "));
}

std::string KnownModels() {
  return fmt::format("The models that Akin runs: {}.", ListModels([](const ModelInfo& model) {
                       return fmt::format("`{}` ({})", model.key, model.name);
                     }));
}

const ModelInfo& NamedModel(const std::string& name) {
  const ModelInfo* model = FindModel(name);
  if (model == nullptr) throw Error(fmt::format("There is no model {}. {}", name, KnownModels()));
  return *model;
}

std::string Terms(const ModelInfo& model) {
  return fmt::format("{} by {}: {} MB from {}/{}, licence {}", model.title, model.publisher,
                     model.DownloadSize() / 1'000'000, model.source, model.name, model.licence);
}

nlohmann::ordered_json ModelToJson(const ModelInfo& model) {
  return {{"installed", ModelInstalled(model)},
          {"model", model.key},
          {"name", model.name},
          {"source", model.source},
          {"licence", model.licence},
          {"bytes", model.DownloadSize()},
          {"sha256", model.parts.back().sha256},
          {"path", PathToJson(ModelFile(model))}};
}

void PrintModel(const ModelInfo& model, const Context& context) {
  if (context.json) {
    PrintJson(ModelToJson(model));
  } else if (ModelInstalled(model)) {
    fmt::print("The {} model, {}, is installed in {}; `akin-cli index` uses it.\n", model.key,
               model.name, ModelFile(model).parent_path().string());
  } else if (HasReplacedModel(model)) {
    fmt::print(
        "The {0} model has a successor. `akin-cli model install {0}` replaces it with {1}.\n",
        model.key, Terms(model));
  } else {
    fmt::print("The {0} model is not installed. `akin-cli model install {0}` fetches {1}.\n",
               model.key, Terms(model));
  }
}

void RunModelInstall(const std::string& origin, const Context& context) {
  if (const ModelInfo* model = FindModel(origin)) {
    fmt::print(stderr, "Installing {}.\n", Terms(*model));
    InstallModel(*model, context.job);
    PrintModel(*model, context);
  } else if (std::filesystem::exists(origin)) {
    PrintModel(InstallModelFrom(origin), context);
  } else {
    throw Error(fmt::format("{} is no folder. {}", origin, KnownModels()));
  }
}

void RunModelStatus(const std::string& name, const Context& context) {
  const ModelInfo* only = name.empty() ? nullptr : &NamedModel(name);
  nlohmann::ordered_json all;
  for (const ModelInfo* model : Models()) {
    if (only != nullptr && model != only) continue;
    if (ModelInstalled(*model)) CheckModel(*model);
    if (only == nullptr && context.json) {
      all["models"].push_back(ModelToJson(*model));
    } else {
      PrintModel(*model, context);
    }
  }
  if (!all.empty()) PrintJson(all);
}

void RunModelRemove(const std::string& name, const Context& context) {
  RemoveModel(NamedModel(name));
  PrintModel(NamedModel(name), context);
}

void SetUpModel(CLI::App& command, const Context& context) {
  command.require_subcommand(1);
  const auto add = [&](const char* verb, const std::string& summary, const char* argument,
                       const std::string& help, std::string_view unless_given, auto run) {
    auto name = std::make_shared<std::string>(unless_given);
    CLI::App& action = *command.add_subcommand(verb, summary);
    action.add_option(argument, *name, help);
    action.callback([name, run, &context] { run(*name, context); });
  };
  const std::string offers = ListModels([](const ModelInfo& model) {
    return fmt::format("`{}` {} ({})", model.key, model.purpose, Terms(model));
  });
  const std::string_view usual = DefaultModel().key;
  add("install", "Fetch a model: " + offers, "NAME_OR_FOLDER",
      fmt::format("A model, `{}` by default, or a folder that holds its files", usual), usual,
      RunModelInstall);
  add("status", "Say which models are installed, and check them", "NAME", "A model; all by default",
      "", RunModelStatus);
  add("remove", "Delete a model", "NAME", fmt::format("A model, `{}` by default", usual), usual,
      RunModelRemove);
}

const Command kModelCommand("model", "Install, check or remove the pretrained models", SetUpModel);

}  // namespace
}  // namespace akin::cli
