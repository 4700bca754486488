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

// X, Y, width and height, in pixels of the upright original.
using PixelRegion = std::array<int, 4>;

// Throws Error if the words are blank.
Example WordsExample(const std::string& words);

struct AnswerOptions {
  bool explain = false;  // Add the reasons for each result.
  bool ask = false;      // Give Searcher::Questions as the results.
};

// Between paths and JSON on one side, and the Searcher on the other.
class SearchSession {
 public:
  SearchSession(const Context& context, const AnswerOptions& options);

  Collection& Store() { return collection_; }

  // The collection's picture at that path or file URI. Where it has none, or the file has since
  // become another picture, the file itself, decoded.
  Example ExampleAt(const std::string& name, const std::optional<PixelRegion>& region = {});

  SearchResult Search(const SearchRequest& request) const;

  // {"results", "matches", "weights", "axes"}
  nlohmann::ordered_json Report(const SearchRequest& request, const SearchResult& result) const;

 private:
  struct OutsidePicture {
    std::filesystem::file_time_type changed;
    Bytes thumbnail;
    cv::Size size;
  };

  const OutsidePicture& Outside(const std::filesystem::path& path);
  bool IsOutdated(const Picture& picture);

  const Context& context_;
  AnswerOptions options_;
  Collection collection_;
  Searcher searcher_;
  Decoder decoder_;
  std::map<std::filesystem::path, OutsidePicture> outside_;  // Batches name them again and again.
};

}  // namespace akin::cli
