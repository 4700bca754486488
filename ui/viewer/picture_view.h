#pragma once

#include <QImage>
#include <QWidget>
#include <optional>

#include "ui/base/preview.h"
#include "ui/state/session.h"

namespace akin::ui {

// One picture, to zoom into and to pan.
class PictureView : public QWidget {
  Q_OBJECT

 public:
  PictureView();

  // `original` is the size that 100% stands for. The picture is fitted, unless it is as large as
  // the last: the shots of a burst are compared at one spot.
  void SetImage(const QImage& image, QSize original);
  void SetRole(Role role);
  void SetMatch(std::optional<Area> match);  // Shown by its corners.

  const QImage& Image() const { return image_; }
  QRectF Box() const;  // Where the whole picture lies.
  QPointF FractionAt(QPointF point) const;

  // In device pixels for each pixel of the original.
  double Zoom() const;
  bool IsFitted() const { return !zoom_; }
  void Fit();
  void ZoomTo(double zoom, QPointF fixed_point);
  void ZoomBy(int steps);
  void ToggleActualSize();

  // Shows the same part of its picture as the other does, whatever their sizes.
  void Follow(const PictureView& other);

 Q_SIGNALS:
  void ZoomChanged();
  void Moved();  // The user zoomed or panned.

 protected:
  void paintEvent(QPaintEvent*) override;
  void resizeEvent(QResizeEvent*) override { Q_EMIT ZoomChanged(); }
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  double FittingZoom() const;
  void CentreOn(QPointF fraction);
  void MoveTo(QPointF fraction);

  QImage image_;
  QSize original_{1, 1};
  Role role_ = Role::kNone;
  std::optional<Area> match_;
  std::optional<double> zoom_;  // None: fitted.
  QPointF centre_{0.5, 0.5};    // The fraction of the picture in the middle of the view.
  QPointF grabbed_;             // The fraction at which the button went down.
};

// For an arrow key, one step in its direction; otherwise null.
QPointF DirectionOf(const QKeyEvent& event);

}  // namespace akin::ui
