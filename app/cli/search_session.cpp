#include "app/cli/search_session.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/json_paths.h"
#include "core/image/thumbnail.h"
#include "core/store/descriptions.h"
#include "core/store/paths.h"

namespace akin::cli {
namespace {

Area AreaOf(const PixelRegion& region, cv::Size size, const std::filesystem::path& path) {
  const auto [x, y, width, height] = region;
  const cv::Rect2f inside = cv::Rect2f(x, y, width, height) & cv::Rect2f({}, cv::Size2f(size));
  if (inside.empty()) {
    throw Error(fmt::format("The region {},{},{},{} covers nothing of {}, which is {}x{} pixels.",
                            x, y, width, height, path.string(), size.width, size.height));
  }
  return {inside.x / size.width, inside.y / size.height, inside.width / size.width,
          inside.height / size.height};
}

nlohmann::ordered_json SharesJson(const std::vector<FamilyShare>& shares) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [family, share] : shares) {
    list.push_back({{"feature", Families()[family].key}, {"weight", share}});
  }
  return list;
}

nlohmann::ordered_json AxesJson(const std::vector<SelectedAxis>& axes) {
  auto list = nlohmann::ordered_json::array();
  for (const SelectedAxis& axis : axes) {
    auto terms = nlohmann::ordered_json::array();
    for (const AxisTerm& term : axis.terms) {
      const std::string name = term.codeword ? fmt::format("codeword {}", *term.codeword)
                               : term.family ? std::string(Families()[*term.family].key)
                                             : "all";
      terms.push_back({{"axis", name}, {"coefficient", term.coefficient}});
    }
    list.push_back({{"combined", axis.combined}, {"weight", axis.weight}, {"terms", terms}});
  }
  return list;
}

}  // namespace

Example WordsExample(const std::string& words) {
  if (words.find_first_not_of(" \t\r\n") == std::string::npos) throw Error("The words are blank.");
  return {.words = words};
}

SearchSession::SearchSession(const Context& context, const AnswerOptions& options)
    : context_(context),
      options_(options),
      collection_(context.collection),
      searcher_(context.collection) {}

const SearchSession::OutsidePicture& SearchSession::Outside(const std::filesystem::path& path) {
  std::error_code ignored;  // The decoder says better what is wrong.
  const auto changed = std::filesystem::last_write_time(path, ignored);
  const auto known = outside_.find(path);
  if (known != outside_.end() && known->second.changed == changed) return known->second;
  const DecodedPicture picture = decoder_.Decode(path, kThumbnailSide, context_.job.stop);
  if (outside_.size() >= kMostExamples) outside_.clear();
  return outside_[path] = {changed, EncodeThumbnail(picture.pixels), picture.size};
}

bool SearchSession::IsOutdated(const Picture& picture) {
  if (picture.offline) return false;
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(picture.path, missing);
  return !missing && std::cmp_not_equal(size, picture.file_size) &&
         Outside(picture.path).thumbnail != LoadThumbnail(collection_, picture.id);
}

Example SearchSession::ExampleAt(const std::string& name,
                                 const std::optional<PixelRegion>& region) {
  const std::filesystem::path path = PathFromJson(name);
  const std::optional<PictureId> id = FindPicture(collection_, path);
  const std::optional<Picture> picture = id ? LoadPicture(collection_, *id) : std::nullopt;
  Example example;
  cv::Size size;
  if (picture && !IsOutdated(*picture)) {
    example.picture = id;
    size = {picture->width, picture->height};
  } else {
    example.origin = TidyPath(path);
    const OutsidePicture& outside = Outside(path);
    example.thumbnail = outside.thumbnail;
    size = outside.size;
  }
  if (region) example.area = AreaOf(*region, size, path);
  return example;
}

SearchResult SearchSession::Search(const SearchRequest& request) const {
  SearchResult result = searcher_.Search(request);
  if (options_.ask) {
    result.hits = searcher_.Questions(request);
    result.likely_matches = 0;
  }
  // What the collection still holds of an example's file is no result.
  for (const auto* examples : {&request.query, &request.relevant, &request.irrelevant}) {
    for (const Example& example : *examples) {
      const auto hit =
          std::ranges::find(result.hits, FindPicture(collection_, example.origin), &Hit::picture);
      if (hit == result.hits.end()) continue;
      if (std::cmp_less(hit - result.hits.begin(), result.likely_matches)) --result.likely_matches;
      result.hits.erase(hit);
    }
  }
  return result;
}

nlohmann::ordered_json SearchSession::Report(const SearchRequest& request,
                                             const SearchResult& result) const {
  const auto path_of = [&](PictureId id) -> std::optional<std::string> {
    const std::optional<Picture> picture = LoadPicture(collection_, id);
    return picture ? std::optional(PathToJson(picture->path)) : std::nullopt;
  };
  auto results = nlohmann::ordered_json::array();
  std::size_t matches = 0;
  for (std::size_t i = 0; i < result.hits.size(); ++i) {
    const Hit& hit = result.hits[i];
    const std::optional<std::string> path = path_of(hit.picture);
    if (!path) continue;  // It has left the collection while a batch runs.
    if (i < result.likely_matches) ++matches;
    nlohmann::ordered_json entry = {{"path", *path}, {"score", hit.score}};
    if (request.fold) entry["stacked"] = nlohmann::ordered_json::array();
    for (const PictureId member : hit.stacked) {
      if (const auto member_path = path_of(member)) entry["stacked"].push_back(*member_path);
    }
    if (options_.explain) {
      context_.job.ThrowIfCancelled();
      const Explanation why = searcher_.Explain(request, hit.picture);
      const Example& nearest = why.most_similar;
      entry["why"] = {{"features", SharesJson(why.families)},
                      {"regions", why.regions},
                      {"most_similar", nearest.picture ? path_of(*nearest.picture).value_or("")
                                       : nearest.words.empty() ? PathToJson(nearest.origin)
                                                               : nearest.words}};
    }
    results.push_back(std::move(entry));
  }
  return {{"results", results},
          {"matches", matches},
          {"weights", SharesJson(result.weights)},
          {"axes", AxesJson(result.axes)}};
}

}  // namespace akin::cli
