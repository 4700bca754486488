#include "core/pipeline/check.h"

#include "core/index/table.h"
#include "core/platform/checksum_file.h"
#include "core/store/repair/check.h"

namespace akin {

void CheckCollection(const Collection& collection, const Job& job) {
  constexpr std::size_t kLargestCollectionRead = 32 << 20;
  constexpr std::size_t kLargestCacheRead = 256 << 20;
  if (std::filesystem::file_size(collection.File()) <= kLargestCollectionRead) {
    CheckAllTables(collection);
  } else {
    CheckUserTables(collection);
  }
  const std::filesystem::path cache = CachePath(collection);
  if (IsReadable(cache) && !MatchesChecksum(cache, MappedFile(cache), kLargestCacheRead)) {
    RemoveWithChecksum(cache);
  }
  LoadRecommendation(collection);
  const SignatureTable as_searches_load_it(collection, job);
}

}  // namespace akin
