#include "ui/grid/tile_painter.h"

#include <QPainter>

#include "ui/base/icons.h"
#include "ui/base/text.h"
#include "ui/base/theme.h"

namespace akin::ui {
namespace {

constexpr int kPadding = 6;
constexpr int kFooter = 32;
constexpr int kButton = 24;

QColor ColourOf(Role role) {
  if (role == Role::kQuery) return kAccentColour;
  return role == Role::kRelevant ? kRelevantColour : kIrrelevantColour;
}

Glyph GlyphOf(Role role) {
  if (role == Role::kQuery) return Glyph::kSearch;
  return role == Role::kRelevant ? Glyph::kTick : Glyph::kCross;
}

void PaintBadgeShape(QPainter& painter, const QRectF& box, Role role) {
  const double radius = role == Role::kIrrelevant ? box.width() / 6 : box.width() / 2;
  painter.drawRoundedRect(box, radius, radius);
}

QRectF ButtonIn(const QRect& part) {
  QRectF box(0, 0, kButton, kButton);
  box.moveCenter(QRectF(part).center());
  return box;
}

bool InResults(const TileState& state) { return state.tile.score || state.tile.unfolded; }

bool OffersMarks(const TileState& state) {
  return state.role != Role::kQuery &&
         (InResults(state) || state.hovered || state.role != Role::kNone);
}

void PaintCard(QPainter& painter, const QRect& tile, const TileState& state) {
  QColor fill = WithAlpha(Qt::gray, state.hovered ? 48 : 20);
  if (state.tile.unfolded) fill = WithAlpha(kWarningColour, 45);
  if (state.role != Role::kNone) fill = WithAlpha(ColourOf(state.role), 40);
  if (state.selected) fill = WithAlpha(kAccentColour, 95);
  painter.setBrush(fill);
  painter.setPen(state.role != Role::kNone ? QPen(ColourOf(state.role), 2) : QPen(Qt::NoPen));
  painter.drawRoundedRect(QRectF(tile).adjusted(1, 1, -1, -1), 6, 6);
  if (!state.focused) return;
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(kAccentColour, 2));
  painter.drawRoundedRect(QRectF(tile).adjusted(-1, -1, 1, 1), 8, 8);
}

void PaintMarkButton(QPainter& painter, const QRect& tile, const TileState& state, Role role,
                     const QPalette& palette) {
  const TilePart part = role == Role::kRelevant ? TilePart::kRelevant : TilePart::kIrrelevant;
  const QRectF box = ButtonIn(PartOfTile(tile, part));
  if (state.role == role) {
    PaintBadge(painter, box, role);
    return;
  }
  const bool hovered = state.hovered == part;
  const QColor colour = hovered ? ColourOf(role).lighter(115) : palette.placeholderText().color();
  painter.setPen(QPen(WithAlpha(colour, hovered ? 255 : 110), 1));
  painter.setBrush(hovered ? WithAlpha(colour, 50) : QColor(Qt::transparent));
  PaintBadgeShape(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), role);
  PaintGlyph(painter, GlyphOf(role), box.adjusted(4, 4, -4, -4), colour, 2.2);
}

void PaintFooter(QPainter& painter, const QRect& tile, const TileState& state,
                 const QPalette& palette) {
  const QRect left = PartOfTile(tile, TilePart::kRelevant);
  QRect line(tile.left() + kPadding, left.top(), tile.width() - 2 * kPadding, left.height());
  if (OffersMarks(state)) {
    PaintMarkButton(painter, tile, state, Role::kRelevant, palette);
    PaintMarkButton(painter, tile, state, Role::kIrrelevant, palette);
  }
  if (state.role == Role::kQuery) PaintBadge(painter, ButtonIn(left), Role::kQuery);
  if (OffersMarks(state) || state.role == Role::kQuery)
    line.adjust(kButton + 2, 0, -kButton - 2, 0);

  QString text;
  if (state.tile.score) {
    text = PercentText(*state.tile.score);
  } else if (state.thumbnail != nullptr && state.thumbnail->picture) {
    text = PathText(state.thumbnail->picture->path.filename());
  }
  painter.setPen(palette.color(state.selected ? QPalette::Text : QPalette::PlaceholderText));
  painter.drawText(line, Qt::AlignCenter,
                   painter.fontMetrics().elidedText(text, Qt::ElideMiddle, line.width()));
}

// A dark pill that lies on the picture.
void PaintChip(QPainter& painter, const QRect& box, Glyph glyph, bool lit,
               const QString& text = {}) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(lit ? kAccentColour : kShadeColour);
  painter.drawRoundedRect(box, box.height() / 2.0, box.height() / 2.0);
  const QRect icon(box.topLeft(), QSize(box.height(), box.height()));
  PaintGlyph(painter, glyph, icon.adjusted(5, 5, -5, -5), Qt::white, 2.2);
  painter.setPen(Qt::white);
  painter.drawText(box.adjusted(box.height() - 6, 0, -4, 0), Qt::AlignCenter, text);
}

}  // namespace

QSize TileSize(int picture_width) {
  return {picture_width + 2 * kPadding, picture_width * 4 / 5 + kPadding + kFooter};
}

QRect PartOfTile(const QRect& tile, TilePart part) {
  constexpr int kChip = 26;
  constexpr int kMarkWidth = kButton + 2 * kPadding;
  const QRect picture = tile.adjusted(kPadding, kPadding, -kPadding, -kFooter);
  switch (part) {
    case TilePart::kPicture:
      break;
    case TilePart::kRelevant:
      return {tile.left(), picture.bottom() + 1, kMarkWidth, kFooter};
    case TilePart::kIrrelevant:
      return {tile.right() + 1 - kMarkWidth, picture.bottom() + 1, kMarkWidth, kFooter};
    case TilePart::kFindSimilar:
      return {picture.right() - kChip - 2, picture.top() + 3, kChip, kChip};
    case TilePart::kStack:
      return {picture.left() + 3, picture.top() + 3, 48, kChip};
  }
  return picture;
}

TilePart PartAt(const QRect& tile, const TileState& state, QPoint point) {
  using enum TilePart;
  for (const TilePart part : {kRelevant, kIrrelevant, kFindSimilar, kStack}) {
    if (part == kStack && state.tile.stack_size == 0) continue;
    if ((part == kRelevant || part == kIrrelevant) && state.role == Role::kQuery) continue;
    if (PartOfTile(tile, part).contains(point)) return part;
  }
  return kPicture;
}

void PaintTile(QPainter& painter, const QRect& tile, const TileState& state,
               const QPalette& palette) {
  painter.setRenderHint(QPainter::Antialiasing);
  PaintCard(painter, tile, state);
  const QRect box = PartOfTile(tile, TilePart::kPicture);
  painter.setOpacity(state.role == Role::kIrrelevant ? 0.4 : 1);
  PaintThumbnail(painter, box, state.thumbnail);
  painter.setOpacity(1);
  PaintFooter(painter, tile, state, palette);

  if (state.tile.stack_size > 0) {
    PaintChip(painter, PartOfTile(tile, TilePart::kStack), Glyph::kStack,
              state.tile.unfolded || state.hovered == TilePart::kStack,
              CountText(state.tile.stack_size));
  }
  if (state.hovered) {
    PaintChip(painter, PartOfTile(tile, TilePart::kFindSimilar), Glyph::kSearch,
              state.hovered == TilePart::kFindSimilar);
  }
  if (state.thumbnail != nullptr && state.thumbnail->picture && state.thumbnail->picture->offline) {
    PaintChip(painter, {box.left() + 3, box.bottom() - 24, 22, 22}, Glyph::kOffline, false);
  }
}

void PaintBadge(QPainter& painter, const QRectF& box, Role role) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(ColourOf(role));
  PaintBadgeShape(painter, box, role);
  const double inset = box.width() / 7;
  PaintGlyph(painter, GlyphOf(role), box.adjusted(inset, inset, -inset, -inset), Qt::white, 3);
}

}  // namespace akin::ui
