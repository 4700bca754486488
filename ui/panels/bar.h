#pragma once

#include <QWidget>
#include <vector>

namespace akin::ui {

struct BarSegment {
  float length = 0;  // A fraction of the whole bar.
  QColor colour;
};

void PaintBar(QPainter& painter, const QRectF& box, const std::vector<BarSegment>& segments);

// A horizontal bar, with an optional figure at its end.
class Bar : public QWidget {
  Q_OBJECT

 public:
  Bar();

  void Show(std::vector<BarSegment> segments, const QString& figure = {});
  // A share of the whole, drawn in proportion to the largest one.
  void ShowShare(float share, float largest);
  const QString& Figure() const { return figure_; }

  QSize sizeHint() const override { return {64, fontMetrics().height()}; }

 protected:
  void paintEvent(QPaintEvent*) override;

 private:
  std::vector<BarSegment> segments_;
  QString figure_;
};

}  // namespace akin::ui
