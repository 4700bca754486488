#include "ui/panels/bar.h"

#include <QPainter>

#include "ui/base/text.h"
#include "ui/base/theme.h"

namespace akin::ui {

void PaintBar(QPainter& painter, const QRectF& box, const std::vector<BarSegment>& segments) {
  constexpr int kThickness = 8;
  QRectF piece(box.left(), qRound(box.center().y()) - kThickness / 2.0, box.width(), kThickness);
  painter.fillRect(piece, WithAlpha(Qt::gray, 45));
  for (const BarSegment& segment : segments) {
    piece.setWidth(qRound(box.width() * segment.length));
    painter.fillRect(piece & box, segment.colour);
    piece.moveLeft(piece.right());
  }
}

Bar::Bar() {
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setMinimumWidth(40);
}

void Bar::Show(std::vector<BarSegment> segments, const QString& figure) {
  segments_ = std::move(segments);
  figure_ = figure;
  setAccessibleDescription(figure);
  update();
}

void Bar::ShowShare(float share, float largest) {
  Show({{largest > 0 ? share / largest : 0, kAccentColour}}, PercentText(share));
}

void Bar::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  const int room = figure_.isEmpty() ? 0 : fontMetrics().horizontalAdvance(PercentText(1)) + 2;
  PaintBar(painter, rect().adjusted(0, 0, -room, 0), segments_);
  painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, figure_);
}

}  // namespace akin::ui
