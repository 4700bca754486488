#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/index/table.h"
#include "core/store/search_request.h"

namespace akin {

// For each row of the table, whether it may be a result.
using RowMask = std::vector<bool>;

// A collection's models and signatures as they were when this was made. Any thread may use it.
class SearchIndex {
 public:
  explicit SearchIndex(const std::filesystem::path& collection_file);

  // While this is 0, only Store and CurrentRecommendation may be called.
  std::size_t Size() const { return size_; }

  const Collection& Store() const { return collection_; }
  const Recommendation& CurrentRecommendation() const { return recommendation_; }
  const Encoder& Models() const { return encoder_; }
  const SignatureTable& Table() const { return *table_; }

  // The blocks that count, with their weights; of the learned families only those in `learned`.
  // Throws Error if none counts.
  Blocks Weigh(const Weighting& weighting, FamilySet learned) const;

  // Without the pictures that have left the collection since the signatures were made.
  std::shared_ptr<const RowMask> Passing(const Filter& filter) const;

 private:
  Collection collection_;
  std::size_t size_ = 0;
  Recommendation recommendation_;
  Encoder encoder_;
  std::optional<SignatureTable> table_;
  std::shared_ptr<const RowMask> present_;

  mutable std::mutex filter_mutex_;
  mutable Filter last_filter_;
  mutable std::shared_ptr<const RowMask> last_passing_;
};

}  // namespace akin
