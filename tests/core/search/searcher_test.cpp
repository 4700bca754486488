#include "core/search/searcher.h"

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>
#include <random>
#include <set>

#include "core/base/parallel.h"
#include "core/image/thumbnail.h"
#include "core/search/round.h"
#include "core/store/descriptions.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"

namespace akin {
namespace {

using test::IndexedFolder;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::array kAllMethods = {Method::kAkin, Method::kCombinedAxes, Method::kParallelAxes};

std::vector<PictureId> PicturesOf(const SearchResult& result) {
  std::vector<PictureId> pictures;
  pictures.reserve(result.hits.size());
  for (const Hit& hit : result.hits) pictures.push_back(hit.picture);
  return pictures;
}

void ExpectSensible(const SearchResult& result, std::size_t hits) {
  EXPECT_EQ(result.hits.size(), hits);
  EXPECT_TRUE(std::ranges::is_sorted(result.hits, std::greater(), &Hit::score));
  for (const Hit& hit : result.hits) EXPECT_TRUE(hit.score >= 0 && hit.score <= 1) << hit.score;
  float shares = 0;
  for (const FamilyShare& entry : result.weights) shares += entry.share;
  EXPECT_NEAR(shares, 1, 1e-4);
}

// Every mix of few marks, by every method, with and without a part.
void ExpectSensibleSearches(IndexedFolder& folder) {
  const Searcher searcher(folder.File());
  std::vector<Example> pictures;
  for (const Picture& picture : LoadPictures(folder.Store())) pictures.push_back({picture.id});
  const Example outside{.thumbnail = EncodeThumbnail(test::View(99, 0)),
                        .area = Area{0, 0, 0.5F, 0.5F}};
  for (const Method method : kAllMethods) {
    ExpectSensible(searcher.Search({.query = {outside}, .method = method}), pictures.size());
    for (const std::size_t relevant : {0, 1, 3}) {
      for (const std::size_t irrelevant : {0, 1, 3}) {
        if (1 + relevant + irrelevant > pictures.size()) continue;
        const SearchRequest request{
            .query = {pictures.front()},
            .relevant = {pictures.begin() + 1, pictures.begin() + 1 + relevant},
            .irrelevant = {pictures.end() - irrelevant, pictures.end()},
            .method = method};
        ExpectSensible(searcher.Search(request), pictures.size() - 1 - relevant - irrelevant);
        EXPECT_EQ(searcher.Prepare(request)->Questions(request.top).size(),
                  searcher.Search(request).hits.size());
        for (const float count :
             searcher.Prepare(request)->Explain(*pictures.back().picture).regions) {
          EXPECT_TRUE(count >= 0 && count <= 1) << count;
        }
      }
    }
  }
}

TEST(Searcher, CopesWithTinyCollections) {
  IndexedFolder folder(0, 0);
  EXPECT_THAT([&] { Searcher(folder.File()).Search({.query = {{1}}}); },
              ThrowsMessage<Error>(HasSubstr("no pictures")));
  test::WriteJpeg(folder.Folder() / "dot.jpg", cv::Mat3b(1, 1, {200, 30, 30}));
  for (const int views : {0, 1, 19}) {
    folder.Write(0, 1, views);
    folder.Update();
    ExpectSensibleSearches(folder);
  }
}

TEST(Searcher, CopesWithIdenticalAndGreyPictures) {
  IndexedFolder folder(0, 0);
  for (int i = 0; i < 8; ++i) test::WriteJpeg(folder.PathOf(0, i), test::View(0, 0));
  folder.Update();
  ExpectSensibleSearches(folder);
  EXPECT_EQ(Searcher(folder.File()).Search({.query = {folder.At(0, 0)}, .fold = true}).hits.size(),
            1);
  for (int i = 0; i < 8; ++i) {
    test::WriteJpeg(folder.PathOf(0, i), cv::Mat3b(40, 60, cv::Vec3b::all(10 + 30 * i)));
  }
  folder.Update();
  ExpectSensibleSearches(folder);
}

TEST(Searcher, LearnsFromMarksByEveryMethod) {
  IndexedFolder folder(8, 12);
  const Searcher searcher(folder.File());
  // The user wants two subjects that have nothing in common, and not a third.
  SearchRequest request{.query = {folder.At(0, 0)}, .top = 16};
  const auto found = [&] {
    return std::ranges::count_if(searcher.Search(request).hits, [&](const Hit& hit) {
      return folder.SubjectOf(hit.picture) % 5 == 0;
    });
  };
  for (const Method method : kAllMethods) {
    request = {.query = request.query, .method = method, .top = 16};
    const auto before = found();
    for (int view = 1; view < 4; ++view) request.relevant.push_back(folder.At(0, view));
    for (int view = 0; view < 4; ++view) request.relevant.push_back(folder.At(5, view));
    for (const int subject : {1, 2, 3}) request.irrelevant.push_back(folder.At(subject, 0));
    EXPECT_GT(found(), before) << MethodName(method);
    EXPECT_GE(found(), method == Method::kAkin ? 15 : 12) << MethodName(method);
    const std::vector<SelectedAxis> axes = searcher.Search(request).axes;
    ASSERT_FALSE(axes.empty());
    EXPECT_EQ(std::ranges::any_of(axes, &SelectedAxis::combined), method != Method::kParallelAxes);
  }
  request.method = Method::kAkin;
  request.top = 100;
  EXPECT_NEAR(searcher.Search(request).likely_matches, 16, 4);
  EXPECT_EQ(folder.SubjectOf(
                *searcher.Prepare(request)->Explain(*folder.At(5, 9).picture).most_similar.picture),
            5);

  const SearchResult all =
      Searcher(folder.File(), {.diffusion = {.enabled = false}}).Search(request);
  const std::vector<PictureId> ranked = PicturesOf(all);
  std::vector<std::size_t> places;
  for (const Hit& question : searcher.Prepare(request)->Questions(4)) {
    places.push_back(std::ranges::find(ranked, question.picture) - ranked.begin());
  }
  ASSERT_EQ(places.size(), 4);
  EXPECT_NEAR(places.front(), 0.3 * all.likely_matches, 1);
  EXPECT_NEAR(places.back(), all.likely_matches, 2);

  const int codeword =
      *searcher.Search({request.query, request.relevant, {}, Method::kParallelAxes})
           .axes.at(0)
           .terms.at(0)
           .codeword;
  const std::vector<RegionOfPicture> typical = searcher.ExampleRegions(codeword, 3);
  ASSERT_FALSE(typical.empty());
  EXPECT_LT(typical[0].region, LoadRegions(folder.Store(), typical[0].picture).places.size());

  std::vector<std::vector<PictureId>> at_once(4);
  ParallelFor(at_once.size(),
              [&](std::size_t i) { at_once[i] = PicturesOf(searcher.Search(request)); });
  EXPECT_THAT(at_once, testing::Each(PicturesOf(searcher.Search(request))));
}

TEST(Searcher, ACopyOfTheQueryDoesNotCutOffTheOtherMatches) {
  IndexedFolder folder(0, 0);
  std::filesystem::copy(test::SamplePictures() / "food/fruit", folder.Folder());
  folder.Update();
  const Searcher searcher(folder.File());
  std::size_t without_copy = 0;
  std::size_t beside_copy = 0;
  for (const Picture& picture : LoadPictures(folder.Store())) {
    without_copy += searcher.Search({.query = {{picture.id}}}).likely_matches;
    const Example copy{.thumbnail = LoadThumbnail(folder.Store(), picture.id)};
    beside_copy += searcher.Search({.query = {copy}}).likely_matches - 1;
  }
  EXPECT_GT(beside_copy, without_copy * 3 / 4);
}

TEST(Searcher, RefusesWhatMakesNoSenseAndSaysWhy) {
  const IndexedFolder folder(2, 3);
  const Searcher searcher(folder.File());
  const auto expect_refusal = [&](const SearchRequest& request, const std::string& reason) {
    EXPECT_THAT([&] { searcher.Search(request); }, ThrowsMessage<Error>(HasSubstr(reason)));
  };
  const Example first = folder.At(0, 0);
  const Example second = folder.At(1, 1);
  expect_refusal({.irrelevant = {first}}, "at least one picture");
  expect_refusal({{first}, {second}, {second}}, folder.PathOf(1, 1).string() + " is given as both");
  expect_refusal({{first}, {}, {first}}, "both relevant and irrelevant");
  expect_refusal({{first}, std::vector(kMostExamples, second)}, "at most 2000");
  expect_refusal({{{.picture = first.picture, .area = Area{2, 2, 1, 1}}}}, "outside its picture");
  expect_refusal({{{.words = "a red circle"}}}, "model");
  SearchRequest weightless{.query = {first}, .weighting = {.mode = Weighting::Mode::kCustom}};
  for (const Extractor& family : Extractors())
    weightless.weighting.custom[std::string(family.key)] = 0;
  expect_refusal(weightless, "weight of zero");
  weightless.weighting.custom["phog"] = NAN;
  expect_refusal(weightless, "weight of phog");
}

TEST(Searcher, HonoursWeightsFiltersAndPaging) {
  const IndexedFolder folder(6, 12);
  const Searcher searcher(folder.File());
  SearchRequest request{.query = {folder.At(0, 0)}, .top = 500};
  const SearchResult automatic = searcher.Search(request);
  // The first page starts from the recommendation, with a little more for the look.
  const FamilyIndex look = FindFamily("look").value();
  const float rest = 1 - std::ranges::find(automatic.weights, look, &FamilyShare::family)->share;
  EXPECT_GT(rest, 0.8);
  for (const auto& [family, share] : automatic.weights) {
    const auto& ratings = searcher.CurrentRecommendation().families;
    if (family == look) continue;
    EXPECT_NEAR(share / rest, std::ranges::find(ratings, family, &FamilyRating::family)->weight,
                0.01);
  }
  EXPECT_THAT(PicturesOf(searcher.Search({.query = request.query, .top = 10})),
              testing::ElementsAreArray(PicturesOf(automatic).data(), 10));

  const FamilyIndex heaviest = automatic.weights.front().family;
  request.relevant = {folder.At(0, 1), folder.At(0, 2)};
  request.weighting = {Weighting::Mode::kCustom, {{std::string(Extractors()[heaviest].key), 0}}};
  const SearchResult without = searcher.Search(request);
  EXPECT_EQ(std::ranges::count(without.weights, heaviest, &FamilyShare::family), 0);
  EXPECT_EQ(without.weights.size(), automatic.weights.size() - 1);

  request.weighting = {Weighting::Mode::kRecommendedOnly};
  EXPECT_EQ(searcher.Search(request).weights.size(),
            std::ranges::count(searcher.CurrentRecommendation().families, true,
                               &FamilyRating::recommended));

  request.filter.folder = folder.Folder() / "4";
  const SearchResult filtered = searcher.Search(request);
  EXPECT_EQ(filtered.hits.size(), 12);
  for (const Hit& hit : filtered.hits) EXPECT_EQ(folder.SubjectOf(hit.picture), 4);
}

TEST(Searcher, FoldsCopiesButNotPicturesThatAreOnlyAlike) {
  IndexedFolder folder(4, 1);
  const cv::Mat3b original = test::SyntheticPicture(20, {300, 200});
  for (int i = 0; i < 150; ++i) test::WriteJpeg(folder.PathOf(20, i), original);
  test::WriteJpeg(folder.PathOf(20, 150), ScaleToSide(original, 140));
  cv::Mat3b changed = original.clone();
  cv::circle(changed, {150, 100}, 25, {255, 0, 255}, cv::FILLED);
  test::WriteJpeg(folder.PathOf(21, 0), changed);
  folder.Update();
  for (const Method method : kAllMethods) {
    const SearchResult result =
        Searcher(folder.File())
            .Search({.query = {folder.At(20, 0)}, .method = method, .fold = true, .top = 4});
    ASSERT_EQ(result.hits.size(), 4);
    EXPECT_EQ(result.hits[0].stacked.size(), 149);
    EXPECT_EQ(folder.SubjectOf(result.hits[1].picture), 21);
    EXPECT_THAT(result.hits[1].stacked, testing::IsEmpty());
  }
}

TEST(BestRows, AreThoseThatSortingGives) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<float> scores(random() % 300);
    RowMask eligible;
    std::set<std::pair<float, TableRow>> sorted;
    for (TableRow row = 0; row < scores.size(); ++row) {
      scores[row] = random() % 40;
      eligible.push_back(random() % 4 > 0);
      if (eligible[row]) sorted.emplace(-scores[row], row);
    }
    const std::size_t count = random() % 60;
    std::set<TableRow> expected;
    for (const auto& [score, row] : sorted) {
      if (expected.size() < count) expected.insert(row);
    }
    EXPECT_THAT(BestRows(scores, eligible, count), testing::ElementsAreArray(expected));
  }
}

}  // namespace
}  // namespace akin
