#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "core/image/thumbnail.h"
#include "core/store/backup.h"
#include "core/store/descriptions.h"
#include "tests/support/edits.h"
#include "tests/support/graphics.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

class Overwriting : public Library {
 protected:
  Overwriting() {
    Put("p/query.jpg", 1);
    Write(photo);
    search = SaveMarks("s", "p/query.jpg", "p/photo.jpg");
  }

  // Every version has one time, as files of one date may.
  void Write(const cv::Mat3b& pixels) {
    WriteJpeg(At("p/photo.jpg"), pixels);
    fs::last_write_time(At("p/photo.jpg"), fs::last_write_time(At("p/query.jpg")));
    Update({"p"});
  }

  const cv::Mat3b photo = PhotoLikePicture(1);
  SearchId search = 0;
};

TEST_F(Overwriting, MarksFollowAnEdit) {
  const PictureId id = Id("p/photo.jpg");
  for (const Edit& edit : Edits()) {
    Write(Edited(photo, edit.name));
    EXPECT_EQ(Id("p/photo.jpg"), id) << edit.name;
    Write(photo);
  }
  cv::Mat3b painted = photo.clone();
  cv::circle(painted, {200, 200}, 120, {255, 0, 0}, cv::FILLED);
  Write(painted);
  EXPECT_EQ(MarkedIn(search), "p/photo.jpg");
}

TEST_F(Overwriting, APictureThatFormat1DrewBlankIsDrawnAgainAndKeepsItsMarks) {
  for (const char* name : {"p/stays.ppm", "p/moves.ppm"}) {
    const cv::Mat3b pixels = PhotoLikePicture(name[2]);
    WriteFile(At(name), fmt::format("P6\n{} {}\n255\n", pixels.cols, pixels.rows) +
                            std::string(pixels.datastart, pixels.dataend));
  }
  Update();
  const SearchId marks = SaveMarks("t", "p/query.jpg", "p/stays.ppm");
  const std::array ids = {Id("p/stays.ppm"), Id("p/moves.ppm")};
  const std::array right = {LoadThumbnail(collection, ids[0]), LoadThumbnail(collection, ids[1])};
  // As the migration leaves them.
  Execute(collection, "UPDATE files SET content_hash = 0, metadata_stamp = 0");
  for (const PictureId id : ids) {
    Execute(collection, "UPDATE thumbnails SET jpeg = ? WHERE picture = ?",
            EncodeThumbnail(cv::Mat3b(cv::Size(64, 48), cv::Vec3b::all(255))), id);
    Execute(collection, "UPDATE pictures SET fingerprint = 1 WHERE id = ?", id);
  }
  Move("p/moves.ppm", "p/below/moves.ppm");

  const IndexSummary summary = Update();
  EXPECT_EQ(summary.unchanged + summary.moved, 4);
  EXPECT_EQ(summary.changed, 0);
  EXPECT_EQ(MarkedIn(marks), "p/stays.ppm");
  for (std::size_t i = 0; i < ids.size(); ++i) {
    EXPECT_EQ(LoadThumbnail(collection, ids[i]), right[i]);
  }
  Update();
  EXPECT_EQ(FilesOpened(), 0);
}

TEST_F(Overwriting, AStrangerGetsNoMarksAndTheyWaitForTheOriginal) {
  for (int seed = 2; seed < 8; ++seed) {
    Write(PhotoLikePicture(seed));
    EXPECT_EQ(MarkedIn(search), "nowhere") << seed;
  }
  WriteJpeg(At("p/back.jpg"), photo);
  Update();
  EXPECT_EQ(MarkedIn(search), "p/back.jpg");
}

TEST_F(Overwriting, APageKeepsItsMarksWhenDrawnOnButNotForAnotherOfItsLayout) {
  for (const char* family : {"page", "form", "scan", "screen"}) {
    SCOPED_TRACE(family);
    const cv::Mat3b page = Graphic(family, 0, 7);
    Write(page);
    search = SaveMarks(family, "p/query.jpg", "p/photo.jpg");
    cv::Mat3b annotated = page.clone();
    cv::arrowedLine(annotated, {450, 900}, {120, 300}, {230, 20, 20}, 8);
    annotated(cv::Rect(90, 500, 300, 60)) = cv::Vec3b::all(0);
    for (const cv::Mat3b& edit : {annotated, Edited(page, "smaller"), Edited(page, "turned")}) {
      Write(edit);
      EXPECT_EQ(MarkedIn(search), "p/photo.jpg");
      Write(page);
    }
    for (const int other : {10, 20, 30}) {
      Write(Graphic(family, other, 7));
      EXPECT_EQ(MarkedIn(search), "nowhere") << other;
    }
  }
}

TEST_F(Overwriting, TheSameHoldsAfterABackupIsRestored) {
  ExportBackup(collection, At("backup.json"));
  collection = Collection(At("new.akin"), Collection::Open::kOrCreate);
  ImportBackup(collection, At("backup.json"));
  search = FindSearch(collection, "s").value();
  Write(PhotoLikePicture(2));
  EXPECT_EQ(MarkedIn(search), "nowhere");
  Write(photo(cv::Rect(40, 30, 500, 400)).clone());
  EXPECT_EQ(MarkedIn(search), "p/photo.jpg");
}

// The bytes that change lie in a comment, far from the start, the middle and the end.
TEST_F(Overwriting, AChangeThatNoSampleCoversIsRead) {
  const auto with_comments = [&](char filling) {
    const auto comment = [](char c) { return "\xFF\xFE\xEA\x62" + std::string(60'000, c); };
    std::string comments = comment(' ') + comment(filling);
    for (int i = 0; i < 4; ++i) comments += comment(' ');
    return EncodeJpeg(photo).insert(2, comments);
  };
  WriteFile(At("p/photo.jpg"), with_comments('a'));
  Update();
  const fs::file_time_type time = fs::last_write_time(At("p/photo.jpg"));
  for (const auto& [name, filling] : {std::pair("p/photo.jpg", 'b'), {"p/moved.jpg", 'c'}}) {
    Move("p/photo.jpg", name);
    WriteFile(At(name), with_comments(filling));
    fs::last_write_time(At(name), time);
    EXPECT_EQ(Update().moved, 0);
    EXPECT_EQ(FilesDecoded(), 1) << name;
  }
}

}  // namespace
}  // namespace akin::test
