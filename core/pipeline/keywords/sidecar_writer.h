#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/image/tag_writer.h"
#include "core/store/catalogue.h"
#include "core/store/keywords/edits.h"

namespace akin {

// Settings of the collection. Each is on if it has any value.
inline constexpr auto kShortSidecarsSetting = "sidecars.short_names";  // photo.xmp
inline constexpr auto kAutomaticSidecarsSetting = "sidecars.automatic";

struct SidecarSummary {
  std::size_t written = 0;           // Pictures.
  std::vector<SkippedFile> waiting;  // Their edits stay pending.
  // Pictures that another program has rated since the user did here. Its stars stand.
  std::vector<std::filesystem::path> rated_elsewhere;
};

// Merges the pending edits into every XMP sidecar that a picture has, or into a new one.
SidecarSummary WriteSidecars(Collection& collection, const DecoderOptions& options = {},
                             const Job& job = {});

// For edits that were written, but that the files no longer show. Where a sound sidecar says
// otherwise, another program has had the last word. Where it is gone, they are pending again.
void ReconcileEdits(Collection& collection, const DecoderOptions& options, const Job& job);

// The name that a new sidecar of this file gets.
std::filesystem::path NewSidecarPath(const Collection& collection, std::filesystem::path picture);

enum class WhichEdits { kPending, kAll };
TagRequest RequestOf(const PictureEdits& edits, WhichEdits which);

}  // namespace akin
