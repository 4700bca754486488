#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "core/base/job.h"
#include "core/index/keypoint_search.h"
#include "core/search/duplicates/copy_graph.h"
#include "core/search/result.h"

namespace akin {

struct VerifiedCopy {
  PictureId picture = 0;
  SamePhoto of;
};

// What searches need to know of copies. Each part is loaded when it is first used. Any thread may
// call it.
class CopySearch {
 public:
  explicit CopySearch(const Collection& collection) : collection_(collection) {}

  const CopyGraph& Graph() const;

  // The copies and edits of the query's whole pictures, the likeliest original first. None unless
  // it is a plain search: by Akin's own method, without marks. Those of the collection's pictures
  // are on record; an outside picture is verified once, and remembered.
  std::vector<VerifiedCopy> CopiesOfQuery(const SearchRequest& request, const Job& job = {}) const;

 private:
  using Found = std::vector<std::pair<ContentId, Verdict>>;

  Found Recorded(ContentId content) const;
  Found Verified(const Example& example, const Job& job) const;
  ComparedPicture LoadExample(const Example& example, const OriginalReader& read,
                              const Job& job) const;

  const Collection& collection_;
  mutable std::once_flag graph_loaded_;
  mutable std::unique_ptr<const CopyGraph> graph_;

  mutable std::mutex mutex_;  // Guards the rest.
  mutable std::unique_ptr<const KeypointSearch> keypoints_;
  mutable Decoder decoder_{{.patience = std::chrono::seconds(10)}};
  mutable std::deque<std::pair<Example, Found>> recent_;
};

}  // namespace akin
