#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>

#include "core/base/job.h"
#include "core/image/decoder.h"
#include "core/store/catalogue.h"

namespace akin {

// X, Y, width and height, in pixels of the upright original.
using PixelRegion = std::array<int, 4>;

// Between examples and the files behind them, for both programs. It remembers what it has decoded.
// Any thread may use it.
class ExampleFiles {
 public:
  explicit ExampleFiles(const Collection& collection) : collection_(collection) {}

  // The collection's picture at this path or, where it has none, the file itself, decoded.
  Example At(const std::filesystem::path& path, const std::optional<PixelRegion>& region = {},
             const Job& job = {});

  // The request as it is to be searched; save the original. A picture whose file was edited since
  // the last update gets the present pixels as its `thumbnail`. One that has left the collection
  // becomes an outside example with its last thumbnail, or is dropped if there is none.
  SearchRequest AsTheyAreNow(SearchRequest request, const Job& job = {});

 private:
  struct DecodedFile {
    FileState state;
    Bytes thumbnail;
    cv::Size size;
  };

  DecodedFile Decode(const std::filesystem::path& path, const Job& job);
  std::vector<bool> FindRewritten(const std::vector<std::optional<Picture>>& pictures,
                                  const Job& job);
  std::optional<DecodedFile> DecodeIfEdited(const Picture& picture, const Job& job);

  const Collection& collection_;
  std::mutex mutex_;
  Decoder decoder_;
  std::map<std::filesystem::path, DecodedFile> decoded_;
  std::atomic<std::chrono::steady_clock::time_point> drives_rest_until_{};
};

}  // namespace akin
