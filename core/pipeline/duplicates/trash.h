#pragma once

#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/platform/desktop_trash.h"
#include "core/search/duplicates/groups.h"
#include "core/store/keywords/edits.h"
#include "core/store/keywords/keywords.h"
#include "core/store/missing_pictures.h"
#include "core/store/saved_searches.h"

namespace akin {

// One line of the list that the user confirms, with the pictures as they were shown.
struct Removal {
  Picture extra;
  Picture keeper;
  DuplicateKind kind = DuplicateKind::kIdentical;
};

struct TrashedPicture {
  Removal removal;
  PictureIdentity identity;
  std::vector<TrashedFile> files;  // The picture, and then its sidecars.
  PictureEdits edits;              // Its own, of keywords and stars.
  TagChange unpass;                // Takes from the keeper what it got from this one.
};

// What was done, and all that undoing it needs.
struct TrashReport {
  std::vector<TrashedPicture> trashed;
  std::vector<SkippedFile> refused;   // Left where they were, each with a sentence for the user.
  std::vector<SavedSearch> searches;  // Those whose marks were passed on, as they were before.
};

// Moves each extra, with its sidecars, to the desktop's Trash, takes it out of the collection, and
// passes its marks and keywords to its keeper. Just before each move it checks that both files are
// as they were shown, that the keeper stays and is another file and no link, and that identical
// files agree in every byte. Cancelling ends it early, with a report.
TrashReport MoveToTrash(Collection& collection, std::span<const Removal> removals, const Job& job);

// Puts the files back, never over another, and gives them back their marks and keywords. They
// rejoin the collection at the next update. Returns those that could not be put back.
std::vector<SkippedFile> UndoTrash(Collection& collection, const TrashReport& report);

// What MoveToTrash does to each stored search, for one that is open. Returns whether it changed.
bool PassMarksToKeepers(std::span<const TrashedPicture> trashed, SavedSearch& search);

}  // namespace akin
