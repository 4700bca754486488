#include "ui/viewer/picture_view.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/base/theme.h"
#include "ui/grid/tile_painter.h"

namespace akin::ui {

PictureView::PictureView() {
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);

  setAccessibleName(tr("Picture"));
}

void PictureView::Reset(const Example& example) {
  chosen_ = example;
  image_ = {};
  shapes_.clear();
  hovered_region_ = -1;
  update();
  Q_EMIT PartChanged();
}

void PictureView::SetImage(const QImage& image, QSize original) {
  image_ = image;
  original = original.expandedTo({1, 1});
  if (std::exchange(original_, original) != original) Fit();
  update();
  Q_EMIT ZoomChanged();
}

void PictureView::SetRegions(RegionShapes shapes) {
  shapes_ = std::move(shapes);
  update();
}

void PictureView::SetTool(Tool tool) {
  tool_ = tool;
  if (tool != Tool::kRectangle) chosen_.area.reset();
  if (tool != Tool::kRegions) chosen_.regions.clear();
  setCursor(tool == Tool::kPan       ? Qt::ArrowCursor
            : tool == Tool::kRegions ? Qt::PointingHandCursor
                                     : Qt::CrossCursor);
  update();
  Q_EMIT PartChanged();
}

void PictureView::SetRole(Role role) {
  if (std::exchange(role_, role) != role) update();
}

QRectF PictureView::Box() const {
  const QSizeF size = QSizeF(original_) * Zoom() / devicePixelRatio();
  const QPointF corner(width() / 2.0 - centre_.x() * size.width(),
                       height() / 2.0 - centre_.y() * size.height());
  return {corner.toPoint(), size};
}

double PictureView::Zoom() const { return zoom_.value_or(FittingZoom()); }

void PictureView::Fit() {
  zoom_.reset();
  CentreOn({0.5, 0.5});
  Q_EMIT ZoomChanged();
}

void PictureView::ZoomTo(double zoom, QPointF fixed_point) {
  constexpr double kMostZoom = 16;
  const QPointF fraction = FractionAt(fixed_point);
  zoom_ = std::clamp(zoom, std::min(FittingZoom(), 1.0), kMostZoom);
  if (zoom_ == FittingZoom()) zoom_.reset();
  CentreOn(centre_ + fraction - FractionAt(fixed_point));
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
  painter.setOpacity(0.75);  // The rest must stay clear enough to choose from.
  VeilAroundPart(painter, box, shapes_, chosen_);
  painter.setOpacity(1);
  PaintOutlines(painter, box);
  if (role_ != Role::kNone)
    PaintBadge(painter, {seen.topLeft() + QPointF(12, 12), QSizeF(40, 40)}, role_);
}

void PictureView::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const QPointF way((key == Qt::Key_Right) - (key == Qt::Key_Left),
                    (key == Qt::Key_Down) - (key == Qt::Key_Up));
  if (way.isNull()) {
    QWidget::keyPressEvent(event);
  } else {
    CentreOn(FractionAt(QRectF(rect()).center() + way * height() / 4));
  }
}

void PictureView::leaveEvent(QEvent*) {
  hovered_region_ = -1;
  update();
}

void PictureView::wheelEvent(QWheelEvent* event) {
  const double steps = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
  ZoomTo(Zoom() * std::pow(1.25, steps), event->position());
}

void PictureView::mousePressEvent(QMouseEvent* event) {
  grabbed_ = FractionAt(event->position());
  if (event->button() != Qt::LeftButton) return;
  if (tool_ == Tool::kRectangle) DrawRectangleTo(event->position());
  const int region = RegionAt(event->position());
  if (region < 0) return;
  if (std::erase(chosen_.regions, region) == 0) chosen_.regions.push_back(region);
  update();
  Q_EMIT PartChanged();
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
  const bool left = event->buttons().testFlag(Qt::LeftButton);
  if (left && tool_ == Tool::kRectangle) {
    DrawRectangleTo(event->position());
  } else if ((left && tool_ == Tool::kPan) || event->buttons().testFlag(Qt::MiddleButton)) {
    CentreOn(centre_ + grabbed_ - FractionAt(event->position()));
  } else if (const int region = RegionAt(event->position()); region != hovered_region_) {
    hovered_region_ = region;
    update();
  }
}

void PictureView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (tool_ != Tool::kPan) {
    mousePressEvent(event);
    return;
  }
  IsFitted() ? ZoomTo(std::max(1.0, 2 * Zoom()), event->position()) : Fit();
  grabbed_ = FractionAt(event->position());
}

double PictureView::FittingZoom() const {
  constexpr double kMostEnlargement = 4;
  return devicePixelRatio() * std::min({1.0 * width() / original_.width(),
                                        1.0 * height() / original_.height(), kMostEnlargement});
}

QPointF PictureView::FractionAt(QPointF point) const {
  return FractionsTo(Box()).inverted().map(point);
}

int PictureView::RegionAt(QPointF point) const {
  if (tool_ != Tool::kRegions) return -1;
  const auto found = std::ranges::find_if(
      shapes_,
      [fraction = FractionAt(point)](const auto& shape) { return shape.contains(fraction); });
  return found == shapes_.end() ? -1 : static_cast<int>(found - shapes_.begin());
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

void PictureView::DrawRectangleTo(QPointF point) {
  constexpr double kLeastSide = 6;  // On screen; less is a click, which clears the rectangle.
  const QRectF part = QRectF(grabbed_, FractionAt(point)).normalized() & QRectF(0, 0, 1, 1);
  const QSizeF size = FractionsTo(Box()).mapRect(part).size();
  chosen_.area.reset();
  if (std::min(size.width(), size.height()) >= kLeastSide) {
    chosen_.area = Area{static_cast<float>(part.x()), static_cast<float>(part.y()),
                        static_cast<float>(part.width()), static_cast<float>(part.height())};
  }
  update();
  Q_EMIT PartChanged();
}

void PictureView::PaintOutlines(QPainter& painter, const QRectF& box) const {
  QPainterPath lines;
  if (const auto& area = chosen_.area) lines.addRect(area->x, area->y, area->width, area->height);
  if (tool_ == Tool::kRegions) {
    for (const QPainterPath& shape : shapes_) lines.addPath(shape);
    if (hovered_region_ >= 0) {
      painter.fillPath(FractionsTo(box).map(shapes_[hovered_region_]),
                       WithAlpha(kAccentColour, 90));
    }
  }
  PaintOutline(painter, FractionsTo(box).map(lines), 1.5);
}

}  // namespace akin::ui
