#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/image/copies/alignment.h"
#include "core/image/copies/keypoint_index.h"
#include "core/image/decoder.h"
#include "core/platform/file.h"
#include "core/store/contents.h"

namespace akin {

// Finds the contents that a picture's keypoints align with, among those recorded when this was
// made. Most are in the collection's ".keypoints" file, and the newest are indexed in memory. Any
// thread may use it, with any connection to the collection.
class KeypointSearch {
 public:
  explicit KeypointSearch(const Collection& collection);
  KeypointSearch(const KeypointSearch&) = delete;
  KeypointSearch& operator=(const KeypointSearch&) = delete;

  // Offers the aligned contents to `verify`, the likeliest first, with the map from this picture.
  // It stops after a few for which that returns false, so a thousand like forms cost no more.
  void VerifyLikeliest(const Collection& collection, const CopySignature& signature,
                       std::optional<ContentId> itself,
                       const std::function<bool(ContentId, const PixelMap&)>& verify) const;

 private:
  MappedFile file_;
  std::vector<std::uint32_t> newest_;
  std::vector<KeypointIndex> indexes_;
};

// Writes the file anew if too many contents are missing from it. Needs an IndexLock.
void RefreshKeypointFile(Collection& collection);

// Reads a file at kVerifyingSide, and may throw DecodeError.
using OriginalReader = std::function<DecodedPicture(const std::filesystem::path&)>;

// For ComparedPicture::read_original. It gives nothing if the file is no longer in this state.
std::function<cv::Mat3b()> ReadOnce(OriginalReader read, std::filesystem::path file,
                                    FileState state);

// None if the picture has left.
std::optional<ComparedPicture> LoadForComparing(const Collection& collection,
                                                const Picture& picture, OriginalReader read);

}  // namespace akin
