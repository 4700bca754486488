#include "app/cli/search_batch.h"

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "app/cli/search_options.h"
#include "core/base/limited_input.h"
#include "core/search/words_query.h"
#include "core/store/filter/terms.h"
#include "core/store/repair/check.h"

namespace akin::cli {
namespace {

constexpr std::size_t kMostLineMegabytes = 16;
constexpr std::size_t kMostLineValues = 100'000;

// Keeps no more of a line than shows that it is too long.
bool ReadRequestLine(std::string& line) {
  line.clear();
  for (int c = 0; (c = getchar_unlocked()) != EOF;) {
    if (c == '\n') return true;
    if (line.size() <= kMostLineMegabytes << 20) line += static_cast<char>(c);
  }
  return !line.empty();
}

void Require(bool holds, const std::string& key, std::string_view expected) {
  if (!holds) throw Error(fmt::format("\"{}\" must be {}.", key, expected));
}

std::optional<PixelRegion> RegionIn(const nlohmann::json& object) {
  const auto box = object.find("region");
  if (box == object.end() || box->is_null()) return std::nullopt;
  const auto is_int = [](const nlohmann::json& number) {
    return number.is_number_integer() && number.get<double>() == number.get<int>();
  };
  Require(box->is_array() && box->size() == 4 && std::ranges::all_of(*box, is_int), "region",
          "[X, Y, W, H] in pixels");
  return box->get<PixelRegion>();
}

bool IsPathWithRegion(const nlohmann::json& entry) {
  return entry.is_object() && entry.contains("path") && entry["path"].is_string() &&
         entry.size() == 1 + entry.count("region");
}

std::vector<Example> ExamplesFromJson(SearchSession& session, const std::string& key,
                                      const nlohmann::json& entries,
                                      const std::optional<PixelRegion>& region) {
  const auto is_example = [](const nlohmann::json& entry) {
    return entry.is_string() || IsPathWithRegion(entry);
  };
  Require(entries.is_array() && std::ranges::all_of(entries, is_example), key,
          R"(a list of paths, or of objects with a "path" and a "region")");
  Require(entries.size() <= kMostExamples, key, fmt::format("at most {} paths", kMostExamples));
  std::vector<Example> examples;
  for (const nlohmann::json& entry : entries) {
    const std::optional<PixelRegion> own = RegionIn(entry);
    examples.push_back(
        session.ExampleAt(entry.is_string() ? entry : entry["path"], own ? own : region));
  }
  return examples;
}

SearchRequest ParseBatchLine(SearchSession& session, const std::string& line,
                             SearchRequest request) {
  if (line.size() > kMostLineMegabytes << 20) {
    throw Error(fmt::format("A request may be {} MB long at most.", kMostLineMegabytes));
  }
  const nlohmann::json document = ParseJsonUpTo(line, kMostLineValues);
  if (!document.is_object()) throw Error("A request must be one JSON object on one line.");
  const std::optional<PixelRegion> region = RegionIn(document);
  Require(!region || document.value("query", nlohmann::json()).size() == 1, "query",
          "one picture where a region is given");
  const auto ask = [&](const std::vector<Example>& examples) {
    std::ranges::copy(examples, std::back_inserter(request.query));
  };
  for (const auto& [key, value] : document.items()) {
    if (value.is_null() || key == "region") continue;
    if (key == "query") {
      ask(ExamplesFromJson(session, key, value, region));
    } else if (key == "text") {
      Require(value.is_string(), key, "a string");
      ask(ParseWords(value.get<std::string>()));
    } else if (key == "not") {
      Require(value.is_array() && std::ranges::all_of(value, &nlohmann::json::is_string), key,
              "a list of strings");
      for (const nlohmann::json& words : value) ask({WordsToAvoid(words.get<std::string>())});
    } else if (key == "relevant") {
      request.relevant = ExamplesFromJson(session, key, value, {});
    } else if (key == "irrelevant") {
      request.irrelevant = ExamplesFromJson(session, key, value, {});
    } else if (key == "where") {
      Require(value.is_string(), key, "a string");
      request.filter.where = JoinFilters(request.filter.where, value.get<std::string>());
    } else if (key == "top") {
      Require(value.is_number_unsigned(), key, "a whole number, 0 or more");
      request.top = value;
    } else if (key == "weights") {
      Require(value.is_object() && std::ranges::all_of(value, &nlohmann::json::is_number), key,
              "an object of features and numbers");
      for (const auto& [feature, weight] : value.items()) {
        SetWeight(request.weighting, feature, weight);
      }
    } else {
      throw Error(fmt::format("\"{}\" is not a key of a request.", key));
    }
  }
  return request;
}

}  // namespace

void AnswerBatch(SearchSession& session, const SearchRequest& defaults, const Job& job) {
  for (std::string line; ReadRequestLine(line);) {
    job.ThrowIfCancelled();
    try {
      const SearchRequest request = ParseBatchLine(session, line, defaults);
      PrintJson(session.Search(request).report);
    } catch (const std::exception& error) {
      PrintJson({{"error", NoteAnyDamage(session.Store().File(), error)}});
    }
  }
  job.ThrowIfCancelled();  // A signal ends the wait for a line.
}

}  // namespace akin::cli
