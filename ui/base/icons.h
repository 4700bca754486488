#pragma once

#include <QIcon>

class QPainter;

namespace akin::ui {

enum class Glyph {
  kBack,
  kCalendar,
  kCompare,
  kCross,
  kDown,
  kExplore,
  kExport,
  kFit,
  kFolder,
  kFound,

  kInfo,
  kMenu,
  kNext,
  kOffline,
  kPause,
  kPicture,
  kPlus,
  kPrevious,
  kRectangle,
  kRedo,
  kRegions,
  kResume,
  kSaved,
  kSearch,
  kSidebar,
  kSidePanel,
  kSort,
  kStack,
  kTag,
  kTick,
  kTrash,
  kUndo,
  kWarning,
};

void PaintGlyph(QPainter& painter, Glyph glyph, const QRectF& box, const QColor& colour,
                double line_width = 1.8);

// Drawn when needed in the palette's text colour, so it suits any theme and any scale.
QIcon Icon(Glyph glyph);

}  // namespace akin::ui
