#include "ui/grid/grid_view.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <algorithm>

namespace akin::ui {

GridView::GridView(PictureList& list) : list_(list) {
  setModel(&list);
  setFrameShape(NoFrame);
  setSelectionMode(ExtendedSelection);
  setEditTriggers(NoEditTriggers);
  setVerticalScrollMode(ScrollPerPixel);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setAutoScroll(false);  // A click must never move a tile from under the pointer.
  connect(&list, &PictureList::modelAboutToBeReset, this, &GridView::RememberPlace);
  connect(&list, &PictureList::modelReset, this, &GridView::RestorePlace);
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
          &GridView::SelectionChanged);
  connect(selectionModel(), &QItemSelectionModel::currentChanged, this,
          &GridView::SelectionChanged);
}

std::vector<PictureId> GridView::Selected() const {
  QItemSelection ranges = selectionModel()->selection();
  std::ranges::sort(ranges, {}, &QItemSelectionRange::top);
  std::vector<PictureId> pictures;
  for (const QItemSelectionRange& range : ranges) {
    for (int row = range.top(); row <= range.bottom(); ++row) {
      pictures.push_back(list_.At(row).picture);
    }
  }
  return pictures;
}

std::size_t GridView::CountSelected() const {
  std::size_t count = 0;
  for (const QItemSelectionRange& range : selectionModel()->selection()) count += range.height();
  return count;
}

void GridView::GoTo(int row) {
  const QModelIndex index = list_.index(row);
  if (!index.isValid()) return;
  selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
  scrollTo(index);
}

GridView::Rows GridView::RowsInView(int margin) const {
  if (list_.rowCount() == 0) return {};
  const QRect area = viewport()->rect().translated(0, verticalOffset());
  return {layout_.Nearest(area.topLeft() - QPoint(0, margin)),
          layout_.Nearest(area.bottomRight() + QPoint(0, margin)) + 1};
}

QRect GridView::visualRect(const QModelIndex& index) const {
  return index.isValid() ? layout_.TileAt(index.row()).translated(0, -verticalOffset()) : QRect();
}

QModelIndex GridView::indexAt(const QPoint& point) const {
  if (list_.rowCount() == 0) return {};
  const QModelIndex nearest = list_.index(layout_.Nearest(point + QPoint(0, verticalOffset())));
  return visualRect(nearest).contains(point) ? nearest : QModelIndex();
}

void GridView::scrollTo(const QModelIndex& index, ScrollHint) {
  constexpr int kAir = 6;
  if (!index.isValid()) return;
  const QRect tile = visualRect(index);
  const int lowest = viewport()->height() - tile.height() - kAir;
  ScrollRowTo(index.row(), std::max(kAir, std::min(tile.top(), lowest)));
}

void GridView::SetTileSize(QSize size) {
  KeepTopRowThrough([&] {
    tile_size_ = size;
    updateGeometries();
  });
  viewport()->update();
}

QModelIndex GridView::moveCursor(CursorAction action, Qt::KeyboardModifiers) {
  const int count = list_.rowCount();
  if (count == 0) return {};
  if (action == MoveHome) return list_.index(0);
  if (action == MoveEnd) return list_.index(count - 1);
  if (!currentIndex().isValid()) return list_.index(RowsInView().first);
  const int row = currentIndex().row();
  const int page = std::max(1, viewport()->height() / layout_.LineHeight());
  switch (action) {
    case MoveLeft:
    case MovePrevious:
      return list_.index(std::max(row - 1, 0));
    case MoveUp:
      return list_.index(layout_.LinesFrom(row, -1));
    case MoveDown:
      return list_.index(layout_.LinesFrom(row, 1));
    case MovePageUp:
      return list_.index(layout_.LinesFrom(row, -page));
    case MovePageDown:
      return list_.index(layout_.LinesFrom(row, page));
    default:
      return list_.index(std::min(row + 1, count - 1));
  }
}

void GridView::keyPressEvent(QKeyEvent* event) {
  const bool moves = event->key() >= Qt::Key_Home && event->key() <= Qt::Key_PageDown;
  const bool steps = moves && event->key() > Qt::Key_End && event->modifiers() == Qt::NoModifier;
  // With nothing selected, the first step shows where the keyboard is.
  if (steps && !selectionModel()->hasSelection()) {
    GoTo(RowsInView().first);
    return;
  }
  if (event->key() == Qt::Key_Escape) clearSelection();
  QAbstractItemView::keyPressEvent(event);
  if (!moves) return;
  if (event->modifiers() == Qt::NoModifier) GoTo(currentIndex().row());
  scrollTo(currentIndex());
}

int GridView::verticalOffset() const { return verticalScrollBar()->value(); }

// In reading order from one corner to the other, as in a text.
void GridView::setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags command) {
  if (list_.rowCount() == 0) return;
  if (!indexAt(rect.topLeft()).isValid() && !indexAt(rect.bottomRight()).isValid()) {
    selectionModel()->select(QItemSelection(), command);
    return;
  }
  const QPoint offset(0, verticalOffset());
  const int from = layout_.Nearest(rect.topLeft() + offset);
  const int to = layout_.Nearest(rect.bottomRight() + offset);
  selectionModel()->select(
      QItemSelection(list_.index(std::min(from, to)), list_.index(std::max(from, to))), command);
}

QRegion GridView::visualRegionForSelection(const QItemSelection&) const {
  return viewport()->rect();
}

void GridView::updateGeometries() {
  layout_ = GridLayout(viewport()->width(), tile_size_, list_.rowCount(), list_.CutOff());
  verticalScrollBar()->setRange(0, std::max(0, layout_.Height() - viewport()->height()));
  verticalScrollBar()->setPageStep(viewport()->height());
  verticalScrollBar()->setSingleStep(layout_.LineHeight() / 4);
  QAbstractItemView::updateGeometries();
}

void GridView::resizeEvent(QResizeEvent* event) {
  KeepTopRowThrough([&] { QAbstractItemView::resizeEvent(event); });
}

void GridView::RememberPlace() {
  const PictureId last_top = std::exchange(place_, {}).top;
  if (!list_.KeepsPlace() || list_.rowCount() == 0) return;
  if (verticalOffset() > 0) {
    // The same picture as last time if it is in view, or the view would drift as pictures arrive.
    const Rows rows = RowsInView();
    int top = rows.first;
    for (int row = rows.first; row < rows.end; ++row) {
      if (list_.At(row).picture == last_top) top = row;
    }
    place_.top = list_.At(top).picture;
    place_.top_y = visualRect(list_.index(top)).top();
  }
  if (currentIndex().isValid()) place_.current = list_.At(currentIndex().row()).picture;
  const std::vector<PictureId> selected = Selected();
  place_.selected.insert(selected.begin(), selected.end());
}

void GridView::RestorePlace() {
  updateGeometries();
  if (!list_.KeepsPlace()) verticalScrollBar()->setValue(0);
  const bool has_place = place_.top != 0 || place_.current != 0 || !place_.selected.empty();
  const int count = has_place ? list_.rowCount() : 0;
  QItemSelection selection;
  int run = 0;
  for (int row = 0; row <= count; ++row) {
    const PictureId picture = row < count ? list_.At(row).picture : -1;
    if (picture == place_.top) ScrollRowTo(row, place_.top_y);
    if (picture == place_.current) {
      selectionModel()->setCurrentIndex(list_.index(row), QItemSelectionModel::NoUpdate);
    }
    if (place_.selected.contains(picture)) {
      ++run;
    } else if (run > 0) {
      selection.select(list_.index(row - std::exchange(run, 0)), list_.index(row - 1));
    }
  }
  selectionModel()->select(selection, QItemSelectionModel::Select);
  Q_EMIT SelectionChanged();
}

void GridView::KeepTopRowThrough(const std::function<void()>& change) {
  const bool scrolled = verticalOffset() > 0;
  const int top = RowsInView().first;
  const int y = visualRect(list_.index(top)).top();
  change();
  if (scrolled) ScrollRowTo(top, std::max(y, 1 - tile_size_.height()));
}

void GridView::ScrollRowTo(int row, int y) {
  verticalScrollBar()->setValue(layout_.TileAt(row).top() - y);
}

}  // namespace akin::ui
