#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "core/index/table.h"
#include "core/search/duplicates/copy_search.h"
#include "core/search/example_files.h"
#include "core/search/example_signatures.h"
#include "core/store/filter/filter.h"

namespace akin {

// For each row of the table, whether it may be a result.
using RowMask = std::vector<bool>;

// A collection's models and signatures as they were when this was made. Any thread may use it.
class SearchIndex {
 public:
  explicit SearchIndex(const std::filesystem::path& collection_file);

  std::size_t Size() const { return size_; }

  const Collection& Store() const { return collection_; }
  const Recommendation& CurrentRecommendation() const { return recommendation_; }
  const SignatureTable& Table() const { return *table_; }
  const CopySearch& Copies() const { return copies_; }
  ExampleFiles& Files() const { return files_; }
  ExampleSignatures& Signatures() const { return *signatures_; }

  // The blocks of these families that count, with their weights. Throws Error if none counts.
  Blocks Weigh(const Weighting& weighting, FamilySet families) const;

  // Without the pictures that have left the collection since the signatures were made.
  std::shared_ptr<const RowMask> Passing(const Filter& filter) const;

  // Takes the path as the collection spells it, and looks at no drive.
  std::optional<PictureId> PictureAt(const std::filesystem::path& path) const;

 private:
  Collection collection_;
  std::size_t size_ = 0;
  Recommendation recommendation_;
  std::optional<SignatureTable> table_;
  std::shared_ptr<const RowMask> present_;

  CopySearch copies_{collection_};
  mutable ExampleFiles files_{collection_};
  mutable std::optional<ExampleSignatures> signatures_;
  mutable std::mutex filter_mutex_;
  mutable Filter last_filter_;
  mutable FilterStamp last_stamp_;
  mutable std::shared_ptr<const RowMask> last_passing_;
};

}  // namespace akin
