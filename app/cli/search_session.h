#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "app/cli/command.h"
#include "core/collection/collection.h"
#include "core/image/decoder.h"
#include "core/search/searcher.h"

namespace akin::cli {

// X, Y, width and height, in pixels of the upright original.
using PixelRegion = std::array<int, 4>;

// Throws Error if the words are blank.
Example WordsExample(const std::string& words);

// Between paths and JSON on one side, and the Searcher on the other.
class SearchSession {
 public:
  explicit SearchSession(const Context& context);

  Collection& Store() { return collection_; }

  // The collection's picture at that path, or else the file itself, decoded.
  Example ExampleAt(const std::filesystem::path& path,
                    const std::optional<PixelRegion>& region = {});

  SearchResult Search(const SearchRequest& request) const { return searcher_.Search(request); }

  // {"results", "matches", "weights", "axes"}, with the reasons for each result if asked.
  nlohmann::ordered_json Report(const SearchRequest& request, const SearchResult& result,
                                bool explain) const;

 private:
  struct OutsidePicture {
    std::filesystem::file_time_type changed;
    Bytes thumbnail;
    cv::Size size;
  };

  const OutsidePicture& Outside(const std::filesystem::path& path);

  const Context& context_;
  Collection collection_;
  Searcher searcher_;
  Decoder decoder_;
  std::map<std::filesystem::path, OutsidePicture> outside_;  // Batches name them again and again.
};

}  // namespace akin::cli
