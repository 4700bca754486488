#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/base/json_paths.h"

namespace akin::cli {
namespace {

std::string Dumped(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Picture by picture: as one document, a million would take a gigabyte.
void PrintListAsJson(const std::vector<Picture>& pictures,
                     const std::vector<SkippedFile>& skipped) {
  fmt::print("{{\"images\":[");
  const char* separator = "";
  for (const Picture& picture : pictures) {
    const std::tm taken = fmt::gmtime(picture.taken.time_since_epoch().count());
    fmt::print("{}{}", std::exchange(separator, ","),
               Dumped({{"path", PathToJson(picture.path)},
                       {"width", picture.width},
                       {"height", picture.height},
                       {"taken", fmt::format("{:%Y-%m-%dT%H:%M:%S}", taken)},
                       {"offline", picture.offline}}));
  }
  fmt::print("],\"skipped\":{}}}\n", Dumped(SkippedToJson(skipped)));
}

void RunList(const Context& context) {
  const Collection collection(context.collection);
  const ReadTransaction snapshot(collection);
  const std::vector<Picture> pictures = LoadPictures(collection);
  const std::vector<SkippedFile> skipped = ListSkipped(collection);
  if (context.json) return PrintListAsJson(pictures, skipped);
  for (const Picture& picture : pictures) {
    fmt::print("{}\t{}x{}{}\n", Printable(picture.path.native()), picture.width, picture.height,
               picture.offline ? "\toffline" : "");
  }
  for (const auto& [path, reason] : skipped) {
    fmt::print("{}\tskipped\t{}\n", Printable(path.native()), Printable(reason));
  }
}

void SetUpList(CLI::App& command, const Context& context) {
  command.callback([&context] { RunList(context); });
}

const Command kListCommand("list", "List the pictures, and the files that were skipped", SetUpList);

}  // namespace
}  // namespace akin::cli
