#pragma once

#include <QAbstractItemView>
#include <unordered_set>
#include <vector>

#include "ui/grid/grid_layout.h"
#include "ui/grid/picture_list.h"

namespace akin::ui {

// Scrolling, selection and keys for a grid of any length. QListView would lay out every row.
class GridView : public QAbstractItemView {
  Q_OBJECT

 public:
  explicit GridView(PictureList& list);

  PictureList& List() const { return list_; }
  std::vector<PictureId> Selected() const;  // In the list's order.
  std::size_t CountSelected() const;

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
  void SetTileSize(QSize size);
  QRect BandInView() const { return layout_.Band().translated(0, -verticalOffset()); }

  QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers) override;
  void keyPressEvent(QKeyEvent* event) override;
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

  void RememberPlace();
  void RestorePlace();
  void KeepTopRowThrough(const std::function<void()>& change);
  void ScrollRowTo(int row, int y);

  PictureList& list_;
  QSize tile_size_{1, 1};
  GridLayout layout_;
  Place place_;
};

}  // namespace akin::ui
