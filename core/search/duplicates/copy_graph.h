#pragma once

#include <unordered_map>
#include <vector>

#include "core/store/contents.h"
#include "core/store/not_duplicates.h"

namespace akin {

// A picture that has an identical file, a copy, an edit or a burst in the collection.
struct LinkedPicture {
  Picture picture;
  std::int64_t inode = 0;
  ContentId content = 0;
  std::uint64_t digest = 0;      // A hash of every byte; 0 until it is known.
  float sharpness = 0;           // Of the thumbnail.
  float original_sharpness = 0;  // Of a burst's frame; 0 until it is known.
  bool raw = false;
};

// The recorded verdicts as they were when this was made, less what the user has said is wrong.
class CopyGraph {
 public:
  struct Link {
    const LinkedPicture* other;
    Verdict verdict;  // How the other differs.
  };

  explicit CopyGraph(const Collection& collection);

  const std::vector<LinkedPicture>& Pictures() const { return pictures_; }  // By id.
  const LinkedPicture* Find(PictureId picture) const;  // Null if it has no link.

  // The pictures that were verified against this one itself. Likeness does not chain.
  std::vector<Link> LinksOf(const LinkedPicture& picture) const;

 private:
  std::vector<LinkedPicture> pictures_;
  std::unordered_map<ContentId, std::vector<std::size_t>> holders_;
  std::unordered_map<ContentId, std::vector<std::pair<ContentId, Verdict>>> pairs_;
  std::set<FingerprintPair> not_duplicates_;
};

// The sharpness of each, from the originals if all have been measured so.
std::vector<float> SharpnessOfFrames(std::span<const LinkedPicture* const> frames);

}  // namespace akin
