#pragma once

#include <filesystem>

#include "core/base/job.h"
#include "core/store/backup.h"

namespace akin {

struct RepairSummary {
  std::string Losses() const;  // In words for the user; empty if there were none.

  // Set if some of what the user made could not be read.
  std::filesystem::path damaged_copy;  // The file as it was.
  std::filesystem::path backup;        // The automatic backup that filled the gaps, if any.
};

// Rebuilds the collection from all rows that can be read. The next update reads the files whose
// rows were lost, and trains the index anew. Throws Error, changing nothing, if the file is no
// collection, is being updated, or has too little room beside it.
RepairSummary RepairCollection(const std::filesystem::path& path, const Job& job = {});

// Exports what a repair would keep, and leaves the collection as it is.
BackupSummary ExportBackupOfDamaged(const std::filesystem::path& file,
                                    const std::filesystem::path& backup);

}  // namespace akin
