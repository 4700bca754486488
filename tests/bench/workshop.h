#pragma once

#include <filesystem>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "core/image/decoder.h"
#include "core/image/thumbnail.h"

namespace akin::bench {

// The inputs of the benchmark. Each is made in the work folder when it is first needed, and kept.
class Workshop {
 public:
  struct Options {
    std::filesystem::path baseline;
    std::size_t sample = SIZE_MAX;
  };

  // `photos` holds small photos, in one folder for each class.
  Workshop(const std::filesystem::path& photos, const std::filesystem::path& work, Options options);

  const std::filesystem::path& Photos() const { return photos_; }
  const std::vector<std::filesystem::path>& PhotoFiles() const { return files_; }
  cv::Mat3b Photo(std::size_t number, int side = kThumbnailSide);  // Numbers wrap round.
  const std::filesystem::path& Baseline() const { return options_.baseline; }
  std::size_t SampleSize() const { return std::min(options_.sample, files_.size()); }

  std::filesystem::path operator/(const std::string& name) const { return work_ / name; }

  // Folders of pictures.
  std::filesystem::path Variations();             // Ten crops of each photo, mirrored and tinted.
  std::filesystem::path Sample();                 // Spread evenly over the photos.
  std::filesystem::path CameraPhotos(int count);  // Enlarged to twelve megapixels, with grain.
  std::filesystem::path Newcomers();              // A hundred further variations.

  // Collections.
  std::filesystem::path Thousand();  // Of so many variations.
  std::filesystem::path Small();     // Of the photos.
  std::filesystem::path Large();     // Of the variations.
  // Of the photos, with both models, which this program and its children see until they are hidden.
  std::filesystem::path WithModels();
  void HideModels() const;
  // So many perturbed signatures for each of the source's, without files.
  std::filesystem::path Multiplied(const std::filesystem::path& source, int times) const;

  // The collection's path, once whatever was there is deleted.
  std::filesystem::path Vacant(const std::string& name) const;
  std::filesystem::path CopyOf(const std::filesystem::path& collection) const;

  // Calls `make` with the folder to fill, unless an earlier run has filled it.
  std::filesystem::path Folder(const std::string& name,
                               const std::function<void(const std::filesystem::path&)>& make) const;

 private:
  std::filesystem::path Indexed(const std::string& name, const std::filesystem::path& folder) const;

  std::filesystem::path photos_;
  std::filesystem::path work_;
  Options options_;
  std::vector<std::filesystem::path> files_;
  Decoder decoder_;
};

std::filesystem::path CliProgram();
// The command line that runs akin-cli on a collection.
std::vector<std::string> Cli(const std::filesystem::path& collection,
                             const std::vector<std::string>& arguments);

// Fills an empty collection with `times` perturbed signatures for each of the source's.
void MultiplyCollection(const std::filesystem::path& source, int times,
                        const std::filesystem::path& target);

}  // namespace akin::bench
