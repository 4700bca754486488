#include "ui/grid/grid_layout.h"

#include <algorithm>
#include <cmath>

namespace akin::ui {
namespace {

constexpr int kGridMargin = 4;
constexpr int kTileGap = 3;
constexpr int kSectionGap = 14;  // Between sections that share a row.
constexpr int kHeaderHeight = 28;

// Pictures beyond these shapes are fitted into their tiles.
constexpr float kNarrowest = 0.55F;
constexpr float kWidest = 3.2F;

// A row that would have to grow more than this to fill the width is left short.
constexpr double kMostGrowth = 1.36;
constexpr double kMostGrowthInARun = 1.7;  // Among the rows of one section.

}  // namespace

class GridLayout::Builder {
 public:
  Builder(GridLayout& layout, const Options& options, std::span<const float> aspects)
      : layout_(layout),
        options_(options),
        aspects_(aspects),
        width_(std::max(1, options.width - 2 * kGridMargin)) {}

  void Build(std::span<const Section> sections) {
    const int count = static_cast<int>(aspects_.size());
    const auto start = [&](std::size_t i) {
      return i < sections.size() ? sections[i].first : count;
    };
    AddRows(0, start(0));
    for (std::size_t i = 0, end = 0; i < sections.size(); i = end) {
      top_ += kHeaderHeight;
      double width = NaturalWidth(start(i), start(i + 1));
      for (end = i + 1; end < sections.size() && sections[i].IsDated() && sections[end].IsDated() &&
                        width < width_;
           ++end) {
        width += kSectionGap + NaturalWidth(start(end), start(end + 1));
        if (width > 1.25 * width_) break;
      }
      if (end == i + 1) {
        AddRows(start(i), start(end));
      } else {
        AddRow(start(i), start(end), kMostGrowth, sections.subspan(i + 1, end - i - 1));
      }
    }
  }

 private:
  double Aspect(int tile) const { return std::clamp(aspects_[tile], kNarrowest, kWidest); }
  double NaturalWidth(int tile) const { return Aspect(tile) * options_.row_height + kTileGap; }
  double NaturalWidth(int first, int end) const {
    double width = 0;
    for (int tile = first; tile < end; ++tile) width += NaturalWidth(tile);
    return width;
  }

  // The last few rows share their tiles evenly, so that the last is full too.
  void AddRows(int first, int end) {
    constexpr double kEvenRows = 4;
    constexpr double kMostInOneRow = 1.35;  // In widths. More would make its tiles too small.
    const bool open = options_.open_ended && end == std::ssize(aspects_);
    double left = NaturalWidth(first, end);
    const double most_growth = left > width_ && !open ? kMostGrowthInARun : kMostGrowth;
    for (bool leading = true; first < end; leading = false) {
      const double fewest = leading && left > kMostInOneRow * width_ ? 2 : 1;
      const double rows = std::max(fewest, std::round(left / width_ - 0.15));
      const double target = open || rows > kEvenRows ? width_ : left / rows;
      int next = first;
      double used = NaturalWidth(next++);
      while (next < end && used + NaturalWidth(next) / 2 < target) used += NaturalWidth(next++);
      AddRow(std::exchange(first, next), next, most_growth);
      left -= used;
    }
  }

  // `later` are the sections that begin within the row.
  void AddRow(int first, int end, double most_growth, std::span<const Section> later = {}) {
    double aspect = 0;
    for (int tile = first; tile < end; ++tile) aspect += Aspect(tile);
    const auto gaps = (end - first - 1) * kTileGap + std::ssize(later) * (kSectionGap - kTileGap);
    double height = std::max(1.0, static_cast<double>(width_ - gaps) / aspect);
    if (height > most_growth * options_.row_height) height = options_.row_height;

    double x = kGridMargin;
    for (int tile = first; tile < end; ++tile) {
      if (!later.empty() && later.front().first == tile) {
        x += kSectionGap - kTileGap;
        later = later.subspan(1);
      }
      const int left = qRound(x);
      x += Aspect(tile) * height;
      layout_.spans_.push_back({left, std::max(1, qRound(x) - left)});
      x += kTileGap;
    }
    layout_.rows_.push_back({first, top_, qRound(height)});
    top_ += qRound(height) + kTileGap;
  }

  GridLayout& layout_;
  const Options& options_;
  std::span<const float> aspects_;
  int width_;
  int top_ = kTileGap;
};

GridLayout::GridLayout(const Options& options, std::span<const float> aspects,
                       std::span<const Section> sections)
    : width_(options.width) {
  spans_.reserve(aspects.size());
  Builder(*this, options, aspects).Build(sections);
}

int GridLayout::Height() const {
  return rows_.empty() ? 0 : rows_.back().top + rows_.back().height + kGridMargin;
}

QRect GridLayout::TileAt(int index) const {
  if (index < 0 || index >= Count()) return {};
  const Row& row = *RowOf(index);
  return {spans_[index].left, row.top, spans_[index].width, row.height};
}

QRect GridLayout::HeaderOf(int first, int end) const {
  const QRect tile = TileAt(first);
  const QRect next = TileAt(end);
  const int right =
      !next.isNull() && next.top() == tile.top() ? next.left() - kTileGap : width_ - kGridMargin;
  return {tile.left(), tile.top() - kHeaderHeight, right - tile.left(), kHeaderHeight};
}

int GridLayout::Nearest(QPoint point) const {
  const auto row = std::partition_point(rows_.begin(), rows_.end() - 1, [&](const Row& above) {
    return above.top + above.height <= point.y();
  });
  return NearestInRow(row, point.x());
}

int GridLayout::InNextRow(int index, int direction) const {
  const auto next = RowOf(index) - rows_.begin() + direction;
  if (next < 0 || next >= std::ssize(rows_)) return index;
  return NearestInRow(rows_.begin() + next, TileAt(index).center().x());
}

std::vector<GridLayout::Row>::const_iterator GridLayout::RowOf(int index) const {
  return std::ranges::upper_bound(rows_, index, {}, &Row::first) - 1;
}

int GridLayout::NearestInRow(std::vector<Row>::const_iterator row, int x) const {
  const int end = row + 1 == rows_.end() ? Count() : (row + 1)->first;
  int index = row->first;
  while (index + 1 < end && spans_[index + 1].left <= x) ++index;
  return index;
}

}  // namespace akin::ui
