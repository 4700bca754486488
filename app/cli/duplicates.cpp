#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/chosen_pictures.h"
#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/base/json_paths.h"
#include "core/pipeline/duplicates/check.h"
#include "core/search/duplicates/groups.h"
#include "core/store/index_lock.h"

namespace akin::cli {
namespace {

std::int64_t BytesToGain(const Duplicates& duplicates) {
  std::int64_t bytes = 0;
  for (const DuplicateGroup& group : duplicates.groups) bytes += group.bytes_to_gain;
  return bytes;
}

nlohmann::ordered_json DuplicatesToJson(const Duplicates& duplicates) {
  auto groups = nlohmann::ordered_json::array();
  for (const DuplicateGroup& group : duplicates.groups) {
    auto paths = nlohmann::ordered_json::array();
    auto differences = nlohmann::ordered_json::array();
    for (const Duplicate& duplicate : group.pictures) {
      paths.push_back(PathToJson(duplicate.picture.path));
      differences.push_back(NamesOf(duplicate.differences));
    }
    groups.push_back({{"kind", NameOf(group.kind)},
                      {"paths", paths},
                      {"keep", paths[0]},
                      {"reason", group.reason},
                      {"differences", differences},
                      {"bytes", group.bytes_to_gain}});
  }
  auto folders = nlohmann::ordered_json::array();
  for (const RepeatedFolder& folder : duplicates.folders) {
    folders.push_back({{"path", PathToJson(folder.folder)},
                       {"repeats", PathToJson(folder.repeats)},
                       {"pictures", folder.pictures},
                       {"bytes", folder.bytes}});
  }
  return {{"groups", groups},
          {"folders", folders},
          {"bytes", BytesToGain(duplicates)},
          {"unchecked", duplicates.unchecked}};
}

void PrintDuplicates(const Duplicates& duplicates) {
  for (const DuplicateGroup& group : duplicates.groups) {
    fmt::print("{}: keep the first. {}\n", NameOf(group.kind), group.reason);
    for (const Duplicate& duplicate : group.pictures) {
      const Picture& picture = duplicate.picture;
      fmt::print("  {}\t{}x{}\t{}\n", Printable(picture.path.native()), picture.width,
                 picture.height, fmt::join(NamesOf(duplicate.differences), ", "));
    }
  }
  for (const RepeatedFolder& folder : duplicates.folders) {
    fmt::print("All {} pictures in {} are also in {}\n", folder.pictures,
               Printable(folder.folder.native()), Printable(folder.repeats.native()));
  }
  fmt::print("{}; the extras take {:.1f} MB.\n",
             Counted(duplicates.groups.size(), "group", "groups"),
             static_cast<double>(BytesToGain(duplicates)) / 1e6);
}

void RunDuplicates(const Context& context, const Filter& filter) {
  Collection collection(context.collection);
  try {
    const IndexLock lock(collection);
    CheckForDuplicates(collection, {}, context.job);
  } catch (const CollectionBusy&) {
    fmt::print(stderr, "The collection is being updated, so more duplicates may follow.\n");
  }
  const Duplicates duplicates = FindDuplicates(collection, filter);
  if (context.json) return PrintJson(DuplicatesToJson(duplicates));
  PrintDuplicates(duplicates);
  if (duplicates.unchecked > 0) {
    fmt::print(stderr, "{} not be compared yet. Connect their drives and run akin-cli index.\n",
               Counted(duplicates.unchecked, "picture could", "pictures could"));
  }
}

void SetUpDuplicates(CLI::App& command, const Context& context) {
  const auto filter = std::make_shared<Filter>();
  command.add_option("--folder", filter->folder, "Only pictures in and below this folder");
  AddWhereOption(command, filter->where);
  command.callback([&context, filter] { RunDuplicates(context, *filter); });
}

const Command kDuplicatesCommand("duplicates", "List identical files, copies, edits and bursts",
                                 SetUpDuplicates);

}  // namespace
}  // namespace akin::cli
