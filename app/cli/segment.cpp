#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>
#include <optional>

#include "app/cli/command.h"
#include "app/cli/png_file.h"
#include "app/cli/report.h"
#include "core/base/json_paths.h"
#include "core/features/jseg_regions.h"
#include "core/image/decoder.h"
#include "core/image/segmentation/agreement.h"
#include "core/image/segmentation/region_map.h"
#include "core/image/thumbnail.h"
#include "core/store/paths.h"

namespace akin::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kLongestOverlaySide = 4096;

struct SegmentArguments {
  std::string image;
  std::string labels;
  std::string overlay;
  std::vector<std::string> truths;
};

// Only an empty file, or an earlier output that nothing else depends on, may be replaced.
void CheckOutput(const fs::path& output, const SegmentArguments& arguments,
                 const Context& context) {
  if (!fs::exists(output)) return;
  const auto is_output = [&](const fs::path& input) {
    return fs::exists(input) && fs::equivalent(input, output);
  };
  const auto refuse = [&](std::string_view reason) {
    throw Error(fmt::format("{} {}. Choose another name.", output.string(), reason));
  };
  if (!fs::is_regular_file(output)) refuse("is not an ordinary file");
  if (is_output(PathFromJson(arguments.image)) ||
      std::ranges::any_of(arguments.truths, is_output)) {
    refuse("is also an input");
  }
  if (fs::is_empty(output)) return;
  if (!WrittenByAkin(output)) refuse("already exists, and Akin did not write it");
  if (fs::exists(context.collection) && FindPicture(Collection(context.collection), output)) {
    refuse("is a picture of the collection");
  }
}

void CheckOutputs(const SegmentArguments& arguments, const Context& context) {
  std::optional<fs::path> earlier;
  for (const std::string& output : {arguments.labels, arguments.overlay}) {
    if (output.empty()) continue;
    const fs::path place = fs::weakly_canonical(fs::absolute(output));
    if (place == earlier) throw CLI::ValidationError("--labels and --overlay name the same file");
    CheckOutput(output, arguments, context);
    earlier = place;
  }
}

std::optional<SegmentationAgreement> CompareWithTruths(const cv::Mat1b& labels,
                                                       const std::vector<std::string>& files) {
  if (files.empty()) return std::nullopt;
  std::vector<cv::Mat1i> truths;
  truths.reserve(files.size());
  for (const std::string& file : files) truths.push_back(ReadLabelPng(file, labels.size()));
  return MeasureAgreement(labels, truths);
}

void PrintRegionsAsJson(const fs::path& image, cv::Size size, const FeatureSet& regions,
                        const std::optional<SegmentationAgreement>& agreement) {
  nlohmann::ordered_json document = {
      {"path", PathToJson(image)}, {"width", size.width}, {"height", size.height}};
  const cv::Mat1b& map = regions.region_map;
  for (int label = 0; label < std::ssize(regions.places); ++label) {
    document["regions"].push_back({{"label", label},
                                   {"area", 1.0 * cv::countNonZero(map == label) / map.total()},
                                   {"saliency", regions.places[label].weight}});
  }
  if (agreement) {
    document["rand_index"] = agreement->rand_index;
    document["variation_of_information"] = agreement->variation_of_information;
  }
  PrintJson(document);
}

void RunSegment(const SegmentArguments& arguments, const Context& context) {
  CheckOutputs(arguments, context);
  const fs::path image = PathFromJson(arguments.image);
  const fs::path shown = TidyPath(image);
  Decoder decoder;
  const DecodedPicture picture = decoder.Decode(image, kThumbnailSide, context.job.stop);
  const FeatureSet regions = *Description(EncodeThumbnail(picture.pixels)).Features(JsegFamily());

  const bool needs_labels = !arguments.labels.empty() || !arguments.truths.empty();
  const cv::Mat1b labels =
      needs_labels ? ScaleRegionMap(regions.region_map, picture.size) : cv::Mat1b();
  const std::optional<SegmentationAgreement> agreement =
      CompareWithTruths(labels, arguments.truths);
  if (!arguments.labels.empty()) WritePng(arguments.labels, labels);
  if (!arguments.overlay.empty()) {
    const cv::Mat3b large = decoder.Decode(image, kLongestOverlaySide, context.job.stop).pixels;
    WritePng(arguments.overlay, OutlineRegions(large, regions.region_map));
  }

  if (context.json) return PrintRegionsAsJson(shown, picture.size, regions, agreement);
  fmt::print("{}\n", Counted(regions.places.size(), "region", "regions"));
  if (agreement) {
    fmt::print("Rand index: {:.4f}\nVariation of information: {:.4f}\n", agreement->rand_index,
               agreement->variation_of_information);
  }
}

void SetUpSegment(CLI::App& command, const Context& context) {
  auto arguments = std::make_shared<SegmentArguments>();
  command.add_option("IMAGE", arguments->image, "The picture; it need not be indexed")->required();
  command
      .add_option("--labels", arguments->labels,
                  "Write one grey level for each region, from 0 up, at the picture's upright size")
      ->type_name("OUT.png");
  command
      .add_option("--overlay", arguments->overlay, "Write the picture with its regions outlined")
      ->type_name("OUT.png");
  command
      .add_option("--truth", arguments->truths,
                  "Score the regions against these label maps, which people drew")
      ->type_name("FILE.png");
  command.callback([arguments, &context] { RunSegment(*arguments, context); });
}

const Command kSegmentCommand("segment", "Split a picture into regions, as indexing does",
                              SetUpSegment);

}  // namespace
}  // namespace akin::cli
