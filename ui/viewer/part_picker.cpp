#include "ui/viewer/part_picker.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>

#include "ui/base/theme.h"

namespace akin::ui {
namespace {

constexpr QRectF kWholePicture(0, 0, 1, 1);
constexpr Qt::Edges kAllEdges = Qt::LeftEdge | Qt::TopEdge | Qt::RightEdge | Qt::BottomEdge;

// Moved whole, it keeps its size and stops at the picture's border.
QRectF WithEdgesMoved(QRectF box, Qt::Edges edges, QPointF by) {
  if (edges == kAllEdges) {
    box.moveTo(std::max(0.0, std::min(box.x() + by.x(), 1 - box.width())),
               std::max(0.0, std::min(box.y() + by.y(), 1 - box.height())));
    return box;
  }
  const auto of = [edges](Qt::Edge edge, double distance) {
    return edges.testFlag(edge) ? distance : 0;
  };
  return box
      .adjusted(of(Qt::LeftEdge, by.x()), of(Qt::TopEdge, by.y()), of(Qt::RightEdge, by.x()),
                of(Qt::BottomEdge, by.y()))
      .normalized();
}

Qt::CursorShape CursorFor(Qt::Edges edges) {
  if (!edges) return Qt::CrossCursor;
  if (edges == kAllEdges) return Qt::SizeAllCursor;
  if (!edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge)) return Qt::SizeHorCursor;
  if (!edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge)) return Qt::SizeVerCursor;
  return edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                     : Qt::SizeBDiagCursor;
}

void PaintHandles(QPainter& painter, const QRectF& box) {
  painter.setPen(QPen(kAccentColour, 1.5));
  painter.setBrush(Qt::white);
  for (const double x : {0.0, 0.5, 1.0}) {
    for (const double y : {0.0, 0.5, 1.0}) {
      if (x != 0.5 || y != 0.5) painter.drawEllipse(FractionsTo(box).map(QPointF(x, y)), 4.5, 4.5);
    }
  }
}

}  // namespace

PartPicker::PartPicker(const std::filesystem::path& collection_file)
    : PicturePane(collection_file), worker_(collection_file) {
  setMouseTracking(true);
}

void PartPicker::Pick(const Example& example, std::optional<PictureId> next) {
  Show(example, next);
  chosen_ = example;
  SetTool(example.area ? Tool::kRectangle : example.IsPart() ? Tool::kRegions : tool_);
}

void PartPicker::SetTool(Tool tool) {
  tool_ = tool;
  if (tool != Tool::kRectangle) chosen_.area.reset();
  if (tool != Tool::kRegions) chosen_.regions.clear();
  setCursor(tool == Tool::kPan       ? Qt::ArrowCursor
            : tool == Tool::kRegions ? Qt::PointingHandCursor
                                     : Qt::CrossCursor);
  LoadOutlines();
  update();
  Q_EMIT PartChanged();
}

void PartPicker::ChooseNextOutline() {
  if (outlines_.empty()) return;
  offered_ = (offered_ + 1) % static_cast<int>(outlines_.size());
  chosen_.regions.clear();
  Choose(offered_);
}

// With a rectangle to move, the arrows are not for stepping to another picture.
bool PartPicker::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && tool_ == Tool::kRectangle &&
      !DirectionOf(*static_cast<QKeyEvent*>(event)).isNull()) {
    event->accept();
    return true;
  }
  return PicturePane::event(event);
}

void PartPicker::paintEvent(QPaintEvent* event) {
  PicturePane::paintEvent(event);
  if (Image().isNull()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setOpacity(0.75);  // The rest must stay clear enough to choose from.
  VeilAroundPart(painter, Box(), outlines_, chosen_);
  painter.setOpacity(1);
  const QTransform to_screen = FractionsTo(Box());
  QPainterPath lines;
  if (chosen_.area) lines.addRect(ToRect(*chosen_.area));
  for (int i = 0; i < std::ssize(outlines_); ++i) {
    if (tool_ == Tool::kRegions || i == offered_) lines.addPath(outlines_[i]);
  }
  if (offered_ >= 0)
    painter.fillPath(to_screen.map(outlines_[offered_]), WithAlpha(kAccentColour, 70));
  PaintOutline(painter, to_screen.map(lines), 1.5);
  if (chosen_.area) PaintHandles(painter, to_screen.mapRect(ToRect(*chosen_.area)));
}

void PartPicker::keyPressEvent(QKeyEvent* event) {
  const QPointF direction = DirectionOf(*event);
  if (tool_ != Tool::kRectangle || direction.isNull()) return PicturePane::keyPressEvent(event);
  constexpr double kLeastSide = 0.03;
  offered_ = -1;
  if (!chosen_.area) return SetRectangle({0.3, 0.3, 0.4, 0.4});
  const double step = event->modifiers().testFlag(Qt::ControlModifier) ? 0.005 : 0.025;
  const bool resizes = event->modifiers().testFlag(Qt::ShiftModifier);
  QRectF box = ToRect(*chosen_.area);
  if (resizes) {
    box.setSize((box.size() + QSizeF(direction.x(), direction.y()) * step)
                    .expandedTo({kLeastSide, kLeastSide}));
  } else {
    box = WithEdgesMoved(box, kAllEdges, direction * step);
  }
  SetRectangle(box);
}

void PartPicker::leaveEvent(QEvent*) {
  offered_ = -1;
  update();
}

void PartPicker::mousePressEvent(QMouseEvent* event) {
  PicturePane::mousePressEvent(event);
  if (event->button() != Qt::LeftButton) return;
  const QPointF point = event->position();
  if (tool_ == Tool::kRegions) Choose(OutlineAt(point));
  if (tool_ != Tool::kRectangle) return;
  const Qt::Edges edges = EdgesAt(point);
  drag_ = edges ? Drag{point, ToRect(*chosen_.area), edges}
                : Drag{point, {FractionAt(point), QSizeF(0, 0)}, Qt::RightEdge | Qt::BottomEdge};
}

void PartPicker::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) return DragTo(event->position());
  if (tool_ == Tool::kPan || event->buttons().testFlag(Qt::MiddleButton))
    return PicturePane::mouseMoveEvent(event);
  const Qt::Edges edges = EdgesAt(event->position());
  if (tool_ == Tool::kRectangle) setCursor(CursorFor(edges));
  const int offered = edges ? -1 : OutlineAt(event->position());
  if (std::exchange(offered_, offered) != offered) update();
}

// A click outside the rectangle takes the thing there, or else clears the rectangle.
void PartPicker::mouseReleaseEvent(QMouseEvent* event) {
  const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
  if (drag && !drag->moved && !EdgesAt(event->position())) Choose(OutlineAt(event->position()));
}

void PartPicker::mouseDoubleClickEvent(QMouseEvent* event) {
  tool_ == Tool::kPan ? PicturePane::mouseDoubleClickEvent(event) : mousePressEvent(event);
}

void PartPicker::LoadOutlines() {
  worker_.Abandon();
  outlines_.clear();
  offered_ = -1;
  if (tool_ == Tool::kPan) return;
  worker_.Post(
      [example = chosen_, things = tool_ == Tool::kRectangle](WorkerContext& context) {
        return things ? LoadThingShapes(context, example) : LoadRegionShapes(context, example);
      },
      [this](RegionShapes outlines) {
        outlines_ = std::move(outlines);
        if (underMouse() && !chosen_.IsPart()) offered_ = OutlineAt(mapFromGlobal(QCursor::pos()));
        update();
        Q_EMIT PartChanged();
      });
}

// The smallest, where one lies within another.
int PartPicker::OutlineAt(QPointF point) const {
  const QPointF fraction = FractionAt(point);
  int found = -1;
  double least = 2;
  for (int i = 0; i < std::ssize(outlines_); ++i) {
    const QRectF box = outlines_[i].boundingRect();
    if (box.width() * box.height() >= least || !outlines_[i].contains(fraction)) continue;
    least = box.width() * box.height();
    found = i;
  }
  return found;
}

Qt::Edges PartPicker::EdgesAt(QPointF point) const {
  constexpr double kReach = 8;
  if (!chosen_.area) return {};
  const QRectF box = FractionsTo(Box()).mapRect(ToRect(*chosen_.area));
  if (!box.adjusted(-kReach, -kReach, kReach, kReach).contains(point)) return {};
  const auto nearer = [](double at, double low, double high, Qt::Edge first, Qt::Edge second) {
    if (std::min(at - low, high - at) > kReach) return Qt::Edges();
    return Qt::Edges(at - low < high - at ? first : second);
  };
  const Qt::Edges edges = nearer(point.x(), box.left(), box.right(), Qt::LeftEdge, Qt::RightEdge) |
                          nearer(point.y(), box.top(), box.bottom(), Qt::TopEdge, Qt::BottomEdge);
  return edges ? edges : kAllEdges;
}

void PartPicker::DragTo(QPointF point) {
  constexpr double kLeastDrag = 4;
  drag_->moved |= (point - drag_->from).manhattanLength() >= kLeastDrag;
  if (!drag_->moved) return;
  offered_ = -1;
  SetRectangle(
      WithEdgesMoved(drag_->start, drag_->edges, FractionAt(point) - FractionAt(drag_->from)));
}

void PartPicker::SetRectangle(const QRectF& fractions) {
  constexpr double kLeastSide = 4;  // On screen.
  const QRectF part = fractions & kWholePicture;
  const QSizeF size = FractionsTo(Box()).mapRect(part).size();
  chosen_.area.reset();
  if (std::min(size.width(), size.height()) >= kLeastSide) chosen_.area = ToArea(part);
  update();
  Q_EMIT PartChanged();
}

void PartPicker::Choose(int outline) {
  if (tool_ == Tool::kRectangle)
    return SetRectangle(outline < 0 ? QRectF() : outlines_[outline].boundingRect());
  if (outline < 0) return;
  if (std::erase(chosen_.regions, outline) == 0) chosen_.regions.push_back(outline);
  update();
  Q_EMIT PartChanged();
}

}  // namespace akin::ui
