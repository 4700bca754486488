#include "ui/grid/picture_grid.h"

#include <QDrag>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/grid/grid_accessibility.h"
#include "ui/keywords/tags.h"

namespace akin::ui {

PictureGrid::PictureGrid(const GridProviders& providers, PictureList& list)
    : GridView(list),
      session_(providers.session),
      thumbnails_(providers.thumbnails),
      files_(providers.files),
      tags_(providers.tags),
      in_view_(providers.in_view) {
  InstallGridAccessibility();
  setMouseTracking(true);
  setDragEnabled(true);
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::CustomContextMenu);
  const auto repaint = [this] { viewport()->update(); };
  connect(&thumbnails_, &Thumbnails::Loaded, this, repaint);
  connect(&session_, &Session::Changed, this, repaint);
  connect(&tags_, &Tags::Changed, this, repaint);
  connect(&list, &PictureList::StatusChanged, this, [this] {
    if (List().rowCount() == 0) viewport()->update();
  });
  connect(this, &GridView::SelectionChanged, this, [this] { AnnounceCurrentTile(*this); });
  connect(&session_, &Session::Changed, this, [this] { AnnounceCurrentTile(*this); });
}

TileState PictureGrid::StateOf(int row) const {
  const QModelIndex index = List().index(row);
  TileState state{List().At(row)};
  state.role = session_.RoleOf(state.tile.picture);
  if (const Example* example = session_.ExampleOf(state.tile.picture)) state.part = example->area;
  state.stars = tags_.StarsOf(state.tile.picture);
  state.thumbnail = thumbnails_.Peek(state.tile.picture);
  state.selected = selectionModel()->isSelected(index);
  state.focused = hasFocus() && index == currentIndex() && selectionModel()->hasSelection();
  return state;
}

void PictureGrid::Judge(const std::vector<PictureId>& pictures, Role role) {
  const auto& keywords = tags_.Current().keywords;
  const auto suggested = keywords.find(List().SuggestedKeyword());
  if (role == Role::kNone || suggested == keywords.end() || !suggested->second.taught) {
    return session_.Toggle(List().WithFolded(pictures), role);
  }
  tags_.AnswerSuggestion(List().WithFolded(pictures), suggested->first,
                         role == Role::kRelevant ? Decision::kConfirmed : Decision::kRejected);
}

void PictureGrid::MoveSelection(int direction) {
  const std::vector<int> rows = SelectedRows();
  if (rows.empty() || List().OrderedRows() == 0) return;
  const int before = direction < 0 ? rows.front() - 1 : rows.back() + 2;
  List().MoveBefore(Selected(), std::clamp(before, 0, List().OrderedRows()));
  scrollTo(currentIndex());
}

void PictureGrid::Preload(std::span<const PictureId> pictures, std::span<const float> aspects) {
  const QSize room = isVisible() ? viewport()->size() : window()->size();
  const GridLayout layout({room.width(), RowHeight(), true}, aspects, {});
  std::vector<std::pair<PictureId, QSize>> tiles;
  // A cut-off will move some tiles, so they go on a little beyond the screen.
  for (int i = 0; i < layout.Count() && layout.TileAt(i).top() < room.height() + RowHeight(); ++i)
    tiles.emplace_back(pictures[i], layout.TileAt(i).size() * devicePixelRatio());
  thumbnails_.Preload(tiles);
}

void PictureGrid::paintEvent(QPaintEvent*) {
  QPainter painter(viewport());
  if (List().rowCount() == 0) return PaintEmptyText(painter, *viewport(), List().EmptyText());
  PaintHeaders(painter);

  const auto box_of = [this](int row) {
    return visualRect(List().index(row)).size() * devicePixelRatio();
  };
  painter.setFont(ScaledFont(font(), 0.9));
  const Spot hovered = pointer_ ? SpotAt(*pointer_) : Spot();
  const Rows rows = RowsInView();
  std::vector<PictureId> painted;
  for (int row = rows.first; row < rows.end; ++row) {
    TileState state = StateOf(row);
    state.thumbnail = thumbnails_.Find({.picture = state.tile.picture}, box_of(row));
    if (row == hovered.row) state.hovered = hovered.part;
    PaintTile(painter, visualRect(List().index(row)), state);
    painted.push_back(state.tile.picture);
  }
  in_view_.Set(std::move(painted));
  PaintDropLine(painter);

  const Rows nearby = RowsInView(viewport()->height());
  const auto prefetch = [&](int row) { thumbnails_.Prefetch(List().At(row).picture, box_of(row)); };
  for (int row = rows.end; row < nearby.end; ++row) prefetch(row);
  for (int row = rows.first - 1; row >= nearby.first; --row) prefetch(row);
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
  // Over the picture itself it would only hide what the user is looking at.
  const Spot spot = SpotAt(help->pos());
  const bool on_caption =
      visualRect(List().index(spot.row)).bottom() - help->y() < 2 * fontMetrics().height();
  if (spot.row >= 0 && (spot.part != TilePart::kPicture || on_caption)) {
    QToolTip::showText(help->globalPos(), PlainTooltip(TipFor(spot)), viewport(),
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

// A drag from elsewhere is left to the window.
void PictureGrid::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(event->source() == this && List().OrderedRows() > 0);
}

void PictureGrid::dragMoveEvent(QDragMoveEvent* event) {
  const QPoint point = event->position().toPoint();
  const int row = RowNearest(point);
  const bool after = point.x() > visualRect(List().index(row)).center().x();
  drop_row_ = std::min(row + (after ? 1 : 0), List().OrderedRows());
  event->accept();
  viewport()->update();
}

void PictureGrid::dragLeaveEvent(QDragLeaveEvent*) {
  drop_row_.reset();
  viewport()->update();
}

void PictureGrid::dropEvent(QDropEvent* event) {
  event->setAccepted(drop_row_.has_value());
  if (drop_row_) List().MoveBefore(Selected(), *std::exchange(drop_row_, std::nullopt));
}

PictureGrid::Spot PictureGrid::SpotAt(QPoint point) const {
  const QModelIndex index = indexAt(point);
  if (!index.isValid()) return {};
  return {index.row(), PartAt(visualRect(index), StateOf(index.row()), point)};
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
    Judge(pictures, spot.part == TilePart::kRelevant ? Role::kRelevant : Role::kIrrelevant);
  }
}

QString PictureGrid::TipFor(Spot spot) const {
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
  return DescribeTile(StateOf(spot.row)).join(u'\n');
}

void PictureGrid::PaintDropLine(QPainter& painter) const {
  if (!drop_row_) return;
  const bool last = *drop_row_ == List().OrderedRows();
  const QRect tile = visualRect(List().index(*drop_row_ - (last ? 1 : 0)));
  painter.fillRect(last ? tile.right() : tile.left() - 4, tile.top(), 5, tile.height(),
                   kAccentColour);
}

}  // namespace akin::ui
