#include "core/pipeline/export.h"
#include "core/store/file_metadata.h"
#include "tests/support/exiftool.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

class StoredMetadata : public Library {
 protected:
  Metadata Stored(const fs::path& name) const { return LoadFileMetadata(collection, Id(name)); }
};

TEST_F(StoredMetadata, IsWhatTheDecoderReads) {
  Put("p/a.jpg", 1);
  ExifTool(At("p/a.jpg"),
           {"-Model=E-P3", "-LensModel=17mm", "-ExposureTime=1/250", "-FNumber=2.8",
            "-FocalLength=17", "-ISO=400", "-GPSLatitude*=-33.8", "-GPSLongitude*=70.2",
            "-XMP:DateCreated=1993:08", "-HierarchicalSubject=a|b", "-Subject=Küste", "-Rating=0",
            "-Label=Red", "-Title=Tide", "-Description=It's low", "-PersonInImage=Yan",
            "-RegionInfo={RegionList=[{Name=Zoë,Area={X=0.2,Y=0.35,W=0.2,H=0.3}}]}"});
  Update({"p"});
  EXPECT_EQ(Stored("p/a.jpg"), Decoder().ReadMetadata(At("p/a.jpg")));
  EXPECT_EQ(Stored("p/a.jpg").people.size(), 2);
  EXPECT_FALSE(Get("p/a.jpg").HasTimeOfDay());
}

TEST_F(StoredMetadata, FollowsASidecarThatComesChangesAndGoes) {
  Put("p/a.jpg", 1);
  Put("p/b.jpg", 2);
  Update({"p"});
  const Picture before = Get("p/a.jpg");
  for (const char* sidecar : {"p/a.jpg.xmp", "p/a.xmp"}) {
    for (const std::string keyword : {"one", "other"}) {
      ExifTool(At(sidecar), {"-Subject=" + keyword, "-DateTimeOriginal=2015:06:07 08:09:10"});
      EXPECT_EQ(Update().changed, 1);
      EXPECT_EQ(FilesDecoded(), 0);
      EXPECT_THAT(Stored("p/a.jpg").keywords, ElementsAre(keyword));
      EXPECT_EQ(Get("p/a.jpg").taken.time_since_epoch().count(), 1433664550);
    }
    EXPECT_EQ(Update().unchanged, 2);
    EXPECT_EQ(FilesOpened(), 0);
    fs::remove(At(sidecar));
    Update();
    EXPECT_EQ(Stored("p/a.jpg"), Metadata());
    EXPECT_EQ(Get("p/a.jpg").taken, before.taken);
  }
}

TEST_F(StoredMetadata, IsReadAgainAfterARenameButNotAfterThatOfAFolder) {
  Put("p/one/a.jpg", 1);
  Update({"p"});
  Move("p/one/a.jpg", "p/one/IMG-20150607-WA0007.jpg");
  EXPECT_EQ(Update().moved, 1);
  EXPECT_TRUE(Get("p/one/IMG-20150607-WA0007.jpg").dated);
  Move("p/one", "p/two");
  EXPECT_EQ(Update().moved, 1);
  EXPECT_EQ(FilesOpened(), 0);
}

TEST_F(StoredMetadata, IsFilledInWithoutDecodingOnceTheFileCanBeRead) {
  Put("p/a.jpg", 1);
  ExifTool(At("p/a.jpg"), {"-Subject=one"});
  Update({"p"});
  Execute(collection,
          "DELETE FROM metadata");  // As a collection of format 1 is after its migration.
  Execute(collection, "UPDATE files SET metadata_stamp = 0, content_hash = 0");
  SetFileFault("p/a.jpg", "unreadable");
  EXPECT_EQ(Update().unchanged, 1);
  SetFileFault("p/a.jpg", "");
  EXPECT_EQ(Update().unchanged, 1);
  EXPECT_EQ(FilesDecoded(), 0);
  EXPECT_THAT(Stored("p/a.jpg").keywords, ElementsAre("one"));
  EXPECT_EQ(Query(collection, "SELECT content_hash FROM files").FirstInteger(),
            static_cast<std::int64_t>(Decoder().Hashes(At("p/a.jpg")).whole));
}

using OtherFiles = Library;

TEST_F(OtherFiles, AnEditOutsideTheSampledBytesIsSeenThoughTheTimeIsKept) {
  std::string jpeg = EncodeJpeg(SyntheticPicture(1));
  jpeg.resize(200'000);
  WriteFile(At("p/a.jpg"), jpeg);
  Update({"p"});
  const auto time = fs::last_write_time(At("p/a.jpg"));
  jpeg[50'000] = 'x';
  fs::remove(At("p/a.jpg"));
  WriteFile(At("p/b.jpg"), jpeg);
  fs::last_write_time(At("p/b.jpg"), time);
  EXPECT_EQ(Update().moved, 0);
  EXPECT_EQ(FilesDecoded(), 1);
}

TEST_F(OtherFiles, AForbiddenFileIsTriedAgainThoughItHasNotChanged) {
  Put("p/a.jpg", 1);
  SetFileFault("p/a.jpg", "forbidden");
  EXPECT_THAT(Update({"p"}).skipped.at(0).reason, HasSubstr("Permission denied"));
  SetFileFault("p/a.jpg", "");
  EXPECT_EQ(Update().added, 1);
}

TEST_F(OtherFiles, CachesOfOtherProgramsArePassedOver) {
  for (const char* name : {"My.photoslibrary/originals/A/a.jpg",
                           "My.photoslibrary/resources/derivatives/masters/a.jpg",
                           "Old.aplibrary/Masters/a.jpg", "Old.aplibrary/Previews/a.jpg",
                           "CaptureOne/Cache/a.jpg", "Cache/a.jpg", "tagged/sub/a.jpg"}) {
    Put(fs::path("p") / name, 1);
  }
  EXPECT_EQ(Update({"p"}).added, 4);
  WriteFile(At("p/tagged/CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55");
  Update();
  EXPECT_THAT(Names(), ElementsAre("p/Cache/a.jpg", "p/My.photoslibrary/originals/A/a.jpg",
                                   "p/Old.aplibrary/Masters/a.jpg"));
}

TEST_F(OtherFiles, SidecarsAreExportedUnderTheirPicturesNewNames) {
  const std::vector<std::string> pictures = {"p/1/a.jpg", "p/1/a.png", "p/2/a.jpg", "p/3/a.tif"};
  for (const std::string& name : pictures) Put(name, 1);
  for (const std::string name : {"1/a.xmp", "2/a.jpg.xmp", "2/a.jpg.json"})
    WriteFile(At("p/" + name), name);
  Update({"p"});
  std::vector<PictureId> ids(pictures.size());
  std::ranges::transform(pictures, ids.begin(), [&](const auto& name) { return Id(name); });
  for (const ExportAs kind : {ExportAs::kCopies, ExportAs::kLinks}) {
    EXPECT_EQ(ExportFiles(collection, ids, At("out"), kind).written, 4);
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(At("out")))
      names.insert(entry.path().filename());
    EXPECT_THAT(names, ElementsAre("a (2).jpg", "a (2).jpg.supplemental-metadata.json",
                                   "a (2).jpg.xmp", "a (2).tif", "a.jpg", "a.png", "a.xmp"));
    EXPECT_EQ(ReadFile(At("out/a (2).jpg.xmp")), "2/a.jpg.xmp");
    EXPECT_EQ(fs::last_write_time(At("out/a.jpg")), fs::last_write_time(At("p/1/a.jpg")));
    fs::remove_all(At("out"));
  }
}

}  // namespace
}  // namespace akin::test
