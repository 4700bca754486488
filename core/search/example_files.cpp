#include "core/search/example_files.h"

#include <fmt/core.h>

#include "core/base/timeout_executor.h"
#include "core/image/thumbnail.h"
#include "core/search/searcher.h"
#include "core/store/descriptions.h"
#include "core/store/missing_pictures.h"
#include "core/store/paths.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

Area AreaOf(const PixelRegion& region, cv::Size size, const fs::path& path) {
  const auto [x, y, width, height] = region;
  const cv::Rect2f inside = cv::Rect2f(x, y, width, height) & cv::Rect2f({}, cv::Size2f(size));
  if (inside.empty()) {
    throw Error(fmt::format("The region {},{},{},{} covers nothing of {}, which is {}x{} pixels.",
                            x, y, width, height, path.string(), size.width, size.height));
  }
  return {inside.x / size.width, inside.y / size.height, inside.width / size.width,
          inside.height / size.height};
}

// Numbers of regions mean nothing in other pixels, so the rectangle around them takes their place.
void ReplaceRegionsByArea(const Collection& collection, Example& example) {
  if (example.regions.empty()) return;
  const std::vector<Place> places = LoadRegions(collection, *example.picture).places;
  cv::Rect2f around;
  for (const std::size_t region : std::exchange(example.regions, {})) {
    if (region >= places.size()) continue;
    const Area& box = places[region].box;
    around |= cv::Rect2f(box.x, box.y, box.width, box.height);
  }
  if (!around.empty()) example.area = {around.x, around.y, around.width, around.height};
}

}  // namespace

ExampleFiles::DecodedFile ExampleFiles::Decode(const fs::path& path, const Job& job) {
  const std::optional<FileStatus> status = StatusOf(path);  // The decoder says what is wrong.
  const std::scoped_lock lock(mutex_);
  const auto known = decoded_.find(path);
  if (status && known != decoded_.end() && known->second.state.Matches(status->state)) {
    return known->second;
  }
  const DecodedPicture picture = decoder_.DecodePixels(path, kThumbnailSide, job.stop);
  if (decoded_.size() >= kMostExamples) decoded_.clear();
  return decoded_[path] = {status.value_or(FileStatus()).state, EncodeThumbnail(picture.pixels),
                           picture.size};
}

// A drive that does not answer at once is left alone for a while; the stored pictures serve.
std::vector<bool> ExampleFiles::FindRewritten(const std::vector<std::optional<Picture>>& pictures,
                                              const Job& job) {
  using namespace std::chrono_literals;
  const auto look = [pictures](TimeoutExecutor::Steps& steps) {
    std::vector<bool> rewritten;
    for (const std::optional<Picture>& picture : pictures) {
      const auto status = picture && !picture->offline ? StatusOf(picture->path) : std::nullopt;
      rewritten.push_back(status && !status->state.Matches(picture->State()));
      ++steps;
    }
    return rewritten;
  };
  if (!pictures.empty() && std::chrono::steady_clock::now() >= drives_rest_until_.load()) {
    TimeoutExecutor executor(1s, job.stop);
    if (auto rewritten = executor.Await(executor.Submit(look))) return std::move(*rewritten);
    drives_rest_until_ = std::chrono::steady_clock::now() + 1min;
  }
  return std::vector<bool>(pictures.size());
}

std::optional<ExampleFiles::DecodedFile> ExampleFiles::DecodeIfEdited(const Picture& picture,
                                                                      const Job& job) {
  try {
    DecodedFile file = Decode(picture.path, job);
    if (file.thumbnail == LoadThumbnail(collection_, picture.id)) return std::nullopt;
    return file;
  } catch (const DecodeError&) {
    return std::nullopt;  // It may be half written. The stored picture is the last that is known.
  }
}

Example ExampleFiles::At(const fs::path& path, const std::optional<PixelRegion>& region,
                         const Job& job) {
  Example example{.picture = FindPicture(collection_, path)};
  if (example.picture && !region) return example;
  const auto picture = example.picture ? LoadPicture(collection_, *example.picture) : std::nullopt;
  cv::Size size;
  if (picture) {
    const auto edited =
        FindRewritten({picture}, job)[0] ? DecodeIfEdited(*picture, job) : std::nullopt;
    size = edited ? edited->size : cv::Size(picture->width, picture->height);
  } else {
    example = {.origin = TidyPath(path)};
    DecodedFile file = Decode(path, job);
    example.thumbnail = std::move(file.thumbnail);
    size = file.size;
  }
  if (region) example.area = AreaOf(*region, size, path);
  return example;
}

SearchRequest ExampleFiles::AsTheyAreNow(SearchRequest request, const Job& job) {
  const std::array lists = {&request.query, &request.relevant, &request.irrelevant};
  std::vector<Example*> examples;
  std::vector<PictureId> ids;
  for (std::vector<Example>* list : lists) {
    for (Example& example : *list) {
      if (!example.picture) continue;
      examples.push_back(&example);
      ids.push_back(*example.picture);
    }
  }
  const std::vector<std::optional<Picture>> pictures = LoadPictures(collection_, ids);
  const std::vector<bool> rewritten = FindRewritten(pictures, job);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Example& example = *examples[i];
    if (!pictures[i]) {
      example.thumbnail = LoadMissingThumbnail(collection_, ids[i]);
      example.origin = LoadIdentity(collection_, ids[i]).value_or(PictureIdentity()).path;
      example.picture.reset();
    } else if (auto edited = rewritten[i] ? DecodeIfEdited(*pictures[i], job) : std::nullopt) {
      example.thumbnail = std::move(edited->thumbnail);
      ReplaceRegionsByArea(collection_, example);
    }
  }
  for (std::vector<Example>* list : lists) {
    std::erase_if(*list, [](const Example& example) {
      return !example.picture && example.thumbnail.empty() && example.words.empty();
    });
  }
  return request;
}

}  // namespace akin
