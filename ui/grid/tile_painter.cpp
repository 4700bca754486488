#include "ui/grid/tile_painter.h"

#include <QPainter>

#include "ui/base/icons.h"
#include "ui/base/text.h"
#include "ui/base/theme.h"

namespace akin::ui {
namespace {

constexpr int kPadding = 6;
constexpr int kButton = 26;

QColor ColourOf(Role role) {
  if (role == Role::kQuery) return kAccentColour;
  return role == Role::kRelevant ? kRelevantColour : kIrrelevantColour;
}

Glyph GlyphOf(Role role) {
  if (role == Role::kQuery) return Glyph::kSearch;
  return role == Role::kRelevant ? Glyph::kTick : Glyph::kCross;
}

void PaintRoleButton(QPainter& painter, const QRectF& box, Role role, const QColor& colour) {
  const double radius = role == Role::kIrrelevant ? box.width() / 5 : box.width() / 2;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawRoundedRect(box, radius, radius);
  const double inset = box.width() / 6;
  PaintGlyph(painter, GlyphOf(role), box.adjusted(inset, inset, -inset, -inset), Qt::white, 2.6);
}

void PaintPill(QPainter& painter, const QRect& box, const QColor& colour,
               std::optional<Glyph> glyph, const QString& text) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawRoundedRect(box, box.height() / 2.0, box.height() / 2.0);
  const QRect icon(box.topLeft(), QSize(box.height(), box.height()));
  if (glyph) PaintGlyph(painter, *glyph, icon.adjusted(4, 4, -4, -4), Qt::white, 2.2);
  painter.setPen(Qt::white);
  painter.drawText(glyph ? box.adjusted(box.height() - 6, 0, -4, 0) : box, Qt::AlignCenter, text);
}

void PaintFrame(QPainter& painter, const QRect& tile, const QColor& colour, double inset,
                double width) {
  const double middle = inset + width / 2;
  painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(QRectF(tile).adjusted(middle, middle, -middle, -middle));
}

const Picture* PictureOf(const TileState& state) {
  return state.thumbnail != nullptr && state.thumbnail->picture ? &*state.thumbnail->picture
                                                                : nullptr;
}

// Returns its top.
int PaintCaption(QPainter& painter, const QRect& tile, const TileState& state) {
  const Picture* picture = PictureOf(state);
  if (picture == nullptr) return tile.bottom();
  const QFontMetrics metrics = painter.fontMetrics();
  const QRect shade(tile.left(), tile.bottom() + 1 - 2 * metrics.height() - 24, tile.width(),
                    2 * metrics.height() + 24);
  QLinearGradient fade(shade.topLeft(), shade.bottomLeft());
  fade.setStops({{0, Qt::transparent}, {0.35, QColor(0, 0, 0, 175)}, {1, QColor(0, 0, 0, 215)}});
  painter.fillRect(shade, fade);

  const int right =
      state.tile.stack_size > 0 ? PartOfTile(tile, TilePart::kStack).left() : tile.right();
  QRect line(tile.left() + kPadding + 2, shade.top() + 18, right - tile.left() - 2 * kPadding - 2,
             metrics.height());
  const QString score = state.tile.score ? PercentText(*state.tile.score) + kDot : QString();
  const int room = line.width() - metrics.horizontalAdvance(score);
  painter.setPen(Qt::white);
  painter.drawText(
      line, score + metrics.elidedText(PathText(picture->path.filename()), Qt::ElideMiddle, room));
  line.translate(0, metrics.height());
  const QString origin =
      DayText(*picture) + kDot + PathText(picture->path.parent_path().filename());
  painter.setPen(QColor(255, 255, 255, 205));
  painter.drawText(line, metrics.elidedText(origin, Qt::ElideRight, line.width()));
  return shade.top() + 20;
}

void PaintButtons(QPainter& painter, const QRect& tile, const TileState& state) {
  const bool active = state.hovered || state.focused;
  const auto paint = [&](TilePart part, Role role) {
    const bool lit =
        (state.role == role && part != TilePart::kFindSimilar) || state.hovered == part;
    if (lit || active)
      PaintRoleButton(painter, PartOfTile(tile, part), role, lit ? ColourOf(role) : kShadeColour);
  };
  if (state.role == Role::kQuery) {
    PaintBadge(painter, PartOfTile(tile, TilePart::kRelevant), Role::kQuery);
  } else {
    paint(TilePart::kRelevant, Role::kRelevant);
    paint(TilePart::kIrrelevant, Role::kIrrelevant);
  }
  paint(TilePart::kFindSimilar, Role::kQuery);
}

void PaintPills(QPainter& painter, const QRect& tile, const TileState& state, int bottom) {
  constexpr int kHeight = 20;
  if (state.tile.stack_size > 0) {
    const bool lit = state.tile.unfolded || state.hovered == TilePart::kStack;
    PaintPill(painter, PartOfTile(tile, TilePart::kStack), lit ? kAccentColour : kShadeColour,
              Glyph::kStack, CountText(state.tile.stack_size));
  }
  QRect box(tile.left() + kPadding, bottom - kPadding - kHeight, kHeight, kHeight);
  if (const Picture* picture = PictureOf(state); picture != nullptr && picture->offline) {
    PaintPill(painter, box, kShadeColour, Glyph::kOffline, {});
    box.translate(kHeight + 4, 0);
  }
  const QFontMetrics metrics = painter.fontMetrics();
  if (state.stars > 0) {
    const QString stars = QStringLiteral("★ %1").arg(state.stars);
    box.setWidth(metrics.horizontalAdvance(stars) + 14);
    PaintPill(painter, box, kShadeColour, std::nullopt, stars);
    box.translate(box.width() + 4, 0);
  }
  if (state.tile.badge.isEmpty()) return;
  const QString text =
      metrics.elidedText(state.tile.badge, Qt::ElideRight, tile.right() - box.left() - 20);
  box.setWidth(metrics.horizontalAdvance(text) + 16);
  PaintPill(painter, box, kAccentColour, std::nullopt, text);
}

}  // namespace

QRect PartOfTile(const QRect& tile, TilePart part) {
  const QRect first(tile.left() + kPadding, tile.top() + kPadding, kButton, kButton);
  const int across = tile.width() - 2 * kPadding - kButton;
  switch (part) {
    case TilePart::kPicture:
      break;
    case TilePart::kRelevant:
      return first;
    case TilePart::kIrrelevant:
      return first.translated(kButton + 4, 0);
    case TilePart::kFindSimilar:
      return first.translated(across, across < 2 * (kButton + 4) ? kButton + 4 : 0);
    case TilePart::kStack:
      return {tile.right() - kPadding - 43, tile.bottom() - kPadding - 21, 44, 22};
  }
  return tile;
}

TilePart PartAt(const QRect& tile, const TileState& state, QPoint point) {
  using enum TilePart;
  for (const TilePart part : {kRelevant, kIrrelevant, kFindSimilar, kStack}) {
    if (part == kStack && state.tile.stack_size == 0) continue;
    if ((part == kRelevant || part == kIrrelevant) && state.role == Role::kQuery) continue;
    if (PartOfTile(tile, part).adjusted(-2, -2, 2, 2).contains(point)) return part;
  }
  return kPicture;
}

void PaintTile(QPainter& painter, const QRect& tile, const TileState& state) {
  painter.setOpacity(state.role == Role::kIrrelevant ? 0.35 : 1);
  const QRectF picture = PaintThumbnail(painter, tile, state.thumbnail);
  painter.setOpacity(1);
  painter.setRenderHint(QPainter::Antialiasing);
  const std::optional<Area> area = state.part ? state.part : state.tile.match;
  if (area && (state.part || state.tile.match_leads || state.hovered || state.focused)) {
    PaintCorners(painter, FractionsTo(picture).mapRect(ToRect(*area)) & tile.adjusted(2, 2, -2, -2),
                 1.5);
  }
  const int bottom =
      state.hovered || state.focused ? PaintCaption(painter, tile, state) : tile.bottom();
  if (state.tile.unfolded) {
    painter.fillRect(tile.left(), tile.bottom() - 3, tile.width(), 4, kWarningColour);
  }
  if (state.selected) {
    PaintFrame(painter, tile, kAccentColour, 0, 3);
    PaintFrame(painter, tile, Qt::white, 3, 1);
  } else if (state.role == Role::kRelevant && state.tile.score) {
    PaintFrame(painter, tile, kRelevantColour, 0, 3);
  }
  PaintButtons(painter, tile, state);
  PaintPills(painter, tile, state, bottom);
}

QStringList DescribeTile(const TileState& state) {
  const Picture* picture = PictureOf(state);
  QStringList lines = {QObject::tr("Picture")};
  if (picture != nullptr) {
    lines = {PathText(picture->path.filename()), PathText(picture->path.parent_path()),
             DetailsText(*picture)};
  }
  if (state.stars > 0)
    lines << Counted(state.stars, QObject::tr("1 star"), QObject::tr("%1 stars"));
  if (!state.tile.note.isEmpty()) lines << state.tile.note;
  if (state.tile.score) lines << QObject::tr("Score %1").arg(PercentText(*state.tile.score));
  if (state.tile.stack_size > 0) lines << QObject::tr("A stack of %1").arg(state.tile.stack_size);
  if (state.role == Role::kQuery) lines << QObject::tr("An example of this search");
  if (state.role == Role::kRelevant) lines << QObject::tr("Marked relevant");
  if (state.role == Role::kIrrelevant) lines << QObject::tr("Marked not relevant");
  return lines;
}

void PaintBadge(QPainter& painter, const QRectF& box, Role role) {
  PaintRoleButton(painter, box, role, ColourOf(role));
}

}  // namespace akin::ui
