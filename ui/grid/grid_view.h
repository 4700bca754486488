#pragma once

#include <QAbstractItemView>
#include <unordered_set>
#include <vector>

#include "ui/grid/grid_layout.h"
#include "ui/grid/picture_list.h"
#include "ui/grid/scrubber.h"

namespace akin::ui {

// Scrolling, selection, keys and headers for a justified grid of any length. A "row" is a row of
// the model: one tile.
class GridView : public QAbstractItemView {
  Q_OBJECT

 public:
  explicit GridView(PictureList& list);

  PictureList& List() const { return list_; }
  std::vector<PictureId> Selected() const;  // In the list's order.
  std::vector<int> SelectedRows() const;
  std::size_t CountSelected() const;

  void SetRowHeight(int height);

  // Selects only this row, and brings it into view.
  void GoTo(int row);

  // The rows from `first` up to `end` lie in view, or within `margin` pixels of it.
  struct Rows {
    int first = 0;
    int end = 0;
  };
  Rows RowsInView(int margin = 0) const;

  QRect visualRect(const QModelIndex& index) const override;
  QModelIndex indexAt(const QPoint& point) const override;
  void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
  void keyboardSearch(const QString&) override {}

 Q_SIGNALS:
  void SelectionChanged();

 protected:
  int RowNearest(QPoint point) const;  // There must be one.
  int RowHeight() const { return row_height_; }
  void PaintHeaders(QPainter& painter) const;

  QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  int horizontalOffset() const override { return 0; }
  int verticalOffset() const override;
  bool isIndexHidden(const QModelIndex&) const override { return false; }
  void setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags command) override;
  QRegion visualRegionForSelection(const QItemSelection&) const override;
  void updateGeometries() override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Place {
    PictureId top = 0;
    int top_y = 0;
    PictureId current = 0;
    std::unordered_set<PictureId> selected;
  };

  std::span<const Section>::iterator SectionOf(int row) const;  // The first, for rows before it.
  int EndOf(std::span<const Section>::iterator section) const;
  QRect HeaderInView(std::span<const Section>::iterator section) const;
  void LayOut();
  void RememberPlace();
  void RestorePlace();
  void KeepTopRowThrough(const std::function<void()>& change);
  void ScrollRowTo(int row, int y);

  PictureList& list_;
  Scrubber* scrubber_;
  int row_height_ = 1;
  int laid_out_width_ = 0;
  GridLayout layout_;
  Place place_;
};

}  // namespace akin::ui
