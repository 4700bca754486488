#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/image/copies/copy_signature.h"

namespace akin {

// An inverted file of keypoints with Hamming embedding: a descriptor's lowest bits choose its
// bucket, and the next 32 are kept to check it. The work for one picture is bounded, whatever the
// index holds. This class only views the words, so they can lie in a mapped file.
class KeypointIndex {
 public:
  using Visitor = std::function<void(PictureId, const CopySignature&)>;

  // `for_each` is called twice, and must visit the same pictures, about `pictures` of them.
  static std::vector<std::uint32_t> Build(std::size_t pictures,
                                          const std::function<void(const Visitor&)>& for_each);

  // Throws Error unless the words have the length that they state.
  explicit KeypointIndex(std::span<const std::uint32_t> words);

  // At most `count` pictures that share keypoints with this one, the likeliest first.
  std::vector<PictureId> Candidates(const CopySignature& signature, std::size_t count) const;

 private:
  int key_bits_ = 0;
  std::span<const std::uint32_t> starts_;  // For each bucket, its first entry.
  std::span<const std::uint32_t> checks_;  // One an entry. As many pictures follow them.
};

}  // namespace akin
