#include "app/cli/search_batch.h"

#include <fmt/core.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "app/cli/search_options.h"

namespace akin::cli {
namespace {

void Require(bool holds, const std::string& key, std::string_view expected) {
  if (!holds) throw Error(fmt::format("\"{}\" must be {}.", key, expected));
}

std::vector<Example> ExamplesFromJson(SearchSession& session, const std::string& key,
                                      const nlohmann::json& paths,
                                      const std::optional<PixelRegion>& region) {
  Require(paths.is_array() && std::ranges::all_of(paths, &nlohmann::json::is_string), key,
          "a list of paths");
  Require(paths.size() <= kMostExamples, key, fmt::format("at most {} paths", kMostExamples));
  std::vector<Example> examples;
  for (const nlohmann::json& path : paths) {
    examples.push_back(session.ExampleAt(path, region));
  }
  return examples;
}

SearchRequest ParseBatchLine(SearchSession& session, const std::string& line,
                             SearchRequest request) {
  const auto document = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!document.is_object()) throw Error("A request must be one JSON object on one line.");
  std::optional<PixelRegion> region;
  if (const auto box = document.find("region"); box != document.end() && !box->is_null()) {
    const auto is_int = [](const nlohmann::json& number) {
      return number.is_number_integer() && number.get<double>() == number.get<int>();
    };
    Require(box->is_array() && box->size() == 4 && std::ranges::all_of(*box, is_int), "region",
            "[X, Y, W, H] in pixels");
    Require(document.value("query", nlohmann::json()).size() == 1, "query",
            "one picture where a region is given");
    region = box->get<PixelRegion>();
  }
  for (const auto& [key, value] : document.items()) {
    if (value.is_null() || key == "region") continue;
    if (key == "query") {
      request.query = ExamplesFromJson(session, key, value, region);
    } else if (key == "text") {  // Keys come in order, so the query is read by now.
      Require(value.is_string(), key, "a string");
      request.query.push_back(WordsExample(value));
    } else if (key == "relevant") {
      request.relevant = ExamplesFromJson(session, key, value, {});
    } else if (key == "irrelevant") {
      request.irrelevant = ExamplesFromJson(session, key, value, {});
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
  for (std::string line; std::getline(std::cin, line);) {
    job.ThrowIfCancelled();
    try {
      const SearchRequest request = ParseBatchLine(session, line, defaults);
      PrintJson(session.Search(request).report);
    } catch (const std::exception& error) {
      PrintJson({{"error", error.what()}});
    }
  }
  job.ThrowIfCancelled();  // A signal ends the wait for a line.
}

}  // namespace akin::cli
