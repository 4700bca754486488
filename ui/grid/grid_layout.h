#pragma once

#include <QRect>
#include <span>
#include <vector>

#include "ui/grid/section.h"

namespace akin::ui {

// Justified rows: each tile has its picture's shape, and each row is scaled to fill the width.
class GridLayout {
 public:
  struct Options {
    int width = 1;
    int row_height = 1;       // What rows aim for.
    bool open_ended = false;  // More tiles may be appended, which must move no full row.
  };

  GridLayout() = default;
  // Tiles before the first section have no header. No section is empty.
  GridLayout(const Options& options, std::span<const float> aspects,
             std::span<const Section> sections);

  int Count() const { return static_cast<int>(spans_.size()); }
  int Height() const;
  QRect TileAt(int index) const;

  // Above the tiles from `first` up to `end`, which make a section.
  QRect HeaderOf(int first, int end) const;

  // There must be a tile.
  int Nearest(QPoint point) const;
  int InNextRow(int index, int direction) const;  // Below it for 1, above it for -1.

 private:
  struct Row {
    int first = 0;
    int top = 0;
    int height = 0;
  };
  struct Span {
    int left = 0;
    int width = 0;
  };
  class Builder;

  std::vector<Row>::const_iterator RowOf(int index) const;
  int NearestInRow(std::vector<Row>::const_iterator row, int x) const;

  int width_ = 0;
  std::vector<Row> rows_;
  std::vector<Span> spans_;
};

}  // namespace akin::ui
