#pragma once

#include <functional>

#include "core/features/extractor.h"
#include "core/pipeline/decoder_pool.h"
#include "core/store/catalogue.h"
#include "core/store/descriptions.h"

namespace akin {

// Everything that is derived from a picture is brought up to date here, whether the picture is new,
// an extractor is, or a version has changed. Work is committed as it goes, so any run resumes.

// The stored families that run at import: the quick ones, and all that need the original, so that
// it is decoded only once.
FamilySet ImportedFamilies();
// The other stored families that can run.
FamilySet DeferredFamilies();

// The longer side that these families need the original decoded at.
int DecodingSide(FamilySet families);

class Backfill {
 public:
  // Finds the pictures that lack any of these families.
  Backfill(Collection& collection, FamilySet families);

  FamilySet Pending() const { return pending_; }

  // First what is `in_view`, and then the newest. Decodes an original only for extractors that need
  // it, and leaves those pending while it is offline. `checkpoint` is called between commits, now
  // and then.
  void Run(DecoderPool& decoders, const Job& job, const std::function<void()>& checkpoint = {},
           const std::function<std::vector<PictureId>()>& in_view = {});

 private:
  struct Task {
    Picture picture;
    FamilySet families;
  };

  std::vector<Task> TakeBatch(std::vector<PictureId> wanted, std::size_t size);
  std::vector<PackedFeatures> Extract(const Task& task, DecoderPool& decoders,
                                      const Job& job) const;

  Collection& collection_;
  std::map<PictureId, FamilySet> missing_;
  std::vector<PictureId> queue_;  // The next is last. Those that are no longer missing are done.
  FamilySet pending_;
};

}  // namespace akin
