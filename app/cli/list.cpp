#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "app/cli/chosen_pictures.h"
#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/base/json_paths.h"
#include "core/store/keywords/keywords.h"

namespace akin::cli {
namespace {

std::string Dumped(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

nlohmann::ordered_json ListedPicture(const Collection& collection, const Picture& picture) {
  const auto text_or_null = [](const std::string& text) {
    return text.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(text);
  };
  const Metadata metadata = LoadMetadata(collection, picture.id);
  const std::tm taken = fmt::gmtime(picture.taken.time_since_epoch().count());
  nlohmann::ordered_json entry = {{"path", PathToJson(picture.path)},
                                  {"width", picture.width},
                                  {"height", picture.height},
                                  {"taken", fmt::format("{:%Y-%m-%dT%H:%M:%S}", taken)},
                                  {"offline", picture.offline},
                                  {"keywords", metadata.keywords},
                                  {"rating", metadata.rating.value_or(0)},
                                  {"caption", text_or_null(metadata.caption)},
                                  {"camera", text_or_null(metadata.camera)},
                                  {"lens", text_or_null(metadata.lens)},
                                  {"latitude", nullptr},
                                  {"longitude", nullptr}};
  if (metadata.position) {
    entry["latitude"] = metadata.position->latitude;
    entry["longitude"] = metadata.position->longitude;
  }
  return entry;
}

// Picture by picture: as one document, a million would take a gigabyte.
void PrintListAsJson(const Collection& collection, const std::vector<Picture>& pictures,
                     const std::vector<SkippedFile>& skipped) {
  fmt::print("{{\"images\":[");
  const char* separator = "";
  for (const Picture& picture : pictures) {
    fmt::print("{}{}", std::exchange(separator, ","), Dumped(ListedPicture(collection, picture)));
  }
  fmt::print("],\"skipped\":{}}}\n", Dumped(SkippedToJson(skipped)));
}

std::vector<Picture> PicturesToList(const Collection& collection, const std::string& where) {
  if (where.empty()) return LoadPictures(collection);
  std::vector<Picture> pictures;
  for (auto& picture : LoadPictures(collection, PicturesPassing(collection, {.where = where}))) {
    pictures.push_back(std::move(picture).value());
  }
  std::ranges::sort(pictures, {}, [](const Picture& p) -> auto& { return p.path.native(); });
  return pictures;
}

void RunList(const Context& context, const std::string& where) {
  const Collection collection(context.collection);
  const ReadTransaction snapshot(collection);
  const std::vector<Picture> pictures = PicturesToList(collection, where);
  const std::vector<SkippedFile> skipped =
      where.empty() ? ListSkipped(collection) : std::vector<SkippedFile>();
  if (context.json) return PrintListAsJson(collection, pictures, skipped);
  for (const Picture& picture : pictures) {
    fmt::print("{}\t{}x{}{}\n", Printable(picture.path.native()), picture.width, picture.height,
               picture.offline ? "\toffline" : "");
  }
  for (const auto& [path, reason] : skipped) {
    fmt::print("{}\tskipped\t{}\n", Printable(path.native()), Printable(reason));
  }
}

void SetUpList(CLI::App& command, const Context& context) {
  const auto where = std::make_shared<std::string>();
  AddWhereOption(command, *where);
  command.callback([&context, where] { RunList(context, *where); });
}

const Command kListCommand("list", "List the pictures, and the files that were skipped", SetUpList);

}  // namespace
}  // namespace akin::cli
