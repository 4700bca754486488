#include "core/pipeline/refresh_metadata.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/store/file_metadata.h"
#include "core/store/query.h"

namespace akin {
namespace {

struct Refreshed {
  std::uint64_t content_hash = 0;
  std::optional<Metadata> metadata;
};

void RefreshBatch(Collection& collection, std::span<const ChangedFile> files, DecoderPool& decoders,
                  const Job& job) {
  std::vector<Refreshed> batch;
  for (const ChangedFile& file : files) {
    Query known(collection, "SELECT content_hash FROM located_pictures WHERE id = ?", file.former);
    batch.push_back({static_cast<std::uint64_t>(known.FirstInteger().value_or(0))});
  }
  ParallelFor(files.size(), [&](std::size_t i) {
    const std::string& path = files[i].path;
    try {
      decoders.Read(path, [&](Decoder& decoder) {
        if (batch[i].content_hash == 0)
          batch[i].content_hash = decoder.Hashes(path, job.stop).whole;
        batch[i].metadata = decoder.ReadMetadata(path, job.stop);
      });
    } catch (const DecodeError&) {
      batch[i].metadata.reset();  // The picture stays as it is.
    }
  });
  WriteTransaction transaction(collection);
  Query store_hash(
      collection,
      "UPDATE files SET content_hash = ? WHERE id = (SELECT file FROM pictures WHERE id = ?)");
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& [content_hash, metadata] = batch[i];
    store_hash.Restart(content_hash, files[i].former).Run();
    if (metadata)
      StoreFileMetadata(collection, files[i].former, *metadata, files[i].metadata_stamp);
  }
  // Another program may have given a picture a keyword that is taught here.
  Execute(collection, "UPDATE taught_keywords SET suggested_at = 0");
  transaction.Commit();
}

}  // namespace

void RefreshMetadata(Collection& collection, std::span<const ChangedFile> files,
                     DecoderPool& decoders, const Job& job) {
  constexpr std::size_t kBatch = 256;
  for (std::size_t begin = 0; begin < files.size(); begin += kBatch) {
    job.Report(Stage::kReading, begin, files.size());
    RefreshBatch(collection, files.subspan(begin, std::min(kBatch, files.size() - begin)), decoders,
                 job);
  }
}

}  // namespace akin
