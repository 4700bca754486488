#include "ui/grid/picture_grid.h"

#include <QDrag>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/base/text.h"

namespace akin::ui {

PictureGrid::PictureGrid(Session& session, Thumbnails& thumbnails, PictureFiles& files,
                         PictureList& list)
    : GridView(list), session_(session), thumbnails_(thumbnails), files_(files) {
  setMouseTracking(true);
  setDragEnabled(true);
  setContextMenuPolicy(Qt::CustomContextMenu);
  const auto repaint = [this] { viewport()->update(); };
  connect(&thumbnails, &Thumbnails::Loaded, this, repaint);
  connect(&session, &Session::Changed, this, repaint);
  connect(&list, &PictureList::StatusChanged, this, repaint);

  // Screen readers speak the description whenever it changes.
  const auto announce = [this] {
    if (currentIndex().isValid()) setAccessibleDescription(Describe({currentIndex().row()}));
  };
  connect(this, &GridView::SelectionChanged, this, announce);
  connect(&session, &Session::Changed, this, announce);
}

void PictureGrid::SetPictureWidth(int width) {
  picture_box_ = PartOfTile({{}, TileSize(width)}, TilePart::kPicture).size();
  SetTileSize(TileSize(width));
}

void PictureGrid::paintEvent(QPaintEvent*) {
  QPainter painter(viewport());
  if (List().rowCount() == 0) {
    PaintEmpty(painter);
    return;
  }
  Thumbnails& thumbnails = thumbnails_;
  thumbnails.SetBox(picture_box_ * devicePixelRatio());
  const Spot hovered = pointer_ ? SpotAt(*pointer_) : Spot();
  const Rows rows = RowsInView();
  for (int row = rows.first; row < rows.end; ++row) {
    const QModelIndex index = List().index(row);
    TileState state = StateOf(row);
    state.thumbnail = thumbnails.Find({.picture = state.tile.picture});
    state.selected = selectionModel()->isSelected(index);
    state.focused = hasFocus() && index == currentIndex() && selectionModel()->hasSelection();
    if (row == hovered.row) state.hovered = hovered.part;
    PaintTile(painter, visualRect(index), state, palette());
  }
  PaintCutOff(painter);

  const Rows nearby = RowsInView(viewport()->height());
  for (int row = rows.end; row < nearby.end; ++row) thumbnails.Prefetch(List().At(row).picture);
  for (int row = rows.first - 1; row >= nearby.first; --row) {
    thumbnails.Prefetch(List().At(row).picture);
  }
}

void PictureGrid::mousePressEvent(QMouseEvent* event) {
  const Spot spot = SpotAt(event->pos());
  button_is_down_ = event->button() == Qt::LeftButton && spot.part != TilePart::kPicture;
  button_is_down_ ? Press(spot) : GridView::mousePressEvent(event);
}

void PictureGrid::mouseDoubleClickEvent(QMouseEvent* event) {
  const Spot spot = SpotAt(event->pos());
  button_is_down_ = true;
  if (event->button() == Qt::LeftButton && spot.row >= 0 && spot.part == TilePart::kPicture) {
    Q_EMIT ViewRequested(spot.row);
  }
}

void PictureGrid::mouseMoveEvent(QMouseEvent* event) {
  const Spot spot = SpotAt(event->pos());
  if (!pointer_ || SpotAt(*pointer_) != spot) viewport()->update();
  pointer_ = event->pos();
  viewport()->setCursor(spot.part == TilePart::kPicture ? Qt::ArrowCursor : Qt::PointingHandCursor);
  if (!button_is_down_) GridView::mouseMoveEvent(event);
}

void PictureGrid::mouseReleaseEvent(QMouseEvent* event) {
  if (!std::exchange(button_is_down_, false)) GridView::mouseReleaseEvent(event);
}

void PictureGrid::keyPressEvent(QKeyEvent* event) {
  const bool opens = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (opens && currentIndex().isValid()) {
    Q_EMIT ViewRequested(currentIndex().row());
  } else {
    GridView::keyPressEvent(event);
  }
}

void PictureGrid::wheelEvent(QWheelEvent* event) {
  if (!event->modifiers().testFlag(Qt::ControlModifier)) {
    GridView::wheelEvent(event);
    return;
  }
  wheel_angle_ += event->angleDelta().y();
  Q_EMIT ZoomRequested(wheel_angle_ / QWheelEvent::DefaultDeltasPerStep);
  wheel_angle_ %= QWheelEvent::DefaultDeltasPerStep;
}

bool PictureGrid::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Leave) {
    pointer_.reset();
    viewport()->update();
  }
  if (event->type() != QEvent::ToolTip) return GridView::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  if (const Spot spot = SpotAt(help->pos()); spot.row >= 0) {
    QToolTip::showText(help->globalPos(), PlainTooltip(Describe(spot)), viewport(),
                       PartOfTile(visualRect(List().index(spot.row)), spot.part));
  }
  return true;
}

void PictureGrid::startDrag(Qt::DropActions) {
  files_.WithPaths(Selected(), [this](const Paths& paths) {
    if (!QGuiApplication::mouseButtons().testFlag(Qt::LeftButton)) return;
    auto* drag = new QDrag(this);
    drag->setMimeData(NewMimeData(paths));
    const Thumbnail* thumbnail =
        currentIndex().isValid() ? StateOf(currentIndex().row()).thumbnail : nullptr;
    if (thumbnail != nullptr) {
      drag->setPixmap(
          thumbnail->pixmap.scaled(96, 96, Qt::KeepAspectRatio, Qt::SmoothTransformation));
    }
    drag->exec(Qt::CopyAction | Qt::LinkAction, Qt::CopyAction);  // Originals are never moved.
  });
}

PictureGrid::Spot PictureGrid::SpotAt(QPoint point) const {
  const QModelIndex index = indexAt(point);
  if (!index.isValid()) return {};
  return {index.row(), PartAt(visualRect(index), StateOf(index.row()), point)};
}

TileState PictureGrid::StateOf(int row) const {
  const Tile tile = List().At(row);
  return {tile, session_.RoleOf(tile.picture), thumbnails_.Peek(tile.picture)};
}

void PictureGrid::Press(Spot spot) {
  if (spot.part == TilePart::kStack) {
    List().ToggleStack(spot.row);
    return;
  }
  const std::vector<PictureId> pictures = selectionModel()->isSelected(List().index(spot.row))
                                              ? Selected()
                                              : std::vector{List().At(spot.row).picture};
  if (spot.part == TilePart::kFindSimilar) {
    session_.Start(AsExamples(pictures));
  } else {
    session_.Toggle(List().WithFolded(pictures),
                    spot.part == TilePart::kRelevant ? Role::kRelevant : Role::kIrrelevant);
  }
}

QString PictureGrid::Describe(Spot spot) const {
  switch (spot.part) {
    case TilePart::kRelevant:
      return tr("Relevant: more like this (Y)");
    case TilePart::kIrrelevant:
      return tr("Not relevant: fewer like this (N)");
    case TilePart::kFindSimilar:
      return tr("Start a new search with this picture (S)");
    case TilePart::kStack:
      return tr("Copies or shots of one moment. Click to open or close the stack (O)");
    case TilePart::kPicture:
      break;
  }
  const TileState state = StateOf(spot.row);
  QStringList lines;
  if (state.thumbnail != nullptr && state.thumbnail->picture) {
    const Picture& picture = *state.thumbnail->picture;
    lines << PathText(picture.path.filename()) << PathText(picture.path.parent_path())
          << DetailsText(picture);
  }
  if (state.tile.score) lines << tr("Score %1").arg(PercentText(*state.tile.score));
  if (state.role == Role::kQuery) lines << tr("An example of this search");
  if (state.role == Role::kRelevant) lines << tr("Marked relevant");
  if (state.role == Role::kIrrelevant) lines << tr("Marked not relevant");
  return lines.join(u'\n');
}

void PictureGrid::PaintCutOff(QPainter& painter) const {
  const QRect band = BandInView();
  if (!band.intersects(viewport()->rect())) return;
  painter.setPen(palette().placeholderText().color());
  QRect words;
  painter.drawText(band, Qt::AlignCenter, tr("The matches probably end here"), &words);
  const int y = band.center().y();
  constexpr int kAir = 12;
  painter.fillRect(QRect(QPoint(kAir, y), QPoint(words.left() - kAir, y)), palette().mid());
  painter.fillRect(QRect(QPoint(words.right() + kAir, y), QPoint(band.right() - kAir, y)),
                   palette().mid());
}

void PictureGrid::PaintEmpty(QPainter& painter) const {
  const QString text = List().EmptyText();
  const QRect area = viewport()->rect().adjusted(40, 0, -40, 0);
  const int middle = area.height() * 9 / 20;
  painter.setPen(palette().placeholderText().color());
  painter.drawText(area.adjusted(0, middle + 10, 0, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                   text.section(u'\n', 1));
  QFont heading = font();
  heading.setPointSizeF(heading.pointSizeF() * 1.5);
  painter.setFont(heading);
  painter.setPen(palette().text().color());
  painter.drawText(QRect(area.left(), 0, area.width(), middle),
                   Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap,
                   text.section(u'\n', 0, 0));
}

}  // namespace akin::ui
