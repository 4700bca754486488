#pragma once

#include <optional>
#include <string>
#include <vector>

namespace akin {

// Asks the decoder process for bytes with a picture's keywords and stars in them. It writes no
// file.
struct TagRequest {
  enum class Kind {
    kSidecar,        // `content` is the sidecar as it is now, or empty.
    kSidecarOfCopy,  // For a format that takes no keywords.
    kCopy,           // The picture's file itself.
    kResizedCopy,    // `content` is a JPEG file of its pixels.
  };

  Kind kind = Kind::kSidecar;
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::optional<int> rating;
  bool with_keywords = true;   // For a resized copy.
  bool with_position = false;  // Likewise.
  std::string content;
};

}  // namespace akin
