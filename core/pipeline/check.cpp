#include "core/pipeline/check.h"

#include "core/index/table.h"
#include "core/platform/checksum_file.h"
#include "core/store/checksum.h"
#include "core/store/contents.h"
#include "core/store/damage.h"
#include "core/store/repair/check.h"

namespace akin {
namespace {

// Searches read these from the caches, so they would meet damage only when those are written anew.
void CheckSignaturesAndKeypoints(const Collection& collection) {
  const ReadTransaction snapshot(collection);
  std::map<std::int64_t, SignatureShape> shapes;
  for (const auto& [family, segment] : LoadSegments(collection, Publication::kPublished)) {
    shapes[segment.id] = LoadEncoder(collection, segment).Shape();
  }
  for (Query row(collection, "SELECT segment, data FROM signatures"); row.Next();) {
    const auto shape = shapes.find(row.Integer(0));
    if (shape != shapes.end()) SignatureView::Parse(WithoutChecksum(row.View(1)), shape->second);
  }
  ForEachCopySignature(collection, 0, [](ContentId, const CopySignature&) {});
}

}  // namespace

void CheckCollection(const Collection& collection, const Job& job) {
  constexpr std::size_t kLargestCollectionRead = 32 << 20;
  constexpr std::size_t kLargestCacheRead = 256 << 20;
  if (std::filesystem::exists(DamageNoteOf(collection.File()))) throw CollectionDamaged();
  if (std::filesystem::file_size(collection.File()) <= kLargestCollectionRead) {
    CheckAllTables(collection);
    CheckSignaturesAndKeypoints(collection);
  } else {
    CheckUserTables(collection);
  }
  for (const std::filesystem::path& cache : CachePaths(collection)) {
    if (IsReadable(cache) && !MatchesChecksum(cache, MappedFile(cache), kLargestCacheRead)) {
      RemoveWithChecksum(cache);
    }
  }
  LoadRecommendation(collection);
  const SignatureTable as_searches_load_it(collection, job);
}

}  // namespace akin
