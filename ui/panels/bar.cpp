#include "ui/panels/bar.h"

#include <QPainter>

#include "ui/base/text.h"
#include "ui/base/theme.h"

namespace akin::ui {

void PaintBar(QPainter& painter, const QRectF& box, float length) {
  constexpr int kThickness = 8;
  QRectF piece(box.left(), qRound(box.center().y()) - kThickness / 2.0, box.width(), kThickness);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(WithAlpha(Qt::gray, 45));
  painter.drawRoundedRect(piece, 3, 3);
  piece.setWidth(box.width() * std::clamp(length, 0.0F, 1.0F));
  painter.setBrush(kRelevantColour);
  painter.drawRoundedRect(piece, 3, 3);
}

Bar::Bar() {
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setMinimumWidth(40);
}

void Bar::Show(float length, const QString& figure) {
  length_ = length;
  figure_ = figure;
  setAccessibleDescription(figure);
  update();
}

void Bar::ShowShare(float share, float largest) {
  Show(largest > 0 ? share / largest : 0, PercentText(share));
}

void Bar::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  const int room = fontMetrics().horizontalAdvance(PercentText(1)) + 2;
  painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, figure_);
  PaintBar(painter, rect().adjusted(0, 0, -room, 0), length_);
}

}  // namespace akin::ui
