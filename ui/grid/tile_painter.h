#pragma once

#include <QPalette>
#include <QRect>

#include "ui/grid/picture_list.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

// One tile: a picture with nothing around it. Its buttons and its caption lie on it, and show only
// under the pointer or the keyboard.
namespace akin::ui {

enum class TilePart { kPicture, kRelevant, kIrrelevant, kFindSimilar, kStack };

struct TileState {
  Tile tile;
  Role role = Role::kNone;
  std::optional<Area> part;  // The part that the example or the mark is about.
  const Thumbnail* thumbnail = nullptr;
  int stars = 0;
  bool selected = false;
  bool focused = false;
  std::optional<TilePart> hovered;
};

QRect PartOfTile(const QRect& tile, TilePart part);
TilePart PartAt(const QRect& tile, const TileState& state, QPoint point);

void PaintTile(QPainter& painter, const QRect& tile, const TileState& state);

// All that is known of it, one fact a line, the file's name first.
QStringList DescribeTile(const TileState& state);

// A tick in a circle, a cross in a square, or a lens for an example.
void PaintBadge(QPainter& painter, const QRectF& box, Role role);

}  // namespace akin::ui
