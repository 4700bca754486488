#include "ui/viewer/picture_view.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/base/theme.h"
#include "ui/grid/tile_painter.h"

namespace akin::ui {

QPointF DirectionOf(const QKeyEvent& event) {
  const int key = event.key();
  return QPoint((key == Qt::Key_Right) - (key == Qt::Key_Left),
                (key == Qt::Key_Down) - (key == Qt::Key_Up));
}

PictureView::PictureView() {
  setFocusPolicy(Qt::StrongFocus);
  setAccessibleName(tr("Picture"));
}

void PictureView::SetImage(const QImage& image, QSize original) {
  image_ = image;
  original = original.expandedTo({1, 1});
  if (std::exchange(original_, original) != original) {
    zoom_.reset();
    CentreOn({0.5, 0.5});
  }
  update();
  Q_EMIT ZoomChanged();
}

void PictureView::SetRole(Role role) {
  if (std::exchange(role_, role) != role) update();
}

void PictureView::SetMatch(std::optional<Area> match) {
  if (std::exchange(match_, match) != match) update();
}

QRectF PictureView::Box() const {
  const QSizeF size = QSizeF(original_) * Zoom() / devicePixelRatio();
  const QPointF corner(width() / 2.0 - centre_.x() * size.width(),
                       height() / 2.0 - centre_.y() * size.height());
  return {corner.toPoint(), size};
}

QPointF PictureView::FractionAt(QPointF point) const {
  return FractionsTo(Box()).inverted().map(point);
}

double PictureView::Zoom() const { return zoom_.value_or(FittingZoom()); }

void PictureView::Fit() {
  zoom_.reset();
  MoveTo({0.5, 0.5});
  Q_EMIT ZoomChanged();
}

void PictureView::ZoomTo(double zoom, QPointF fixed_point) {
  constexpr double kMostZoom = 16;
  const QPointF fraction = FractionAt(fixed_point);
  zoom_ = std::clamp(zoom, std::min(FittingZoom(), 1.0), kMostZoom);
  if (zoom_ == FittingZoom()) zoom_.reset();
  MoveTo(centre_ + fraction - FractionAt(fixed_point));
  Q_EMIT ZoomChanged();
}

void PictureView::ZoomBy(int steps) { ZoomTo(Zoom() * std::pow(1.5, steps), rect().center()); }

void PictureView::ToggleActualSize() { IsFitted() ? ZoomTo(1, rect().center()) : Fit(); }

void PictureView::Follow(const PictureView& other) {
  zoom_.reset();
  if (other.zoom_) zoom_ = FittingZoom() * *other.zoom_ / other.FittingZoom();
  CentreOn(other.centre_);
  Q_EMIT ZoomChanged();
}

void PictureView::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), kSurroundColour);
  if (image_.isNull()) return;
  const QRectF box = Box();
  const QRectF seen = box & rect();
  const QTransform to_image = FractionsTo(box).inverted() * FractionsTo(image_.rect());
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(seen, image_, to_image.mapRect(seen));
  painter.setRenderHint(QPainter::Antialiasing);
  if (match_)
    PaintCorners(painter, FractionsTo(box).mapRect(ToRect(*match_)) & box.adjusted(3, 3, -3, -3),
                 2.5);
  if (role_ != Role::kNone)
    PaintBadge(painter, {seen.topLeft() + QPointF(12, 12), QSizeF(40, 40)}, role_);
}

void PictureView::keyPressEvent(QKeyEvent* event) {
  const QPointF direction = DirectionOf(*event);
  if (direction.isNull()) return QWidget::keyPressEvent(event);
  MoveTo(FractionAt(QRectF(rect()).center() + direction * height() / 4));
}

void PictureView::wheelEvent(QWheelEvent* event) {
  const double steps = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
  ZoomTo(Zoom() * std::pow(1.25, steps), event->position());
}

void PictureView::mousePressEvent(QMouseEvent* event) { grabbed_ = FractionAt(event->position()); }

void PictureView::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton))
    MoveTo(centre_ + grabbed_ - FractionAt(event->position()));
}

void PictureView::mouseDoubleClickEvent(QMouseEvent* event) {
  IsFitted() ? ZoomTo(std::max(1.0, 2 * Zoom()), event->position()) : Fit();
  grabbed_ = FractionAt(event->position());
}

double PictureView::FittingZoom() const {
  constexpr double kMostEnlargement = 4;
  return devicePixelRatio() * std::min({1.0 * width() / original_.width(),
                                        1.0 * height() / original_.height(), kMostEnlargement});
}

void PictureView::CentreOn(QPointF fraction) {
  const auto within = [](double value, double view, double picture) {
    const double half = std::min(0.5, view / picture / 2);
    return std::clamp(value, half, 1 - half);
  };
  const QSizeF size = Box().size();
  centre_ = {within(fraction.x(), width(), size.width()),
             within(fraction.y(), height(), size.height())};
  update();
}

void PictureView::MoveTo(QPointF fraction) {
  CentreOn(fraction);
  Q_EMIT Moved();
}

}  // namespace akin::ui
