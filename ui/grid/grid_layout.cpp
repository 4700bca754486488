#include "ui/grid/grid_layout.h"

#include <algorithm>

namespace akin::ui {
namespace {

constexpr int kGridMargin = 6;
constexpr int kTileGap = 4;
constexpr int kBandHeight = 36;

}  // namespace

GridLayout::GridLayout(int width, QSize tile, int count, int cut_off)
    : width_(width),
      tile_(tile),
      count_(count),
      cut_off_(cut_off > 0 ? cut_off : count),
      columns_(std::max(1, (width - 2 * kGridMargin) / (tile.width() + kTileGap))),
      cell_(std::max(tile.width(), (width - 2 * kGridMargin) / columns_), tile.height() + kTileGap),
      lines_before_cut_((cut_off_ + columns_ - 1) / columns_) {}

int GridLayout::Height() const {
  return count_ == 0 ? 0 : TileAt(count_ - 1).bottom() + kTileGap + kGridMargin;
}

QRect GridLayout::TileAt(int index) const {
  const bool below = index >= cut_off_;
  const int column = (below ? index - cut_off_ : index) % columns_;
  return {{kGridMargin + column * cell_.width() + (cell_.width() - tile_.width()) / 2,
           kGridMargin + LineOf(index) * cell_.height() + (below ? kBandHeight : 0)},
          tile_};
}

QRect GridLayout::Band() const {
  if (cut_off_ == count_) return {};
  return {0, kGridMargin + lines_before_cut_ * cell_.height(), width_, kBandHeight - kTileGap};
}

int GridLayout::Nearest(QPoint point) const {
  int y = point.y() - kGridMargin;
  const int band_top = lines_before_cut_ * cell_.height();
  if (y > band_top) y = std::max(band_top, y - kBandHeight);
  return IndexAt(y / cell_.height(),
                 std::clamp((point.x() - kGridMargin) / cell_.width(), 0, columns_ - 1));
}

int GridLayout::LinesFrom(int index, int lines) const {
  return IndexAt(LineOf(index) + lines, index - IndexAt(LineOf(index), 0));
}

int GridLayout::LineOf(int index) const {
  return index < cut_off_ ? index / columns_ : lines_before_cut_ + (index - cut_off_) / columns_;
}

int GridLayout::IndexAt(int line, int column) const {
  line = std::clamp(line, 0, LineOf(count_ - 1));
  if (line < lines_before_cut_) return std::min(line * columns_ + column, cut_off_ - 1);
  return std::min(cut_off_ + (line - lines_before_cut_) * columns_ + column, count_ - 1);
}

}  // namespace akin::ui
