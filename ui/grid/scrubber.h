#pragma once

#include <QDate>
#include <QScrollBar>
#include <functional>

class QLabel;

namespace akin::ui {

// A scroll bar that, beside a timeline, shows years and months and jumps to them.
class Scrubber : public QScrollBar {
  Q_OBJECT

 public:
  using DateAt = std::function<QDate(int value)>;

  // The date under the pointer is shown over `viewport`.
  explicit Scrubber(QWidget* viewport);

  // Without a function it is a plain scroll bar.
  void SetDates(DateAt date_at);

  QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  int ValueAt(int y) const;
  int TrackLength() const;
  void PaintDates(QPainter& painter) const;

  DateAt date_at_;
  QLabel* bubble_;
};

}  // namespace akin::ui
