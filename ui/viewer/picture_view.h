#pragma once

#include <QImage>
#include <QWidget>
#include <optional>

#include "ui/base/preview.h"
#include "ui/state/session.h"

namespace akin::ui {

// One picture, to zoom into, or to choose a part of.
class PictureView : public QWidget {
  Q_OBJECT

 public:
  enum class Tool { kPan, kRegions, kRectangle };

  PictureView();

  // Another picture, with the example's part chosen. It is fitted, unless it is as large as the
  // last: the shots of a burst are compared at one spot.
  void Reset(const Example& example);
  // The same picture, in more detail. `original` is the size that 100% stands for.
  void SetImage(const QImage& image, QSize original);
  void SetRegions(RegionShapes shapes);
  void SetTool(Tool tool);
  void SetRole(Role role);

  const Example& Chosen() const { return chosen_; }
  const QImage& Image() const { return image_; }
  QRectF Box() const;  // Where the whole picture lies.

  // In device pixels for each pixel of the original.
  double Zoom() const;
  bool IsFitted() const { return !zoom_; }
  void Fit();
  void ZoomTo(double zoom, QPointF fixed_point);

 Q_SIGNALS:
  void PartChanged();
  void ZoomChanged();

 protected:
  void paintEvent(QPaintEvent*) override;
  void resizeEvent(QResizeEvent*) override { Q_EMIT ZoomChanged(); }
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent*) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  double FittingZoom() const;
  QPointF FractionAt(QPointF point) const;
  int RegionAt(QPointF point) const;  // -1 for none.
  void CentreOn(QPointF fraction);
  void DrawRectangleTo(QPointF point);
  void PaintOutlines(QPainter& painter, const QRectF& box) const;

  QImage image_;
  QSize original_{1, 1};
  RegionShapes shapes_;
  Example chosen_;
  Role role_ = Role::kNone;
  Tool tool_ = Tool::kPan;
  std::optional<double> zoom_;  // None: fitted.
  QPointF centre_{0.5, 0.5};    // The fraction of the picture in the middle of the view.
  QPointF grabbed_;             // The fraction at which the button went down.
  int hovered_region_ = -1;
};

}  // namespace akin::ui
