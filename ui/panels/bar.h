#pragma once

#include <QWidget>

namespace akin::ui {

// `length` is a fraction of the whole bar.
void PaintBar(QPainter& painter, const QRectF& box, float length);

// A horizontal bar, with a figure at its end.
class Bar : public QWidget {
  Q_OBJECT

 public:
  Bar();

  void Show(float length, const QString& figure);
  // A share of the whole, drawn in proportion to the largest one.
  void ShowShare(float share, float largest);
  const QString& Figure() const { return figure_; }

  QSize sizeHint() const override { return {64, fontMetrics().height()}; }

 protected:
  void paintEvent(QPaintEvent*) override;

 private:
  float length_ = 0;
  QString figure_;
};

}  // namespace akin::ui
