// Measures Akin beside its baselines, and prints the table of docs/figures.md.

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "tests/bench/groups.h"
#include "tests/bench/measure.h"

namespace akin::bench {
namespace {

int Main(int argc, char** argv) {
  const std::vector<std::pair<std::string, void (*)(Workshop&)>> groups = {
      {"indexing", MeasureIndexing},
      {"camera-photos", MeasureCameraPhotos},
      {"large-indexing", MeasureLargeIndexing},
      {"updates", MeasureUpdates},
      {"commands", MeasureCommands},
      {"small-searches", MeasureSmallSearches},
      {"large-searches", MeasureLargeSearches},
      {"huge-searches", MeasureHugeSearches},
      {"panel", MeasurePanel},
      {"parts", MeasureParts},
      {"growth", MeasureGrowth},
      {"copies", MeasureCopies},
      {"many-duplicates", MeasureManyDuplicates},
      {"models", MeasureModels},
      {"model-searches", MeasureModelSearches},
      {"huge-model-searches", MeasureHugeModelSearches}};
  std::string photos;
  std::string work;
  Workshop::Options options;
  std::vector<std::string> only;
  CLI::App app("Measure Akin beside its baselines.");
  app.add_option("PHOTOS", photos, "Small photos, one folder a class, such as Corel-10K")
      ->required();
  app.add_option("WORK", work, "A folder for up to 45 GB of inputs, which later runs reuse")
      ->required();
  app.add_option("--only", only, "Groups of rows")->check(CLI::IsMember(groups));
  app.add_option("--baseline", options.baseline, "The akin-cli of an earlier release")
      ->check(CLI::ExistingFile);
  app.add_option("--sample", options.sample, "So many of the photos are enough to time the models")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  Workshop workshop(photos, work, options);
  Report("Work", "Akin", "Baseline");
  Report("---", "---", "---");
  for (const auto& [name, measure] : groups) {
    workshop.HideModels();
    if (only.empty() || std::ranges::count(only, name) > 0) measure(workshop);
  }
  return 0;
}

}  // namespace
}  // namespace akin::bench

int main(int argc, char** argv) {
  try {
    return akin::bench::Main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "akin-bench: %s\n", error.what());
    return 1;
  }
}
