#include <gtest/gtest.h>

#include "core/search/searcher.h"
#include "core/store/descriptions.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"

namespace akin {
namespace {

TEST(Searcher, APartFindsItsThingInOtherScenes) {
  test::IndexedFolder folder(0, 0);
  const auto place = [](int scene) {
    return cv::Rect(10 + 13 * scene % 60, 8 + 7 * scene % 40, 40, 40);
  };
  for (int scene = 0; scene < 8; ++scene) {
    for (int view = 0; view < 6; ++view) {
      cv::Mat3b picture = test::View(scene, view);
      if (view == 0) {  // Green stripes.
        for (int y = 0; y < 40; ++y)
          picture(place(scene)).row(y) = cv::Vec3b(0, y % 4 < 2 ? 230 : 90, 0);
      }
      test::WriteJpeg(folder.PathOf(scene, view), picture);
    }
  }
  folder.Update();
  const Searcher searcher(folder.File());
  const auto striped_among_seven = [&](const Example& query) {
    return std::ranges::count_if(
        searcher.Search({.query = {query}, .top = 7}).hits,
        [&](const Hit& hit) { return folder.PathOf(hit.picture).stem() == "0"; });
  };
  Example part = folder.At(0, 0);
  EXPECT_LE(striped_among_seven(part), 3);
  part.area = {10 / 128.0F, 8 / 96.0F, 40 / 128.0F, 40 / 96.0F};
  EXPECT_GE(striped_among_seven(part), 6);

  const auto region_of_stripes = [&](int scene) {
    const cv::Mat1b map = LoadRegions(folder.Store(), *folder.At(scene, 0).picture).region_map;
    return map((place(scene).tl() + cv::Point(20, 20)) * map.cols / 128);
  };
  const Example clicked{.picture = part.picture, .regions = {region_of_stripes(0)}};
  EXPECT_GE(striped_among_seven(clicked), 6);
  EXPECT_EQ(searcher.Prepare({.query = {clicked}})
                ->Explain(*folder.At(3, 0).picture)
                .regions.at(region_of_stripes(3)),
            1);

  for (const Hit& hit : searcher.Search({.query = {part}, .top = 4}).hits) {
    const cv::Rect stripes = place(folder.SubjectOf(hit.picture));
    const auto [x, y, width, height] = hit.box.value();
    const cv::Rect box(cv::Rect2f(128 * x, 96 * y, 128 * width, 96 * height));
    EXPECT_GT((box & stripes).area(), (box | stripes).area() / 2);
  }

  // A box on a mark says the same as one in the query.
  Example mark = folder.At(1, 0);
  const auto striped_with_mark = [&] {
    return std::ranges::count_if(
        searcher.Search({.query = {folder.At(0, 0)}, .relevant = {mark}, .top = 6}).hits,
        [&](const Hit& hit) { return folder.PathOf(hit.picture).stem() == "0"; });
  };
  const auto without_box = striped_with_mark();
  mark.area = {23 / 128.0F, 15 / 96.0F, 40 / 128.0F, 40 / 96.0F};
  EXPECT_GT(striped_with_mark(), without_box);
}

}  // namespace
}  // namespace akin
