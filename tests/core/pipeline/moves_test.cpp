#include <map>
#include <random>

#include "core/search/example_files.h"
#include "core/store/descriptions.h"
#include "tests/support/library.h"
#include "tests/support/probe_extractor.h"

namespace akin::test {
namespace {

using namespace std::chrono_literals;

class Moves : public Library {
 protected:
  Moves() {
    Put("p/a.jpg", 1);
    Put("p/trip/b.jpg", 2);
    Put("p/trip/c.jpg", 3);
    Update({"p"});
    search = SaveMarks("s", "p/a.jpg", "p/trip/b.jpg");
  }

  void AddComment(const fs::path& name) const {
    WriteFile(At(name), ReadFile(At(name)).insert(2, std::string("\xFF\xFE\0\x06text", 8)));
  }

  SearchId search = 0;
};

TEST_F(Moves, OnlyNewAndChangedFilesAreRead) {
  const std::int64_t revision = CollectionRevision(collection);
  EXPECT_EQ(Update().unchanged, 3);
  EXPECT_EQ(FilesOpened(), 0);
  EXPECT_EQ(CollectionRevision(collection), revision);

  const Bytes before = LoadThumbnail(collection, Id("p/trip/b.jpg"));
  Put("p/trip/b.jpg", 4);
  Put("p/d.jpg", 5);
  const IndexSummary summary = Update();
  EXPECT_EQ(std::tie(summary.added, summary.changed, summary.unchanged), std::tuple(1, 1, 2));
  EXPECT_EQ(FilesDecoded(), 2);
  EXPECT_NE(LoadThumbnail(collection, Id("p/trip/b.jpg")), before);
  EXPECT_GT(CollectionRevision(collection), revision);
}

TEST_F(Moves, RenamedFilesAndFoldersAreNotDecodedAgain) {
  Move("p/trip", "p/2020/Rome");
  Move("p/2020/Rome/b.jpg", "p/2020/Rome/forum.jpeg");
  EXPECT_EQ(Update().moved, 2);
  EXPECT_EQ(FilesDecoded(), 0);
  EXPECT_EQ(MarkedIn(search), "p/2020/Rome/forum.jpeg");
  EXPECT_EQ(ListSubfolders(collection).size(), 2);
}

TEST_F(Moves, ARenamedTopFolderIsRecognisedWhenAdded) {
  Move("p", "q");
  EXPECT_EQ(Update({"q"}).moved, 3);
  EXPECT_EQ(FilesDecoded(), 0);
  EXPECT_EQ(MarkedIn(search), "q/trip/b.jpg");
}

TEST_F(Moves, EditedMetadataKeepsMarksAndFeatures) {
  const ProbeExtractor model("model", Schedule::kDeferred);
  UpdateCollection(collection, options, {});
  AddComment("p/trip/b.jpg");
  EXPECT_EQ(Update().changed, 1);
  EXPECT_EQ(MarkedIn(search), "p/trip/b.jpg");
  EXPECT_TRUE(LoadFeatures(collection, Id("p/trip/b.jpg"), model.Family()));

  AddComment("p/trip/b.jpg");
  Move("p/trip/b.jpg", "p/tagged.jpg");
  Update();
  EXPECT_EQ(MarkedIn(search), "p/tagged.jpg");
}

TEST_F(Moves, AnEditThatKeepsSizeAndTimeIsSeen) {
  // Uncompressed, and changed only where the file's hash does not look.
  std::string image = "P5 400 400 255\n" + std::string(160'000, '\x20');
  WriteFile(At("p/scan.pgm"), image);
  Update();
  const std::uint64_t before = Get("p/scan.pgm").fingerprint;
  const fs::file_time_type time = fs::last_write_time(At("p/scan.pgm"));
  WriteFile(At("p/scan.pgm"), image.replace(30'000, 30'000, 30'000, '\x7F'));
  fs::last_write_time(At("p/scan.pgm"), time);
  EXPECT_EQ(Update().changed, 1);
  EXPECT_NE(Get("p/scan.pgm").fingerprint, before);
}

TEST_F(Moves, ADeletedPictureLeavesAndItsMarkWaits) {
  const Bytes thumbnail = LoadThumbnail(collection, Id("p/trip/b.jpg"));
  fs::remove_all(At("p/trip"));
  EXPECT_EQ(Update().removed, 2);
  EXPECT_THAT(Names(), ElementsAre("p/a.jpg"));
  const Example mark = ExampleFiles(collection)
                           .AsTheyAreNow(LoadSearch(collection, search)->Request())
                           .relevant.at(0);
  EXPECT_EQ(mark, (Example{.thumbnail = thumbnail, .origin = At("p/trip/b.jpg")}));

  Put("p/trip/b.jpg", 9);  // Another picture under its name.
  fs::last_write_time(At("p/trip/b.jpg"), fs::file_time_type::clock::now() + 1h);
  Update();
  EXPECT_EQ(MarkedIn(search), "nowhere");
  Put("p/restored.jpg", 2);
  Update();
  EXPECT_EQ(MarkedIn(search), "p/restored.jpg");
}

TEST_F(Moves, AMarkPassesToTheCopyWhenTheOriginalIsDeleted) {
  Put("p/copy.jpg", 2);
  EXPECT_EQ(Update().added, 1);
  EXPECT_EQ(MarkedIn(search), "p/trip/b.jpg");
  fs::remove(At("p/trip/b.jpg"));
  Update();
  EXPECT_EQ(MarkedIn(search), "p/copy.jpg");
}

// Renames onto taken names make chains, cycles and overwrites.
TEST_F(Moves, IdsFollowContentThroughRandomReorganisations) {
  std::mt19937 random(7);
  const auto any_name = [&] {
    const auto folder = random() % 3;
    return "p/" + std::to_string(folder) + "/" + std::to_string(random() % 4) + ".jpg";
  };
  std::map<std::string, PictureId> model;  // 0 until indexed.
  for (int round = 0, seed = 10; round < 25; ++round) {
    for (int step = 0; step < 6; ++step) {
      const std::string from = any_name();
      const std::string to = any_name();
      if (!model.contains(from)) {
        Put(from, ++seed);
        model[from] = 0;
      } else if (from == to) {
        fs::remove(At(from));
        model.erase(from);
      } else if (model.contains(to) && random() % 2 == 0) {
        Move(to, "spare");
        Move(from, to);
        Move("spare", from);
        std::swap(model[from], model[to]);
      } else {
        Move(from, to);
        model[to] = model[from];
        model.erase(from);
      }
    }
    Update();
    ASSERT_EQ(CountPictures(collection), model.size() + 3);
    EXPECT_EQ(FilesDecoded(), std::ranges::count_if(model, [](auto& e) { return e.second == 0; }));
    for (auto& [name, id] : model) {
      ASSERT_TRUE(id == 0 || id == Id(name)) << name << " in round " << round;
      id = Id(name);
    }
  }
}

}  // namespace
}  // namespace akin::test
