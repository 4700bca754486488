#include <fmt/core.h>

#include "core/image/segmentation/jseg.h"
#include "core/store/query.h"
#include "tests/bench/groups.h"
#include "tests/bench/measure.h"

namespace akin::bench {
namespace {

namespace fs = std::filesystem;

void ReportFreshIndex(const fs::path& collection, const fs::path& folder, std::size_t count) {
  const Usage usage = Run(Cli(collection, {"index", folder}));
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(collection.parent_path())) {
    if (entry.path().native().starts_with(collection.native())) bytes += entry.file_size();
  }
  Report(fmt::format("Index {} photos, training included", count),
         fmt::format("{:.1f} s; {:.2f} ms of CPU and {:.1f} KB of disk a photo; {:.0f} MB at peak",
                     usage.seconds, 1000 * usage.cpu_seconds / count, bytes / 1000.0 / count,
                     usage.peak_megabytes));
}

}  // namespace

void MeasureIndexing(Workshop& workshop) {
  std::vector<cv::Mat3b> photos(500);
  for (std::size_t i = 0; i < photos.size(); ++i) {
    photos[i] = workshop.Photo(i * workshop.PhotoFiles().size() / photos.size());
  }
  const double time = MedianMilliseconds(photos.size(), [&](std::size_t i) { Segment(photos[i]); });
  Report("Segment a photo", fmt::format("{:.2f} ms", time));
  ReportFreshIndex(workshop.Vacant("small.akin"), workshop.Photos(), workshop.PhotoFiles().size());

  const fs::path copy = workshop.CopyOf(workshop.Small());
  Execute(Collection(copy), "UPDATE segments SET provisional = 1");
  Report("Train anew, and encode all photos",
         fmt::format("{:.1f} s", Run(Cli(copy, {"index"})).seconds));
}

void MeasureCameraPhotos(Workshop& workshop) {
  for (const int count : {60, 1000}) {
    const fs::path folder = workshop.CameraPhotos(count);
    std::vector<std::string> baseline = {"vipsthumbnail", "--size", "256", "-o",
                                         workshop / "small.jpg"};
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      baseline.push_back(entry.path());
    }
    const auto each = [&](const std::vector<std::string>& command) {
      return fmt::format("{:.1f} ms of CPU each", 1000 * Run(command).cpu_seconds / count);
    };
    Report(fmt::format("Index {} JPEGs of 12 MP into a new collection", count),
           each(Cli(workshop.Vacant("camera.akin"), {"index", folder})),
           "`vipsthumbnail --size 256`: " + each(baseline));
  }
}

void MeasureLargeIndexing(Workshop& workshop) {
  ReportFreshIndex(workshop.Vacant("large.akin"), workshop.Variations(),
                   10 * workshop.PhotoFiles().size());
}

void MeasureUpdates(Workshop& workshop) {
  const fs::path collection = workshop.Large();
  const std::size_t count = 10 * workshop.PhotoFiles().size();
  const Usage update = RunTypical(Cli(collection, {"index"}));
  const Usage find = RunTypical({"find", workshop.Variations(), "-printf", "%s %T@ %p\n"});
  Report(fmt::format("Update {} files, none changed", count),
         fmt::format("{:.2f} s", update.seconds),
         fmt::format("`find -printf`: {:.2f} s", find.seconds));
  const Usage adding = Run(Cli(workshop.CopyOf(collection), {"index", workshop.Newcomers()}));
  Report(fmt::format("Add 100 pictures to {}", count), fmt::format("{:.1f} s", adding.seconds));
  workshop.Vacant("copy.akin");
}

}  // namespace akin::bench
