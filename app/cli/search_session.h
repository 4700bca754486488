#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "app/cli/command.h"
#include "core/image/decoder.h"
#include "core/search/searcher.h"
#include "core/store/catalogue.h"
#include "core/store/collection.h"

namespace akin::cli {

struct AnswerOptions {
  bool explain = false;  // Add the reasons for each result.
  bool ask = false;      // Give the questions as the results.
};

// Between paths and JSON on one side, and the Searcher on the other.
class SearchSession {
 public:
  SearchSession(const Context& context, const AnswerOptions& options);

  Collection& Store() { return collection_; }

  // Takes a path or a file URI, which may end in a part: photo.jpg#xywh=X,Y,W,H.
  Example ExampleAt(const std::string& name, const std::optional<PixelRegion>& region = {}) const;

  struct Answer {
    std::vector<Hit> hits;
    nlohmann::ordered_json report;  // As docs/command-line.md shows it.
  };
  Answer Search(const SearchRequest& request) const;

 private:
  nlohmann::ordered_json ResultsJson(const SearchRequest& request, const PreparedSearch& search,
                                     SearchResult& result) const;

  const Context& context_;
  AnswerOptions options_;
  Collection collection_;
  Searcher searcher_;
};

}  // namespace akin::cli
