#include "app/cli/search_session.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "core/base/json_paths.h"
#include "core/features/extractor.h"
#include "core/image/thumbnail.h"
#include "core/store/descriptions.h"
#include "core/store/paths.h"

namespace akin::cli {
namespace {

PixelRegion InPixels(const Area& area, const Picture& picture) {
  const cv::Rect box = cv::Rect2f(area.x * picture.width, area.y * picture.height,
                                  area.width * picture.width, area.height * picture.height);
  const cv::Rect inside = box & cv::Rect(0, 0, picture.width, picture.height);
  return {inside.x, inside.y, std::max(inside.width, 1), std::max(inside.height, 1)};
}

nlohmann::ordered_json SharesJson(const std::vector<FamilyShare>& shares) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [family, share] : shares) {
    list.push_back({{"feature", Extractors()[family].key}, {"weight", share}});
  }
  return list;
}

std::string KeyOfAxis(const AxisTerm& term) {
  if (!term.family) return term.codeword ? fmt::format("codeword {}", *term.codeword) : "all";
  const std::string_view family = Extractors()[*term.family].key;
  if (term.codeword) return fmt::format("{}: codeword {}", family, *term.codeword);
  const std::string_view part = term.kind == AxisTerm::Kind::kPlaces  ? "places"
                                : term.kind == AxisTerm::Kind::kWords ? "text"
                                                                      : term.measure;
  return part.empty() ? std::string(family) : fmt::format("{}: {}", family, part);
}

nlohmann::ordered_json AxesJson(const std::vector<SelectedAxis>& axes) {
  auto list = nlohmann::ordered_json::array();
  for (const SelectedAxis& axis : axes) {
    auto terms = nlohmann::ordered_json::array();
    for (const AxisTerm& term : axis.terms) {
      terms.push_back({{"axis", KeyOfAxis(term)}, {"coefficient", term.coefficient}});
    }
    list.push_back({{"combined", axis.combined}, {"weight", axis.weight}, {"terms", terms}});
  }
  return list;
}

}  // namespace

SearchSession::SearchSession(const Context& context, const AnswerOptions& options)
    : context_(context),
      options_(options),
      collection_(context.collection),
      searcher_(context.collection) {}

Example SearchSession::ExampleAt(const std::string& name,
                                 const std::optional<PixelRegion>& region) const {
  static const std::regex fragment(R"(#xywh=(\d{1,9}),(\d{1,9}),(\d{1,9}),(\d{1,9}))");
  const std::size_t mark = std::min(name.rfind('#'), name.size());
  if (std::smatch box; std::regex_match(name.begin() + mark, name.end(), box, fragment)) {
    const PixelRegion own = {std::stoi(box[1]), std::stoi(box[2]), std::stoi(box[3]),
                             std::stoi(box[4])};
    return searcher_.Files().At(PathFromJson(name.substr(0, mark)), own, context_.job);
  }
  return searcher_.Files().At(PathFromJson(name), region, context_.job);
}

// Drops the hits that have left the collection while a batch runs.
nlohmann::ordered_json SearchSession::ResultsJson(const SearchRequest& request,
                                                  const PreparedSearch& search,
                                                  SearchResult& result) const {
  std::map<PictureId, Picture> pictures;
  for (const auto& picture : LoadPictures(collection_, PicturesOf(result.hits))) {
    if (picture) pictures[picture->id] = *picture;
  }
  const auto name_of = [&](const Example& example) {
    const auto picture =
        example.picture ? LoadPicture(collection_, *example.picture) : std::nullopt;
    return example.words.empty() ? PathToJson(picture ? picture->path : example.origin)
                                 : example.words;
  };
  const auto has_left = [&](const Hit& hit) { return !pictures.contains(hit.picture); };
  result.likely_matches -=
      std::ranges::count_if(std::span(result.hits).first(result.likely_matches), has_left);
  std::erase_if(result.hits, has_left);

  auto results = nlohmann::ordered_json::array();
  for (const Hit& hit : result.hits) {
    const Picture& picture = pictures[hit.picture];
    nlohmann::ordered_json entry = {{"path", PathToJson(picture.path)},
                                    {"score", hit.score},
                                    {"box", InPixels(hit.box.value_or(Area()), picture)}};
    if (hit.copy_of) {
      entry["copy_of"] = PathToJson(hit.copy_of->example);
      entry["differences"] = NamesOf(hit.copy_of->differences);
    }
    if (request.fold) entry["stacked"] = nlohmann::ordered_json::array();
    for (const PictureId member : hit.stacked) {
      if (pictures.contains(member)) entry["stacked"].push_back(PathToJson(pictures[member].path));
    }
    if (options_.explain) {
      context_.job.ThrowIfCancelled();
      const Explanation why = search.Explain(hit.picture);
      entry["why"] = {{"features", SharesJson(why.families)},
                      {"regions", why.regions},
                      {"most_similar", name_of(why.most_similar)}};
    }
    results.push_back(std::move(entry));
  }
  return results;
}

SearchSession::Answer SearchSession::Search(const SearchRequest& request) const {
  const auto search = searcher_.Prepare(request, context_.job);
  SearchResult result = search->Results(options_.ask ? 0 : request.top, context_.job);
  if (options_.ask) result.hits = search->Questions(request.top, context_.job);
  nlohmann::ordered_json results = ResultsJson(request, *search, result);
  return {std::move(result.hits),
          {{"results", std::move(results)},
           {"matches", result.likely_matches},
           {"searched", result.searched},
           {"pictures", searcher_.Size()},
           {"weights", SharesJson(result.weights)},
           {"axes", AxesJson(result.axes)}}};
}

}  // namespace akin::cli
