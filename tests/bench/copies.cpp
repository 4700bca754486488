// Finding originals and duplicates, among the photos and a thousand pictures that look much alike.

#include <fmt/core.h>

#include <chrono>
#include <map>

#include "core/image/thumbnail.h"
#include "core/search/duplicates/copy_search.h"
#include "core/search/duplicates/groups.h"
#include "core/search/searcher.h"
#include "tests/bench/groups.h"
#include "tests/bench/measure.h"
#include "tests/support/edits.h"
#include "tests/support/graphics.h"
#include "tests/support/pictures.h"

namespace akin::bench {
namespace {

namespace fs = std::filesystem;

// The verifier was tuned on every eighth photo, and on the graphics of seed 1.
constexpr std::size_t kTuningStride = 8;
constexpr int kGraphicsSeed = 2;
constexpr int kGraphicsEach = 125;

struct PlantedEdit {
  const test::Edit* edit;
  fs::path original;
  fs::path name;  // Within the folder of edits.
};

// One edit of each photo, the kinds in turn.
std::vector<PlantedEdit> PlantedEdits(const Workshop& workshop) {
  std::vector<PlantedEdit> planted;
  for (std::size_t i = 0; i < workshop.PhotoFiles().size(); ++i) {
    if (i % kTuningStride == 0) continue;
    const test::Edit& edit = test::Edits()[planted.size() % test::Edits().size()];
    planted.push_back({&edit, workshop.PhotoFiles()[i], fmt::format("{}/{}.jpg", edit.name, i)});
  }
  return planted;
}

void WriteEdits(const std::vector<PlantedEdit>& planted, const fs::path& folder) {
  Decoder decoder;
  int seed = 0;
  for (const auto& [edit, original, name] : planted) {
    const cv::Mat3b photo = decoder.Decode(original, kVerifyingSide).pixels;
    test::WriteFile(folder / name, test::EncodeJpeg(test::Edited(photo, edit->name, ++seed),
                                                    {.quality = 70, .subsampled = true}));
  }
}

void WriteGraphics(const fs::path& folder) {
  for (const test::GraphicFamily& family : test::GraphicFamilies()) {
    for (int i = 0; i < kGraphicsEach; ++i) {
      test::WriteJpeg(folder / fmt::format("{}/{}.jpg", family.name, i),
                      family.draw(i, kGraphicsSeed));
    }
  }
}

struct EditTally {
  int planted = 0;
  int first = 0;
  int badged = 0;
  int grouped = 0;

  std::string Percent(int count) const { return fmt::format("{:.1f}%", 100.0 * count / planted); }
};
using EditTallies = std::map<std::string_view, EditTally>;

void SearchForOriginals(const fs::path& file, const fs::path& edits,
                        const std::vector<PlantedEdit>& planted, EditTallies& tallies) {
  const Collection collection(file);
  const Searcher searcher(file);
  const CopySearch alone(collection);
  Decoder decoder;
  std::vector<double> milliseconds;
  for (const auto& [edit, original, name] : planted) {
    const SearchRequest request{
        .query = {{.thumbnail = decoder.Thumbnail(edits / name), .origin = edits / name}},
        .top = 1};
    const Hit hit = searcher.Search(request).hits.at(0);
    const bool right = hit.picture == FindPicture(collection, original);
    ++tallies[edit->name].planted;
    tallies[edit->name].first += right ? 1 : 0;
    tallies[edit->name].badged += right && hit.copy_of ? 1 : 0;
    if (milliseconds.size() < 280) {
      milliseconds.push_back(
          MedianMilliseconds(1, [&](std::size_t) { alone.CopiesOfQuery(request); }));
    }
  }
  std::ranges::sort(milliseconds);
  Report("Verifying an outside example: median, and 99th percentile",
         fmt::format("{:.0f} ms, {:.0f} ms", milliseconds[milliseconds.size() / 2],
                     milliseconds[milliseconds.size() * 99 / 100]));
}

void GroupDuplicates(const fs::path& file, const fs::path& edits,
                     const std::vector<PlantedEdit>& planted, EditTallies& tallies) {
  std::map<fs::path, const PlantedEdit*> by_path;
  for (const PlantedEdit& entry : planted) by_path[edits / entry.name] = &entry;
  const auto source = [&](const fs::path& path) {
    return by_path.contains(path) ? by_path[path]->original : path;
  };
  int unplanted = 0;
  int originals_kept = 0;
  for (const DuplicateGroup& group : FindDuplicates(Collection(file)).groups) {
    const fs::path& keeper = group.pictures[0].picture.path;
    for (const Duplicate& extra : std::span(group.pictures).subspan(1)) {
      const fs::path& path = extra.picture.path;
      if (source(path) == source(keeper)) {
        ++tallies[by_path[by_path.contains(path) ? path : keeper]->edit->name].grouped;
        originals_kept += by_path.contains(path) ? 1 : 0;
        if (!by_path.contains(path)) fmt::print(stderr, "kept: {}\n", keeper.string());
      } else {
        ++unplanted;
        fmt::print(stderr, "{}: {} {}\n", NameOf(group.kind), keeper.string(), path.string());
      }
    }
  }
  Report("Pairs that were not planted, listed on stderr", std::to_string(unplanted));
  Report("Planted pairs whose keeper is the original; other keepers on stderr",
         std::to_string(originals_kept));
}

}  // namespace

void MeasureCopies(Workshop& workshop) {
  const std::vector<PlantedEdit> planted = PlantedEdits(workshop);
  const fs::path edits =
      workshop.Folder("edits", [&](const fs::path& folder) { WriteEdits(planted, folder); });
  const fs::path graphics = workshop.Folder("graphics", WriteGraphics);
  const fs::path collection = workshop.Vacant("copies.akin");
  EditTallies tallies;
  Run(Cli(collection, {"index", workshop.Photos(), graphics}));
  SearchForOriginals(collection, edits, planted, tallies);
  Run(Cli(collection, {"index", edits}));
  GroupDuplicates(collection, edits, planted, tallies);
  for (const test::Edit& edit : test::Edits()) {
    const EditTally& t = tallies[edit.name];
    Report(
        fmt::format("{} ({}): original first, with the badge, grouped", edit.name, t.planted),
        fmt::format("{}, {}, {}", t.Percent(t.first), t.Percent(t.badged), t.Percent(t.grouped)));
  }
}

}  // namespace akin::bench
