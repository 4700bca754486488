#include "core/store/folders.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/base/json_paths.h"

namespace akin::cli {
namespace {

void PrintFolders(const Collection& collection, const Context& context) {
  const std::vector<Folder> folders = ListFolders(collection);
  const std::vector<std::filesystem::path> excluded = ListExclusions(collection);
  if (context.json) {
    auto list = nlohmann::ordered_json::array();
    for (const auto& [path, offline, pictures] : folders) {
      list.push_back({{"path", PathToJson(path)}, {"pictures", pictures}, {"offline", offline}});
    }
    return PrintJson({{"folders", list}, {"excluded", PathsToJson(excluded)}});
  }
  for (const auto& [path, offline, pictures] : folders) {
    fmt::print("{}\t{}{}\n", Printable(path.native()), Counted(pictures, "picture", "pictures"),
               offline ? "\toffline" : "");
  }
  for (const std::filesystem::path& path : excluded) {
    fmt::print("{}\texcluded\n", Printable(path.native()));
  }
}

void SayPicturesLeft(std::size_t count) {
  fmt::print(stderr, "{} left the collection. No file was touched.\n",
             Counted(count, "picture", "pictures"));
}

void SayIndexNext() { fmt::print(stderr, "`akin-cli index` will read it.\n"); }

void SetUpFolders(CLI::App& command, const Context& context) {
  using enum Collection::Open;
  auto folder = std::make_shared<std::string>();
  auto destination = std::make_shared<std::string>();
  const auto add_action = [&](const char* name, const char* summary, Collection::Open open,
                              const std::function<void(Collection&)>& act) {
    CLI::App* action = command.add_subcommand(name, summary);
    action->add_option("FOLDER", *folder, "The folder")->required();
    action->callback([&context, folder, open, act] {
      if (open == kOrCreate && !std::filesystem::exists(context.collection)) ResolveFolder(*folder);
      Collection collection(context.collection, open);
      act(collection);
    });
    return action;
  };
  command.require_subcommand(0, 1);
  command.add_subcommand("list", "List the folders; the default");
  add_action("add", "Add a folder without reading it yet", kOrCreate, [=](Collection& collection) {
    AddFolder(collection, *folder);
    SayIndexNext();
  });
  add_action("remove", "Forget a folder and its pictures; marks are kept", kExisting,
             [=](Collection& collection) { SayPicturesLeft(RemoveFolder(collection, *folder)); });
  add_action("relocate", "Say where a folder lies now", kExisting,
             [=](Collection& collection) { RelocateFolder(collection, *folder, *destination); })
      ->add_option("NEW_PLACE", *destination, "Where it lies now")
      ->required();
  add_action("exclude", "Pass over a subfolder, and forget its pictures", kExisting,
             [=](Collection& collection) { SayPicturesLeft(ExcludeFolder(collection, *folder)); });
  add_action("include", "Stop passing over a subfolder", kExisting, [=](Collection& collection) {
    IncludeFolder(collection, *folder);
    SayIndexNext();
  });
  command.callback([&context] { PrintFolders(Collection(context.collection), context); });
}

const Command kFoldersCommand("folders", "List, add, remove, relocate or exclude folders",
                              SetUpFolders);

}  // namespace
}  // namespace akin::cli
