#include "ui/grid/scrubber.h"

#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

#include "ui/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"

namespace akin::ui {
namespace {

constexpr int kTrackInset = 12;

constexpr double kLabelScale = 0.85;

}  // namespace

Scrubber::Scrubber(QWidget* viewport) : bubble_(NewBubble(viewport)) {
  setAccessibleName(tr("Position"));
  setMouseTracking(true);
}

void Scrubber::SetDates(DateAt date_at) {
  date_at_ = std::move(date_at);
  updateGeometry();
  update();
}

QSize Scrubber::sizeHint() const {
  QSize size = QScrollBar::sizeHint();
  if (date_at_)
    size.setWidth(QFontMetrics(ScaledFont(font(), kLabelScale)).horizontalAdvance("2000") + 14);
  return size;
}

void Scrubber::paintEvent(QPaintEvent* event) {
  if (!date_at_) return QScrollBar::paintEvent(event);
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  if (maximum() == 0) return;
  painter.setRenderHint(QPainter::Antialiasing);
  PaintDates(painter);
  const int y = kTrackInset + QStyle::sliderPositionFromValue(0, maximum(), value(), TrackLength());
  painter.setPen(QPen(kAccentColour, 3, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(4, y, width() - 4, y);
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
  date_at_ ? mouseMoveEvent(event) : QScrollBar::mousePressEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
  if (!date_at_) return QScrollBar::mouseMoveEvent(event);
  const int y = event->pos().y();
  if (event->buttons().testFlag(Qt::LeftButton)) setValue(ValueAt(y));
  bubble_->setText(QLocale().toString(date_at_(ValueAt(y)), tr("MMMM yyyy")));
  bubble_->adjustSize();
  const QSize room = bubble_->parentWidget()->size() - bubble_->size();
  bubble_->move(room.width() - 6, std::max(0, std::min(y - bubble_->height() / 2, room.height())));
  bubble_->setVisible(maximum() > 0);
}

void Scrubber::leaveEvent(QEvent* event) {
  bubble_->hide();
  QScrollBar::leaveEvent(event);
}

int Scrubber::ValueAt(int y) const {
  return QStyle::sliderValueFromPosition(0, maximum(), y - kTrackInset, TrackLength());
}

int Scrubber::TrackLength() const { return std::max(1, height() - 2 * kTrackInset); }

// A label where each year begins, and for each month a label or a dot, as far as there is room.
void Scrubber::PaintDates(QPainter& painter) const {
  const QFont small = ScaledFont(font(), kLabelScale);
  painter.setFont(small);
  const int line = QFontMetrics(small).height();
  struct Tick {
    int y;
    QDate date;
    bool year;
  };
  std::vector<Tick> ticks;
  QDate last;
  for (int y = kTrackInset, year_y = -line; y <= kTrackInset + TrackLength(); y += 2) {
    const QDate date = date_at_(ValueAt(y));
    const bool year = date.year() != last.year() && y - year_y >= line;
    if (year || date.month() != last.month()) ticks.push_back({y, date, year});
    if (year) year_y = y;
    last = date;
  }
  int free_from = 0;
  for (auto tick = ticks.begin(); tick != ticks.end(); ++tick) {
    const auto next_year =
        std::find_if(tick + 1, ticks.end(), [](const Tick& t) { return t.year; });
    const int room = next_year == ticks.end() ? height() : next_year->y - tick->y;
    const bool roomy = tick + 1 == ticks.end() || (tick + 1)->y - tick->y >= 2 * line;
    if (!tick->year && (tick->y < free_from || room < line * 2 / 3)) continue;
    painter.setPen(palette().color(tick->year ? QPalette::Text : QPalette::PlaceholderText));
    if (tick->year || roomy) {
      painter.drawText(QRect(0, tick->y + 1, width(), line), Qt::AlignCenter,
                       QLocale().toString(tick->date, tick->year ? u"yyyy" : u"MMM"));
      free_from = tick->y + line + 4;
    } else {
      painter.setPen(QPen(palette().mid(), 3, Qt::SolidLine, Qt::RoundCap));
      painter.drawPoint(QPointF(width() / 2.0, tick->y));
      free_from = tick->y + 6;
    }
  }
}

}  // namespace akin::ui
