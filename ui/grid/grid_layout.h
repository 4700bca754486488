#pragma once

#include <QRect>

namespace akin::ui {

// Where each tile lies, by arithmetic alone, so that a million cost no more than ten. Tiles from
// the cut-off on start a new line, below a band.
class GridLayout {
 public:
  GridLayout() = default;
  GridLayout(int width, QSize tile, int count, int cut_off);

  int Height() const;
  int LineHeight() const { return cell_.height(); }
  QRect TileAt(int index) const;
  QRect Band() const;  // Null without a cut-off.

  // The tile in the cell nearest to the point. There must be one.
  int Nearest(QPoint point) const;

  // The tile this many lines further down, or up if negative.
  int LinesFrom(int index, int lines) const;

 private:
  int LineOf(int index) const;
  int IndexAt(int line, int column) const;

  int width_ = 0;
  QSize tile_;
  int count_ = 0;
  int cut_off_ = 0;
  int columns_ = 1;
  QSize cell_{1, 1};
  int lines_before_cut_ = 0;
};

}  // namespace akin::ui
