#include <algorithm>
#include <atomic>

#include "core/base/parallel.h"
#include "core/models/embedding.h"
#include "core/models/model.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

// For each thread between two commits: a few seconds of work at most.
constexpr std::size_t kPicturesPerThread = 16;

}  // namespace

std::size_t FillLearned(Collection& collection, FamilyIndex family, const Job& job) {
  const ModelInfo& model = ModelOf(family);
  if (!ModelInstalled(model)) return 0;
  const std::vector<PictureId> lacking = PicturesLacking(collection, family);
  const std::size_t batch_size = kPicturesPerThread * ThreadCount();
  std::atomic<std::size_t> started = 0;
  std::size_t embedded = 0;
  // The user may remove the model meanwhile.
  for (std::size_t begin = 0; begin < lacking.size() && ModelInstalled(model);
       begin += batch_size) {
    const auto batch =
        std::span(lacking).subspan(begin, std::min(batch_size, lacking.size() - begin));
    std::vector<Description> descriptions(batch.size());
    {
      const ReadTransaction snapshot(collection);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        // A picture may have left since the list was made.
        if (LoadThumbnail(collection, batch[i]).empty()) continue;
        descriptions[i] = LoadDescription(collection, batch[i]);
      }
    }
    ParallelFor(batch.size(), [&](std::size_t i) {
      job.Report(Stage::kEmbedding, started++, lacking.size());
      if (!descriptions[i].thumbnail.empty()) AddLearned(descriptions[i], family);
    });
    WriteTransaction transaction(collection);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Description& description = descriptions[i];
      if (description.thumbnail.empty() || description.values[family].empty()) continue;
      SaveValues(collection, batch[i], family, description.values[family]);
      ++embedded;
    }
    transaction.Commit();
  }
  if (!lacking.empty()) job.Report(Stage::kEmbedding, started, lacking.size());
  return embedded;
}

}  // namespace akin
