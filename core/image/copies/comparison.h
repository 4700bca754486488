#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "core/image/copies/overlap.h"
#include "core/image/copies/residual.h"
#include "core/image/copies/verdict.h"

// Comparisons of two superimposed pictures. They find differences of tone, marks and borders; the
// map between the pictures tells the rest.
namespace akin {

// Whether enough of the overlap is shaded as photos are, and a third of that agrees.
bool ShowsPhoto(const Overlap& thumbnails);

struct PhotoComparison {
  Differences differences = 0;
  bool faint_change = false;  // Too faint or small to judge by the thumbnails.
  bool has_paper = false;     // Much is of one shade, as where a photo is part of a page or screen.
};

// Allows any grading, a border that hides part of the other, and a mark that only one has. None if
// anything else differs.
std::optional<PhotoComparison> ComparePhotos(const Overlap& thumbnails);

// For pages, screens, icons and skies, where any stroke may be what matters. Allows only a change
// of tone throughout. None if anything else differs.
std::optional<Differences> CompareFlatPictures(const Overlap& thumbnails);

// For pages and screens of one layout: whether each has strokes where the other has its own. What
// is drawn in, highlighted, blacked out or blurred does not count, nor does anything in a photo.
bool HasOtherWriting(const Overlap& thumbnails);

// Whether no stroke differs, down to one digit.
bool HaveSameStrokes(const Overlap& originals, ToneModel model);

}  // namespace akin
