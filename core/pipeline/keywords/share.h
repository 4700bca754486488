#pragma once

#include "core/pipeline/export.h"

namespace akin {

struct ShareOptions {
  std::optional<int> longest_side;  // Makes JPEG files of at most this size, upright and in sRGB.
  bool with_keywords = true;        // Also stars, title and caption; inside the copy if it can be.
  bool with_position = false;       // For resized copies. The others keep what they have.
  bool as_zip = false;
};

// Copies for other people, in a folder or a new ZIP file. Nothing is overwritten, suggestions stay
// out, and the originals' sidecars stay behind.
ExportSummary ExportForOthers(const Collection& collection, std::span<const PictureId> pictures,
                              const std::filesystem::path& target, const ShareOptions& options,
                              const Job& job = {});

}  // namespace akin
