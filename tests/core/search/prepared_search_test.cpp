#include <gmock/gmock.h>

#include "core/search/searcher.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"
#include "tests/support/probe_extractor.h"

namespace akin {
namespace {

std::vector<std::pair<PictureId, float>> ScoresOf(const SearchResult& result, std::size_t count) {
  std::vector<std::pair<PictureId, float>> scores;
  for (const Hit& hit : std::span(result.hits).first(count))
    scores.emplace_back(hit.picture, hit.score);
  return scores;
}

TEST(PreparedSearch, AShorterListIsTheStartOfALongerOne) {
  const test::IndexedFolder folder(10, 14);
  // Shortlists so short that a long list takes several.
  const Searcher searcher(folder.File(),
                          {.first_pass = {.factor = 0, .least = 20}, .diffusion = {.fewest = 5}});
  for (const Method method : {Method::kAkin, Method::kCombinedAxes}) {
    for (const bool fold : {false, true}) {
      SearchRequest request{.query = {folder.At(0, 0)},
                            .relevant = {folder.At(0, 1), folder.At(3, 1)},
                            .irrelevant = {folder.At(1, 0)},
                            .method = method,
                            .fold = fold,
                            .top = 300};
      const SearchResult all = searcher.Search(request);
      EXPECT_EQ(PicturesOf(all.hits).size(), 136);
      EXPECT_TRUE(std::ranges::is_sorted(all.hits, std::greater(), &Hit::score));
      for (const std::size_t top : {1, 16, 50}) {
        request.top = top;
        EXPECT_EQ(ScoresOf(searcher.Search(request), top), ScoresOf(all, top)) << top;
      }
    }
  }
}

TEST(PreparedSearch, NothingIsEmbeddedAgainForLaterRoundsQuestionsOrExplanations) {
  const test::ProbeExtractor model("model", Schedule::kDeferred);
  const test::IndexedFolder folder(3, 5);
  const Searcher searcher(folder.File());
  SearchRequest request{
      .query = {{.thumbnail = EncodeThumbnail(test::View(0, 9)), .area = Area{0, 0, 0.5F, 1}}}};
  model.TakeRuns();
  searcher.Search(request);
  EXPECT_GT(model.TakeRuns(), 0);

  request.relevant = {folder.At(0, 1)};
  const auto search = searcher.Prepare(request);
  for (const Hit& hit : search->Results(5).hits) search->Explain(hit.picture);
  EXPECT_EQ(search->Questions(3).size(), 3);
  EXPECT_EQ(model.TakeRuns(), 0);
}

TEST(PreparedSearch, StopsWhenCancelledAndStaysUsable) {
  const test::IndexedFolder folder(4, 10);
  const Searcher searcher(folder.File(), {.first_pass = {.factor = 0, .least = 10}});
  std::stop_source stop;
  stop.request_stop();
  for (const Method method : {Method::kAkin, Method::kParallelAxes}) {
    const SearchRequest request{.query = {folder.At(0, 0)}, .method = method};
    EXPECT_THROW(searcher.Prepare(request, {stop.get_token()}), Cancelled);
    const auto search = searcher.Prepare(request);
    EXPECT_THROW(search->Results(39, {stop.get_token()}), Cancelled);
    EXPECT_EQ(ScoresOf(search->Results(39), 39), ScoresOf(searcher.Search(request), 39));
  }
}

TEST(PreparedSearch, AnEditedExampleIsSearchedAsItIsNowEvenAtTheSameSizeAndTime) {
  test::IndexedFolder folder(3, 5);
  const std::filesystem::path file = folder.Folder() / "edited.ppm";
  const auto write = [&](int subject) {
    const cv::Mat3b pixels = test::View(subject, 7);
    test::WriteFile(file, "P6 128 96 255\n" + std::string(pixels.datastart, pixels.dataend));
  };
  write(0);
  folder.Update();
  const Searcher searcher(folder.File());
  const SearchRequest request{.query = {folder.At(file)}};
  EXPECT_EQ(folder.SubjectOf(searcher.Search(request).hits.at(0).picture), 0);

  const auto time = std::filesystem::last_write_time(file);
  write(2);
  std::filesystem::last_write_time(file, time);
  const SearchResult result = searcher.Search(request);
  EXPECT_EQ(folder.SubjectOf(result.hits.at(0).picture), 2);
  EXPECT_EQ(result.hits.size(), 15);
}

}  // namespace
}  // namespace akin
