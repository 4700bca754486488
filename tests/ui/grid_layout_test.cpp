#include "ui/grid/grid_layout.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QRandomGenerator>

namespace akin::test {
namespace {

std::vector<float> RandomAspects(QRandomGenerator& random, int count) {
  std::vector<float> aspects(count);
  for (float& aspect : aspects) aspect = 0.6F + static_cast<float>(random.bounded(1.4));
  return aspects;
}

}  // namespace

TEST(GridLayout, TilesKeepTheirShapesLieApartAndAreFoundAgain) {
  QRandomGenerator random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int width = random.bounded(200, 2000);
    const std::vector<float> aspects = RandomAspects(random, random.bounded(1, 80));
    const int count = static_cast<int>(aspects.size());
    std::vector<ui::Section> sections;
    for (int first = random.bounded(3); first < count; first += random.bounded(1, 12)) {
      sections.push_back({first, static_cast<ui::Section::Kind>(random.bounded(4))});
    }
    const ui::GridLayout layout({width, random.bounded(100, 400)}, aspects, sections);
    std::vector<QRect> placed;
    placed.reserve(sections.size());
    for (std::size_t i = 0; i < sections.size(); ++i) {
      placed.push_back(layout.HeaderOf(sections[i].first,
                                       i + 1 < sections.size() ? sections[i + 1].first : count));
    }
    for (int i = 0; i < count; ++i) {
      const QRect tile = layout.TileAt(i);
      ASSERT_NEAR(tile.width(), aspects[i] * static_cast<float>(tile.height()), 2.1);
      ASSERT_EQ(layout.Nearest(tile.topLeft()), i);
      ASSERT_EQ(layout.Nearest(tile.bottomRight()), i);
      const QRect before = layout.TileAt(i - 1);
      ASSERT_TRUE(tile.top() == before.top() ? tile.left() > before.right()
                                             : tile.top() > before.bottom());
      placed.push_back(tile);
    }
    for (auto box = placed.begin(); box != placed.end(); ++box) {
      ASSERT_TRUE(QRect(0, 0, width, layout.Height()).contains(*box));
      ASSERT_TRUE(std::none_of(placed.begin(), box,
                               [&](const QRect& other) { return other.intersects(*box); }));
    }
  }
}

TEST(GridLayout, FillsEveryRowAndAppendingMovesNoFullRow) {
  QRandomGenerator random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<float> aspects = RandomAspects(random, random.bounded(40, 90));
    const ui::GridLayout closed({1200, 150}, aspects, {});
    for (int i = 0; i < closed.Count(); ++i) {
      const QRect tile = closed.TileAt(i);
      if (closed.TileAt(i + 1).top() == tile.top()) continue;
      ASSERT_NEAR(tile.right(), 1195, 1);
      ASSERT_NEAR(tile.height(), 150, 45);
    }
    const ui::GridLayout shorter({1200, 150, true}, std::span(aspects).first(30), {});
    const ui::GridLayout longer({1200, 150, true}, aspects, {});
    for (int i = 0; shorter.TileAt(i).top() < shorter.TileAt(29).top(); ++i)
      ASSERT_EQ(shorter.TileAt(i), longer.TileAt(i));
  }
}

TEST(SectionsByDate, SplitsOnlyBusyMonthsIntoDays) {
  using namespace std::chrono;
  std::vector<local_seconds> taken = {local_days(1969y / December / 31) + 23h,
                                      local_days(2020y / January / 1),
                                      local_days(2020y / January / 31) + 23h};
  taken.insert(taken.end(), 30, local_days(2020y / February / 1));
  taken.insert(taken.end(), 30, local_days(2020y / February / 29) + 12h);
  const auto titles = [&] {
    std::vector<std::string> lines;
    for (const ui::Section& section : ui::SectionsByDate(taken, 5))
      lines.push_back(std::to_string(section.first) + " " + section.Title(true).toStdString());
    return lines;
  };
  EXPECT_THAT(titles(),
              testing::ElementsAre("5 Dec 1969", "6 Jan 2020", "8 1 Feb 2020", "38 29 Feb 2020"));
  std::ranges::reverse(taken);
  EXPECT_THAT(titles(),
              testing::ElementsAre("5 29 Feb 2020", "35 1 Feb 2020", "65 Jan 2020", "67 Dec 1969"));
}

}  // namespace akin::test
