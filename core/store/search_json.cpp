#include "core/store/search_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "core/base/json_paths.h"
#include "core/base/text.h"

namespace akin {
namespace {

using nlohmann::json;
using Examples = std::vector<Example>;

constexpr std::array<std::string_view, 3> kModeNames = {"automatic", "recommended", "custom"};

constexpr std::array<std::pair<const char*, Examples SearchRequest::*>, 3> kExampleLists = {
    {{"query", &SearchRequest::query},
     {"relevant", &SearchRequest::relevant},
     {"irrelevant", &SearchRequest::irrelevant}}};

// A thumbnail is written once, and named by its position.
json ExampleToJson(const Example& example, std::vector<const Bytes*>& thumbnails) {
  json object = json::object();
  if (example.picture) object["picture"] = *example.picture;
  if (!example.thumbnail.empty()) {
    const auto known = std::ranges::find_if(
        thumbnails, [&](const Bytes* other) { return *other == example.thumbnail; });
    object["thumbnail"] = known - thumbnails.begin();
    if (known == thumbnails.end()) thumbnails.push_back(&example.thumbnail);
  }
  if (!example.origin.empty()) object["origin"] = PathToJson(example.origin);
  if (const auto& area = example.area)
    object["area"] = {area->x, area->y, area->width, area->height};
  if (!example.regions.empty()) object["regions"] = example.regions;
  if (!example.words.empty()) object["words"] = example.words;
  if (example.negated) object["negated"] = true;
  return example.picture && object.size() == 1 ? json(*example.picture) : object;
}

Example ExampleFromJson(const json& object, const json& thumbnails) {
  if (object.is_number()) return {.picture = object.get<PictureId>()};
  Example example{.origin = PathFromJson(object.value("origin", "")),
                  .regions = object.value("regions", std::vector<int>())};
  example.words = object.value("words", "");
  example.negated = object.value("negated", false);
  if (object.contains("picture")) example.picture = object["picture"].get<PictureId>();
  if (object.contains("thumbnail")) {
    const std::string jpeg = FromBase64(thumbnails.at(object["thumbnail"].get<std::size_t>()));
    example.thumbnail.assign(jpeg.begin(), jpeg.end());
  }
  if (object.contains("area")) {
    const json& area = object["area"];
    example.area = {area.at(0), area.at(1), area.at(2), area.at(3)};
  }
  return example;
}

// The one stretch of the list that differs: where it starts, how many go, and which come.
json SpliceToJson(const Examples& before, const Examples& after,
                  std::vector<const Bytes*>& thumbnails) {
  const auto [old_begin, new_begin] = std::ranges::mismatch(before, after);
  const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::reverse_iterator(old_begin),
                                                after.rbegin(), std::reverse_iterator(new_begin));
  json added = json::array();
  for (auto example = new_begin; example != new_end.base(); ++example) {
    added.push_back(ExampleToJson(*example, thumbnails));
  }
  return {{"at", old_begin - before.begin()}, {"drop", old_end.base() - old_begin}, {"add", added}};
}

// A few bytes of JSON can repeat every example once more, so a step first only points to them.
struct StepOutline {
  SearchStep choices;
  std::array<std::vector<const json*>, kExampleLists.size()> lists;
  std::size_t bytes = 0;  // About what it takes once its examples are read.
};

constexpr std::size_t kMostSteps = 1000;
constexpr std::size_t kMostExamplesInList = 4000;
constexpr std::size_t kMostChoiceBytes = 64 << 10;
constexpr std::size_t kMostHistoryBytes = 128 << 20;

std::size_t BytesOfExample(const json& example, const json& thumbnails) {
  std::size_t bytes = sizeof(Example);
  if (!example.is_object()) return bytes;
  for (const json& value : example) {
    bytes += value.is_string() ? value.get_ref<const std::string&>().size() : 4 * value.size();
  }
  if (const auto index = example.find("thumbnail"); index != example.end()) {
    bytes += thumbnails.at(index->get<std::size_t>()).get_ref<const std::string&>().size() * 3 / 4;
  }
  return bytes;
}

void ApplySplice(StepOutline& step, std::size_t which, const json& splice, const json& thumbnails) {
  std::vector<const json*>& list = step.lists[which];
  const std::size_t at = splice.at("at");
  const std::size_t drop = splice.at("drop");
  if (at > list.size() || drop > list.size() - at) throw Error("A step drops marks it lacks.");
  if (list.size() - drop + splice.at("add").size() > kMostExamplesInList) {
    throw Error(fmt::format("A search has more than {} marks of one kind.", kMostExamplesInList));
  }
  for (std::size_t i = at; i < at + drop; ++i) step.bytes -= BytesOfExample(*list[i], thumbnails);
  auto place = list.erase(list.begin() + at, list.begin() + at + drop);
  for (const json& example : splice.at("add")) {
    place = list.insert(place, &example) + 1;
    step.bytes += BytesOfExample(example, thumbnails);
  }
}

json DayToJson(const std::optional<std::chrono::local_days>& day) {
  return day ? json(day->time_since_epoch().count()) : json();
}

std::optional<std::chrono::local_days> DayFromJson(const json& day) {
  if (day.is_null()) return std::nullopt;
  return std::chrono::local_days(std::chrono::days(day.get<int>()));
}

json ChoicesToJson(const SearchStep& step) {
  const SearchRequest& request = step.request;
  const Filter& filter = request.filter;
  return {{"round", step.round},
          {"method", MethodName(request.method)},
          {"weighting", kModeNames.at(static_cast<std::size_t>(request.weighting.mode))},
          {"weights", request.weighting.custom},
          {"folder", filter.folder ? json(PathToJson(*filter.folder)) : json()},
          {"first_day", DayToJson(filter.first_day)},
          {"last_day", DayToJson(filter.last_day)},
          {"where", filter.where},
          {"fold", request.fold},
          {"top", request.top}};
}

void ApplyChoices(SearchStep& step, const json& choices) {
  SearchRequest& request = step.request;
  const auto method = FindMethod(choices.at("method").get<std::string>());
  const auto* mode = std::ranges::find(kModeNames, choices.at("weighting").get<std::string>());
  if (!method || mode == kModeNames.end())
    throw Error("A step has an unknown method or weighting.");
  step.round = choices.at("round");
  request.method = *method;
  request.weighting = {static_cast<Weighting::Mode>(mode - kModeNames.begin()),
                       choices.at("weights").get<std::map<std::string, float>>()};
  request.filter = {.first_day = DayFromJson(choices.at("first_day")),
                    .last_day = DayFromJson(choices.at("last_day")),
                    .where = choices.value("where", "")};
  if (const json& folder = choices.at("folder"); !folder.is_null()) {
    request.filter.folder = PathFromJson(folder.get<std::string>());
  }
  request.fold = choices.at("fold");
  request.top = choices.at("top");
}

std::vector<StepOutline> OutlineSteps(const json& steps, const json& thumbnails) {
  if (steps.size() > kMostSteps) {
    throw Error(fmt::format("A search has more than {} steps.", kMostSteps));
  }
  std::vector<StepOutline> outlines;
  StepOutline step;
  json choices = json::object();
  for (const json& change : steps) {
    for (const auto& [key, value] : change.get_ref<const json::object_t&>()) {
      const auto* list =
          std::ranges::find(kExampleLists, key, [](auto& pair) { return pair.first; });
      if (list == kExampleLists.end()) {
        choices[key] = value;
      } else {
        ApplySplice(step, list - kExampleLists.begin(), value, thumbnails);
      }
    }
    if (choices.dump().size() > kMostChoiceBytes) throw Error("A step's settings exceed 64 KB.");
    ApplyChoices(step.choices, choices);
    outlines.push_back(step);
  }
  return outlines;
}

}  // namespace

json HistoryToJson(const SavedSearch& search) {
  const std::size_t first = search.position - std::min(search.position, kUndoSteps);
  std::vector<const Bytes*> thumbnails;
  json steps = json::array();
  const SearchRequest nothing;
  json choices_before;
  for (std::size_t i = first; i < search.history.size(); ++i) {
    const SearchRequest& before = i == first ? nothing : search.history[i - 1].request;
    const SearchRequest& after = search.history[i].request;
    json choices = ChoicesToJson(search.history[i]);
    json& step = steps.emplace_back(json::object());
    for (const auto& [key, value] : choices.items()) {
      if (i == first || choices_before[key] != value) step[key] = value;
    }
    choices_before = std::move(choices);
    for (const auto& [key, list] : kExampleLists) {
      if (before.*list != after.*list)
        step[key] = SpliceToJson(before.*list, after.*list, thumbnails);
    }
  }
  json encoded = json::array();
  for (const Bytes* jpeg : thumbnails)
    encoded.push_back(ToBase64(std::string(jpeg->begin(), jpeg->end())));
  return {{"position", search.position - first}, {"steps", steps}, {"thumbnails", encoded}};
}

SavedSearch HistoryFromJson(const json& document) {
  const json& thumbnails = document.at("thumbnails");
  const std::vector<StepOutline> steps = OutlineSteps(document.at("steps"), thumbnails);
  const std::size_t position = document.at("position");
  if (position >= steps.size()) throw Error("A search lacks its present step.");
  std::size_t bytes = steps[position].bytes;
  if (bytes > kMostHistoryBytes) throw Error("A search holds more than 128 MB of pictures.");
  const auto fits = [&](std::size_t i) { return (bytes += steps[i].bytes) <= kMostHistoryBytes; };
  std::size_t first = position;
  std::size_t end = position + 1;
  while (first > 0 && fits(first - 1)) --first;
  while (end < steps.size() && fits(end)) ++end;

  SavedSearch search{.position = position - first};
  for (std::size_t i = first; i < end; ++i) {
    SearchRequest& request = search.history.emplace_back(steps[i].choices).request;
    for (std::size_t which = 0; which < kExampleLists.size(); ++which) {
      Examples& list = request.*kExampleLists[which].second;
      list.reserve(steps[i].lists[which].size());
      for (const json* example : steps[i].lists[which]) {
        list.push_back(ExampleFromJson(*example, thumbnails));
      }
    }
  }
  return search;
}

std::set<PictureId> PicturesNamedIn(const SavedSearch& search) {
  std::set<PictureId> named;
  ForEachExample(search, [&](const Example& example) {
    if (example.picture) named.insert(*example.picture);
  });
  return named;
}

}  // namespace akin
