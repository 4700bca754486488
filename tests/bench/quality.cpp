// Measures of retrieval that `akin-cli evaluate` does not give.

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "core/evaluation/testbed.h"
#include "core/image/thumbnail.h"
#include "core/store/catalogue.h"
#include "tests/bench/groups.h"
#include "tests/bench/measure.h"
#include "tests/bench/requests.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace akin::bench {
namespace {

constexpr int kObjects = 40;
constexpr int kCompositesEach = 30;
const cv::Size kCompositeSize(256, 192);

// Where the object of a composite lies: it fills 35% to 55% of the height.
cv::Rect PlaceInComposite(int composite) {
  cv::RNG random(static_cast<std::uint64_t>(composite + 1) * 0x9E3779B97F4A7C15);
  const int side = cvRound(kCompositeSize.height * random.uniform(0.35, 0.55));
  const int x = random.uniform(0, kCompositeSize.width - side);
  return {x, random.uniform(0, kCompositeSize.height - side), side, side};
}

std::filesystem::path CompositeName(int composite) {
  return fmt::format("{}/{}.jpg", composite % kObjects, composite);
}

// Sample pictures that are large and solid, spread evenly over their subjects.
std::vector<cv::Mat3b> SolidObjects() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::SamplePictures())) {
    if (entry.path().extension() == ".png") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  Decoder decoder;
  std::vector<cv::Mat3b> solid;
  for (const std::filesystem::path& file : files) {
    const cv::Mat3b pixels = decoder.Decode(file, kThumbnailSide).pixels;
    cv::Mat1b white;
    cv::inRange(pixels, cv::Scalar::all(245), cv::Scalar::all(255), white);
    const int side = std::max(pixels.cols, pixels.rows);
    if (side >= 128 && pixels.total() - cv::countNonZero(white) > 0.4 * side * side) {
      solid.push_back(pixels);
    }
  }
  std::vector<cv::Mat3b> objects(kObjects);
  for (int i = 0; i < kObjects; ++i) objects[i] = solid[i * solid.size() / kObjects];
  return objects;
}

void WriteComposites(Workshop& workshop, const std::filesystem::path& folder) {
  const std::vector<cv::Mat3b> objects = SolidObjects();
  cv::RNG random(4);
  for (int composite = 0; composite < kObjects * kCompositesEach; ++composite) {
    cv::Mat3b scene;
    cv::resize(workshop.Photo(random()), scene, kCompositeSize, 0, 0, cv::INTER_CUBIC);
    const cv::Rect place = PlaceInComposite(composite);
    const cv::Mat3b object = ScaleToSide(objects[composite % kObjects], place.width);
    cv::Mat1b white;
    cv::inRange(object, cv::Scalar::all(235), cv::Scalar::all(255), white);
    const cv::Point margin((place.width - object.cols) / 2, (place.height - object.rows) / 2);
    object.copyTo(scene({place.tl() + margin, object.size()}), ~white);
    test::WriteJpeg(folder / CompositeName(composite), scene);
  }
}

std::string FirstAndLastP20(const std::filesystem::path& file) {
  const Testbed testbed(file, ReadLabels(Collection(file), LabelSource::kFolders));
  const Searcher searcher(file);
  const auto rounds = RunProtocol(testbed.Classes(), testbed.RankerOf(searcher, {}), {}).rounds;
  return fmt::format("{:.3f} and {:.3f}", rounds.front().p20, rounds.back().p20);
}

}  // namespace

void MeasurePanel(Workshop& workshop) {
  const Collection collection(workshop.Small());
  const Searcher searcher(collection.File());
  const std::vector<SearchRequest> requests = MarkedRequests(collection, searcher, 200, 20);
  const auto truthful = std::ranges::count_if(requests, [&](SearchRequest request) {
    const SearchResult result = searcher.Search(request);
    const auto kept_without = [&](const FamilyShare& shown) {
      request.weighting = {Weighting::Mode::kCustom,
                           {{std::string(Extractors()[shown.family].key), 0}}};
      return Overlap(result, searcher.Search(request));
    };
    return kept_without(result.weights.front()) < kept_without(result.weights.back());
  });
  Report("Removing the heaviest feature shown changes the top 50 more than the lightest",
         fmt::format("in {} of {} searches", truthful, requests.size()));
}

void MeasureParts(Workshop& workshop) {
  const std::filesystem::path folder = workshop.Folder(
      "composites", [&](const std::filesystem::path& path) { WriteComposites(workshop, path); });
  Run(Cli(workshop / "composites.akin", {"index", folder}));
  const Collection collection(workshop / "composites.akin");
  const Searcher searcher(collection.File());
  constexpr int kQueries = 5 * kObjects;
  const auto precision = [&](bool part) {
    double found = 0;
    for (int composite = 0; composite < kQueries; ++composite) {
      const std::filesystem::path path = folder / CompositeName(composite);
      Example query{FindPicture(collection, path)};
      const cv::Rect2f place = PlaceInComposite(composite);
      const cv::Size2f size = kCompositeSize;
      if (part) {
        query.area = {place.x / size.width, place.y / size.height, place.width / size.width,
                      place.height / size.height};
      }
      for (const Hit& hit : searcher.Search({.query = {query}, .top = 20}).hits) {
        if (LoadPicture(collection, hit.picture)->path.parent_path() == path.parent_path()) ++found;
      }
    }
    return found / 20 / kQueries;
  };
  Report(fmt::format("P20 of a rectangle around one of {} objects, each pasted on {} photos",
                     kObjects, kCompositesEach),
         fmt::format("{:.3f}", precision(true)),
         fmt::format("The whole picture: {:.3f}", precision(false)));
}

// In order of path, so the subject shifts too.
void MeasureGrowth(Workshop& workshop) {
  const std::filesystem::path folder = workshop / "growing";
  const std::filesystem::path collection = workshop.Vacant("growing.akin");
  const std::vector<std::filesystem::path>& photos = workshop.PhotoFiles();
  std::filesystem::remove_all(folder);
  std::size_t copied = 0;
  for (const double share : {0.005, 0.05, 0.3, 0.7, 1.0}) {
    for (; copied < share * photos.size(); ++copied) {
      test::WriteFile(folder / photos[copied].lexically_relative(workshop.Photos()),
                      test::ReadFile(photos[copied]));
    }
    Run(Cli(collection, {"index", folder}));
  }
  Report("P20 on the first page and in round 4, grown in five steps", FirstAndLastP20(collection),
         "Indexed in one go: " + FirstAndLastP20(workshop.Small()));
}

}  // namespace akin::bench
