#pragma once

#include <QPalette>
#include <QRect>

#include "ui/grid/picture_list.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

// One tile: a picture above a line with its name or score, between the two buttons that mark it.
namespace akin::ui {

enum class TilePart { kPicture, kRelevant, kIrrelevant, kFindSimilar, kStack };

struct TileState {
  Tile tile;
  Role role = Role::kNone;
  const Thumbnail* thumbnail = nullptr;
  bool selected = false;
  bool focused = false;
  std::optional<TilePart> hovered;
};

QSize TileSize(int picture_width);
QRect PartOfTile(const QRect& tile, TilePart part);
TilePart PartAt(const QRect& tile, const TileState& state, QPoint point);

void PaintTile(QPainter& painter, const QRect& tile, const TileState& state,
               const QPalette& palette);

// A tick in a circle, a cross in a square, or a lens for an example.
void PaintBadge(QPainter& painter, const QRectF& box, Role role);

}  // namespace akin::ui
