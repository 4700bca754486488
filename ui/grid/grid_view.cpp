#include "ui/grid/grid_view.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>

namespace akin::ui {

GridView::GridView(PictureList& list) : list_(list), scrubber_(new Scrubber(viewport())) {
  setVerticalScrollBar(scrubber_);
  setModel(&list);
  setFrameShape(NoFrame);
  setBackgroundRole(QPalette::Base);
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
  std::vector<PictureId> pictures;
  for (const int row : SelectedRows()) pictures.push_back(list_.At(row).picture);
  return pictures;
}

std::vector<int> GridView::SelectedRows() const {
  QItemSelection ranges = selectionModel()->selection();
  std::ranges::sort(ranges, {}, &QItemSelectionRange::top);
  std::vector<int> rows;
  for (const QItemSelectionRange& range : ranges) {
    for (int row = range.top(); row <= range.bottom(); ++row) rows.push_back(row);
  }
  return rows;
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
  if (layout_.Count() == 0) return {};
  const QRect area = viewport()->rect().translated(0, verticalOffset());
  return {layout_.Nearest(area.topLeft() - QPoint(0, margin)),
          layout_.Nearest(area.bottomRight() + QPoint(0, margin)) + 1};
}

QRect GridView::visualRect(const QModelIndex& index) const {
  return index.isValid() ? layout_.TileAt(index.row()).translated(0, -verticalOffset()) : QRect();
}

QModelIndex GridView::indexAt(const QPoint& point) const {
  if (list_.rowCount() == 0) return {};
  const QModelIndex nearest = list_.index(RowNearest(point));
  return visualRect(nearest).contains(point) ? nearest : QModelIndex();
}

void GridView::scrollTo(const QModelIndex& index, ScrollHint) {
  constexpr int kAir = 3;
  if (!index.isValid()) return;
  const QRect tile = visualRect(index);
  const int lowest = viewport()->height() - tile.height() - kAir;
  const int highest = index.row() == 0 ? layout_.TileAt(0).top() : kAir;  // With its header.
  ScrollRowTo(index.row(), std::max(highest, std::min(tile.top(), lowest)));
}

int GridView::RowNearest(QPoint point) const {
  return layout_.Nearest(point + QPoint(0, verticalOffset()));
}

void GridView::SetRowHeight(int height) {
  KeepTopRowThrough([&] {
    row_height_ = height;
    LayOut();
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
  const QPoint page(0, viewport()->height() - row_height_ / 2);
  switch (action) {
    case MoveLeft:
    case MovePrevious:
      return list_.index(std::max(row - 1, 0));
    case MoveUp:
      return list_.index(layout_.InNextRow(row, -1));
    case MoveDown:
      return list_.index(layout_.InNextRow(row, 1));
    case MovePageUp:
      return list_.index(layout_.Nearest(layout_.TileAt(row).center() - page));
    case MovePageDown:
      return list_.index(layout_.Nearest(layout_.TileAt(row).center() + page));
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

// A click on a header selects its section.
void GridView::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && !list_.Sections().empty()) {
    const auto section = SectionOf(RowNearest(event->pos()));
    if (section->kind != Section::Kind::kCutOff && HeaderInView(section).contains(event->pos())) {
      const bool adds = event->modifiers().testFlag(Qt::ControlModifier);
      selectionModel()->setCurrentIndex(list_.index(section->first), QItemSelectionModel::NoUpdate);
      selectionModel()->select(
          {list_.index(section->first), list_.index(EndOf(section) - 1)},
          adds ? QItemSelectionModel::Select : QItemSelectionModel::ClearAndSelect);
      return;
    }
  }
  QAbstractItemView::mousePressEvent(event);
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
  if (viewport()->width() != laid_out_width_) LayOut();
  verticalScrollBar()->setRange(0, std::max(0, layout_.Height() - viewport()->height()));
  verticalScrollBar()->setPageStep(viewport()->height());
  verticalScrollBar()->setSingleStep(row_height_ / 4);
  QAbstractItemView::updateGeometries();
}

void GridView::resizeEvent(QResizeEvent* event) {
  KeepTopRowThrough([&] { QAbstractItemView::resizeEvent(event); });
}

void GridView::LayOut() {
  laid_out_width_ = viewport()->width();
  layout_ = GridLayout({laid_out_width_, row_height_, list_.canFetchMore({})}, list_.Aspects(),
                       list_.Sections());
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
  const auto date_at = [this](int y) { return SectionOf(layout_.Nearest({0, y}))->date; };
  scrubber_->SetDates(list_.IsTimeline() ? date_at : Scrubber::DateAt());
  LayOut();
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
  if (scrolled) ScrollRowTo(top, std::max(y, 1 - layout_.TileAt(top).height()));
}

void GridView::ScrollRowTo(int row, int y) {
  verticalScrollBar()->setValue(layout_.TileAt(row).top() - y);
}

}  // namespace akin::ui
