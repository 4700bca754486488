#include "core/models/model.h"

#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "core/base/json_paths.h"
#include "core/base/types.h"

namespace akin::cli {
namespace {

const ModelInfo* FindModel(std::string_view name) {
  for (const ModelInfo* model : kModels) {
    if (name == model->key || name == model->name) return model;
  }
  return nullptr;
}

std::string KnownModels() {
  return fmt::format("The models that Akin runs are `{}` ({}) and `{}` ({}).", kSubjectModel.key,
                     kSubjectModel.name, kWordsModel.key, kWordsModel.name);
}

const ModelInfo& NamedModel(const std::string& name) {
  const ModelInfo* model = FindModel(name);
  if (model == nullptr) throw Error(fmt::format("There is no model {}. {}", name, KnownModels()));
  return *model;
}

std::string Terms(const ModelInfo& model) {
  return fmt::format("{} by {}: {} MB from {}/{}, licence {}", model.title, model.publisher,
                     model.bytes / 1'000'000, model.source, model.name, model.licence);
}

nlohmann::ordered_json ModelToJson(const ModelInfo& model) {
  return {{"installed", ModelInstalled(model)},
          {"model", model.key},
          {"name", model.name},
          {"source", model.source},
          {"licence", model.licence},
          {"bytes", model.bytes},
          {"sha256", model.parts.back().sha256},
          {"path", PathToJson(ModelFile(model))}};
}

void PrintModel(const ModelInfo& model, const Context& context) {
  if (context.json) {
    PrintJson(ModelToJson(model));
  } else if (ModelInstalled(model)) {
    fmt::print("The {} model, {}, is installed in {}; `akin-cli index` uses it.\n", model.key,
               model.name, ModelFile(model).parent_path().string());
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
  for (const ModelInfo* model : kModels) {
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
                       const char* help, std::string_view unless_given, auto run) {
    auto name = std::make_shared<std::string>(unless_given);
    CLI::App& action = *command.add_subcommand(verb, summary);
    action.add_option(argument, *name, help);
    action.callback([name, run, &context] { run(*name, context); });
  };
  add("install",
      fmt::format(
          "Fetch a model. `subject` finds the same thing ({}); `words` searches by words ({})",
          Terms(kSubjectModel), Terms(kWordsModel)),
      "NAME_OR_FOLDER", "`subject` (the default), `words`, or a folder that holds a model's files",
      kSubjectModel.key, RunModelInstall);
  add("status", "Say which models are installed, and check them", "NAME",
      "`subject` or `words`; both by default", "", RunModelStatus);
  add("remove", "Delete a model", "NAME", "`subject` (the default) or `words`", kSubjectModel.key,
      RunModelRemove);
}

const Command kModelCommand("model", "Install, check or remove the pretrained models", SetUpModel);

}  // namespace
}  // namespace akin::cli
