#include "ui/base/elided_label.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/base/text.h"

namespace akin::ui {

ElidedLabel::ElidedLabel(Qt::TextElideMode mode) : mode_(mode) {
  setTextFormat(Qt::PlainText);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::paintEvent(QPaintEvent*) {
  QPainter(this).drawText(rect(), static_cast<int>(alignment()),
                          fontMetrics().elidedText(text(), mode_, width() - 4));
}

bool ElidedLabel::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip || !toolTip().isEmpty()) return QLabel::event(event);
  if (sizeHint().width() > width() - 4) {
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), PlainTooltip(text()), this);
  }
  return true;
}

}  // namespace akin::ui
