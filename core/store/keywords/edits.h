#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/types.h"
#include "core/store/collection.h"

// The user's edits of keywords and stars, as they are stored. One is pending until a sidecar has
// it. It is kept after that too, in case the picture moves without its sidecar.
namespace akin {

struct KeywordEdit {
  std::string keyword;
  bool present = false;
  bool pending = false;
};

struct RatingEdit {
  int stars = 0;
  int former = 0;  // What the file said when the user set it.
  bool pending = false;
};

struct PictureEdits {
  std::vector<KeywordEdit> keywords;
  std::optional<RatingEdit> rating;
};

PictureEdits LoadEdits(const Collection& collection, PictureId picture);

// Those that the picture has already stand.
void AddEdits(Collection& collection, PictureId picture, const PictureEdits& edits);
void DeleteEdits(Collection& collection, PictureId picture);

std::vector<PictureId> PicturesWithPendingEdits(const Collection& collection);

// Those of `edits` that were pending are in a sidecar now. What the user has changed since they
// were loaded is pending.
void MarkWritten(Collection& collection, PictureId picture, const PictureEdits& edits);

// Pictures whose files no longer say what was written.
std::vector<PictureId> PicturesWithContradictedEdits(const Collection& collection);
void DropContradictedEdits(Collection& collection, PictureId picture);
void RenewContradictedEdits(Collection& collection, PictureId picture);  // They are pending again.

// Tells filters that edits or suggestions have changed.
void NoteEdits(Collection& collection);

}  // namespace akin
