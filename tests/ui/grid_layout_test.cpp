#include "ui/grid/grid_layout.h"

#include <gtest/gtest.h>

#include <QRandomGenerator>

namespace akin::test {

TEST(GridLayout, TilesAreApartInReadingOrderAndFoundAgain) {
  QRandomGenerator random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int width = random.bounded(40, 2000);
    const int count = random.bounded(1, 60);
    const int cut_off = random.bounded(count);
    const ui::GridLayout layout(width, {random.bounded(90, 400), 120}, count, cut_off);
    ASSERT_EQ(layout.Band().isNull(), cut_off == 0);
    for (int i = 0; i < count; ++i) {
      const QRect tile = layout.TileAt(i);
      ASSERT_EQ(layout.Nearest(tile.topLeft()), i);
      ASSERT_EQ(layout.Nearest(tile.bottomRight()), i);
      ASSERT_LT(tile.bottom(), layout.Height());
      if (cut_off > 0) {
        ASSERT_TRUE(i < cut_off ? tile.bottom() < layout.Band().top()
                                : tile.top() > layout.Band().bottom());
      }
      if (i == 0) continue;
      const QRect before = layout.TileAt(i - 1);
      const bool beside = tile.top() == before.top() && tile.left() > before.right();
      ASSERT_TRUE(beside ? tile.right() < width : tile.top() > before.bottom());
    }
  }
}

}  // namespace akin::test
