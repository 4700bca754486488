#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/image/thumbnail.h"
#include "core/search/duplicates/stacks.h"
#include "core/search/searcher.h"
#include "core/store/backup.h"
#include "tests/support/duplicates_folder.h"
#include "tests/support/edits.h"
#include "tests/support/exiftool.h"

namespace akin {
namespace {

using test::DuplicatesFolder;
using test::Edited;
using test::PhotoLikePicture;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Duplicates, KeepsTheKindsApartAndSuggestsKeepers) {
  DuplicatesFolder folder;
  const cv::Mat3b photo = PhotoLikePicture(1);
  for (const char* name : {"a.jpg", "a copy.jpg"}) folder.Add(name, photo);
  folder.Add("small.jpg", Edited(photo, "smaller"));
  folder.Add("crop.jpg", Edited(photo, "half"));
  folder.Add("framed.jpg", Edited(photo, "captioned"));
  folder.Add("other.jpg", PhotoLikePicture(2));
  folder.Update();
  EXPECT_THAT(folder.Groups(), ElementsAre("identical: a.jpg, a copy.jpg", "copy: a.jpg, small.jpg",
                                           "edit: a.jpg, framed.jpg, crop.jpg"));
  const Duplicates found = FindDuplicates(folder.Store());
  EXPECT_EQ(found.groups[0].bytes_to_gain, std::filesystem::file_size(folder / "a.jpg"));
  EXPECT_EQ(found.groups[1].reason, "It has the most pixels.");
  EXPECT_EQ(found.groups[2].reason, "It shows the fewest signs of editing.");
  EXPECT_EQ(found.groups[2].pictures[2].differences, kCropped);
  EXPECT_EQ(found.unchecked, 0);
}

TEST(Duplicates, FollowArrivalsEditsAndDepartures) {
  DuplicatesFolder folder;
  folder.Add("a.jpg", PhotoLikePicture(1));
  folder.Update();
  folder.Add("b.jpg", Edited(PhotoLikePicture(1), "smaller"));
  folder.Update();
  EXPECT_THAT(folder.Groups(), ElementsAre("copy: a.jpg, b.jpg"));
  folder.Add("b.jpg", PhotoLikePicture(2));
  folder.Add("c.jpg", Edited(PhotoLikePicture(2), "quarter"));
  folder.Update();
  EXPECT_THAT(folder.Groups(), ElementsAre("edit: b.jpg, c.jpg"));
  std::filesystem::remove(folder / "b.jpg");
  folder.Update();
  EXPECT_THAT(folder.Groups(), IsEmpty());
}

TEST(Duplicates, IdenticalMeansEveryByte) {
  DuplicatesFolder folder;
  // The byte lies after the picture, and outside the parts that a sampled hash reads.
  std::string bytes = test::EncodeJpeg(PhotoLikePicture(1, {200, 150})) + std::string(400'000, 'x');
  test::WriteFile(folder / "a.jpg", bytes);
  bytes[120'000] = 'y';
  test::WriteFile(folder / "b.jpg", bytes);
  folder.Update();
  EXPECT_THAT(folder.Groups(), testing::Each(testing::Not(testing::StartsWith("identical"))));
}

TEST(Duplicates, LikenessDoesNotChain) {
  DuplicatesFolder folder;
  // Each frame is a second after the one before, so only those two apart are of one burst.
  const cv::Mat3b scene = PhotoLikePicture(1, {800, 480});
  std::vector<PictureId> frames;
  for (int i = 0; i < 6; ++i) {
    cv::Mat3b frame = scene(cv::Rect(10 * i, 0, 640, 480)).clone();
    PhotoLikePicture(10 + i, {150, 150}).copyTo(frame(cv::Rect(250, 150, 150, 150)));
    if (i != 1) cv::GaussianBlur(frame, frame, {}, 1.5);
    folder.Add(std::to_string(i) + ".jpg", frame);
    test::ExifTool(folder / (std::to_string(i) + ".jpg"),
                   {"-DateTimeOriginal=2020:01:01 12:00:0" + std::to_string(i)});
  }
  folder.Update();
  frames.reserve(6);
  for (int i = 0; i < 6; ++i) frames.push_back(folder.Id(std::to_string(i) + ".jpg"));
  const std::vector<Stack> stacks = FoldIntoStacks(CopyGraph(folder.Store()), frames);
  ASSERT_EQ(stacks.size(), 2);
  EXPECT_EQ(stacks[0].cover, frames[1]);
  EXPECT_THAT(stacks[0].stacked, ElementsAre(frames[0], frames[2], frames[3]));
  EXPECT_EQ(stacks[1].position, 4);
  EXPECT_THAT(folder.Groups(), testing::Contains(testing::StartsWith("burst: 1.jpg, ")));
}

TEST(Duplicates, ARawAndItsJpegStackButAreNoDuplicates) {
  DuplicatesFolder folder;
  folder.Add("a.jpg", Edited(PhotoLikePicture(1), "smaller"));
  folder.Add("a.nef", PhotoLikePicture(1));  // Read by its content, and a RAW by its name.
  folder.Update();
  EXPECT_THAT(folder.Groups(), IsEmpty());
  const std::vector pictures = {folder.Id("a.jpg"), folder.Id("a.nef")};
  EXPECT_EQ(FoldIntoStacks(CopyGraph(folder.Store()), pictures).size(), 1);
}

TEST(Duplicates, FormsThatDifferInADigitStayApart) {
  DuplicatesFolder folder;
  for (int i = 0; i < 3; ++i) folder.Add(std::to_string(i) + ".jpg", test::Graphic("form", i));
  folder.Add("small.jpg", ScaleToSide(test::Graphic("form", 1), 1200));
  folder.Update();
  EXPECT_THAT(folder.Groups(), ElementsAre("copy: 1.jpg, small.jpg"));
}

TEST(Duplicates, PagesWaitUntilTheirOriginalsAreOnline) {
  DuplicatesFolder folder;
  folder.Add("drive/a.jpg", test::Graphic("screen", 0));
  UpdateCollection(folder.Store(), {.folders = {folder / "drive"}}, {});
  std::filesystem::rename(folder / "drive", folder / ".away");
  folder.Add("home/b.jpg", ScaleToSide(test::Graphic("screen", 0), 900));
  UpdateCollection(folder.Store(), {}, {});
  UpdateCollection(folder.Store(), {.folders = {folder / "home"}}, {});
  EXPECT_THAT(folder.Groups(), IsEmpty());
  EXPECT_EQ(FindDuplicates(folder.Store()).unchecked, 2);
  std::filesystem::rename(folder / ".away", folder / "drive");
  UpdateCollection(folder.Store(), {}, {});
  EXPECT_THAT(folder.Groups(), ElementsAre("copy: drive/a.jpg, home/b.jpg"));
}

TEST(Duplicates, NamesFoldersThatRepeatOthers) {
  DuplicatesFolder folder;
  for (int i = 0; i < 3; ++i) {
    const std::string name = std::to_string(i) + ".jpg";
    const cv::Mat3b photo = PhotoLikePicture(i, {320, 240});
    folder.Add("trip/" + name, photo);
    folder.Add("trip again/" + name, photo);
    if (i < 2) folder.Add("for mail/" + name, ScaleToSide(photo, 200));
    folder.Add("mixed/" + name, i < 2 ? photo : PhotoLikePicture(9));
  }
  folder.Update();
  std::vector<std::string> repeated;
  for (const RepeatedFolder& entry : FindDuplicates(folder.Store()).folders) {
    repeated.push_back(entry.folder.filename().string() + " in " +
                       entry.repeats.filename().string());
  }
  EXPECT_THAT(repeated, ElementsAre("trip again in trip", "for mail in trip"));
}

TEST(Duplicates, NotDuplicatesOutlastsMovesAndTravelsInBackups) {
  DuplicatesFolder folder;
  folder.Add("a.jpg", PhotoLikePicture(1));
  folder.Add("b.jpg", Edited(PhotoLikePicture(1), "smaller"));
  folder.Update();
  const std::vector both = {folder.Id("a.jpg"), folder.Id("b.jpg")};
  MarkNotDuplicates(folder.Store(), both);
  std::filesystem::rename(folder / "b.jpg", folder / "c.jpg");
  folder.Update();
  EXPECT_THAT(folder.Groups(), IsEmpty());
  EXPECT_FALSE(Searcher(folder.File()).Search({.query = {{both[0]}}}).hits.at(0).copy_of);

  ExportBackup(folder.Store(), folder.Outside("backup.json"));
  Collection fresh(folder.Outside("fresh.akin"), Collection::Open::kOrCreate);
  ImportBackup(fresh, folder.Outside("backup.json"));
  UpdateCollection(fresh, {}, {});
  EXPECT_THAT(FindDuplicates(fresh).groups, IsEmpty());
  ForgetAllNotDuplicates(fresh);
  EXPECT_EQ(FindDuplicates(fresh).groups.size(), 1);

  UnmarkNotDuplicates(folder.Store(), both);
  EXPECT_THAT(folder.Groups(), ElementsAre("copy: a.jpg, c.jpg"));
}

TEST(FindTheOriginal, APlainSearchLeadsWithItAndSaysWhatDiffers) {
  DuplicatesFolder folder;
  for (int i = 0; i < 12; ++i) folder.Add(std::to_string(i) + ".jpg", PhotoLikePicture(i));
  folder.Add("marked.jpg", Edited(PhotoLikePicture(3), "watermarked"));
  folder.Update();
  const std::filesystem::path outside = folder.Outside("example.jpg");
  test::WriteJpeg(outside, Edited(PhotoLikePicture(3), "half-mirrored-graded"));
  const Searcher searcher(folder.File());
  SearchRequest request{.query = {{.thumbnail = Decoder().Thumbnail(outside), .origin = outside}}};
  const SearchResult result = searcher.Search(request);
  EXPECT_EQ(result.hits.at(0).picture, folder.Id("3.jpg"));
  EXPECT_EQ(result.hits[0].copy_of.value().differences,
            kUncropped | kLarger | kMirrored | kRecoloured);
  EXPECT_EQ(result.hits.at(1).picture, folder.Id("marked.jpg"));
  EXPECT_FALSE(result.hits.at(2).copy_of);
  EXPECT_EQ(result.hits.size(), 13);

  const Hit recorded = searcher.Search({.query = {{folder.Id("3.jpg")}}}).hits.at(0);
  EXPECT_EQ(recorded.picture, folder.Id("marked.jpg"));
  EXPECT_EQ(recorded.copy_of.value().differences, kMarked);

  request.relevant = {{folder.Id("5.jpg")}};
  for (const Hit& hit : searcher.Search(request).hits) EXPECT_FALSE(hit.copy_of);
}

TEST(FindTheOriginal, ScreenshotsOfOneProgramDoNotHideThePhotoInOne) {
  DuplicatesFolder folder;
  cv::RNG random = test::SeededRandom(1);
  const cv::Mat3b screen = test::Screenshot({360, 740}, random);
  const auto showing = [&](int seed) {
    cv::Mat3b pixels = screen.clone();
    PhotoLikePicture(seed, {352, 264}).copyTo(pixels(cv::Rect(4, 200, 352, 264)));
    return pixels;
  };
  for (int i = 1; i <= 55; ++i) folder.Add(std::to_string(i) + ".jpg", showing(i));
  folder.Add("photo.jpg", PhotoLikePicture(0));
  folder.Update();
  EXPECT_THAT(folder.Groups(), IsEmpty());
  const SearchRequest request{.query = {{.thumbnail = EncodeThumbnail(showing(0))}}};
  EXPECT_EQ(Searcher(folder.File()).Search(request).hits.at(0).picture, folder.Id("photo.jpg"));
}

}  // namespace
}  // namespace akin
