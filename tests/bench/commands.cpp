// The everyday commands, from launch to answer, on a small collection beside a large one.

#include <fmt/format.h>

#include "core/store/catalogue.h"
#include "tests/bench/groups.h"
#include "tests/bench/measure.h"

namespace akin::bench {
namespace {

namespace fs = std::filesystem;
using Timed = std::vector<std::pair<std::string, Usage>>;

// They change a copy of the collection, and no picture.
Timed TimeCommands(Workshop& workshop, const fs::path& source) {
  const fs::path file = workshop.CopyOf(source);
  const Collection collection(file);
  const std::vector<PictureId> ids = PicturesPassing(collection, {});
  const fs::path picture = LoadPicture(collection, ids.front()).value().path;
  const fs::path other = LoadPicture(collection, ids.back()).value().path;
  const fs::path outside = workshop.Newcomers() / "0.jpg";
  Run(Cli(file, {"index"}));
  Timed rows;
  const auto time = [&](const std::string& work, const std::vector<std::string>& arguments) {
    rows.emplace_back(work, Run(Cli(file, arguments)));
  };
  time("Update, with nothing changed", {"index"});
  time("Search for an outside picture and its copies", {"search", outside});
  time("Search for a part", {"search", picture, "--region", "20,20,60,60"});
  time("Search with a box on a mark, folded, explained and saved",
       {"search", picture, "--relevant", other.string() + "#xywh=20,20,60,60", "--fold",
        "--explain", "--save", "marks"});
  time("Ask for questions", {"search", "--saved", "marks", "--ask"});
  time("Give all a keyword", {"keyword", "add", "Places|Coast", "--where", "-keyword:none"});
  time("Rate one", {"keyword", "rate", "4", other});
  time("Search within a filter", {"search", picture, "--where", "keyword:coast rating:<4"});
  time("List what passes a filter", {"list", "--where", "rating:4"});
  time("List all as JSON", {"list", "--json"});
  time("Teach a keyword", {"keyword", "teach", "heron", "--saved", "marks"});
  time("List the keywords", {"keyword", "list"});
  time("Export one, resized",
       {"export", workshop.Vacant("export.zip"), "--where", "rating:4", "--size", "100"});
  time("Back up", {"backup", "export", workshop.Vacant("backup.json")});
  time("Import that backup", {"backup", "import", workshop / "backup.json"});
  time("Add 100 pictures", {"index", workshop.Newcomers()});
  time("Exclude a hundredth", {"folders", "exclude", picture.parent_path()});
  return rows;
}

}  // namespace

void MeasureCommands(Workshop& workshop) {
  const Timed small = TimeCommands(workshop, workshop.Thousand());
  const Timed large = TimeCommands(workshop, workshop.Large());
  const auto text = [](const Usage& usage) {
    return fmt::format("{:.2f} s; {:.0f} MB", usage.seconds, usage.peak_megabytes);
  };
  for (std::size_t i = 0; i < small.size(); ++i) {
    Report(small[i].first, text(large[i].second), "On 1,000: " + text(small[i].second));
  }
  workshop.Vacant("copy.akin");
}

}  // namespace akin::bench
