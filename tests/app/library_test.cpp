#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <linux/capability.h>
#include <sys/prctl.h>

#include "core/base/json_paths.h"
#include "core/store/catalogue.h"
#include "core/store/index_lock.h"
#include "core/store/saved_searches.h"
#include "tests/support/cli.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

class LibraryCommands : public testing::Test {
 protected:
  json Run(std::vector<std::string> arguments) const { return CliJson(file, std::move(arguments)); }

  // Even the superuser is then bound by permissions.
  CliResult Try(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"--collection", file});
    return CliProcess(std::move(arguments), {},
                      [] {
                        prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
                        prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH);
                      })
        .Wait();
  }

  ScratchFolder scratch;
  const fs::path file = scratch / "c.akin";
  const fs::path photos = scratch / "my photos";
};

TEST_F(LibraryCommands, OddNamesComeBackExactlyAndWorkAsQueries) {
  const std::vector<std::string> names = {"-dash.jpg",        "a\"quote's\\.jpg",
                                          "caf\xE9/\xFF.jpg", "line\nbreak\x1B[2J.jpg",
                                          "x[Q=1]%41.jpg",    "写真 é.JPG"};
  int seed = 0;
  for (const std::string& name : names) WriteJpeg(photos / name, SyntheticPicture(++seed));
  EXPECT_EQ(Run({"index", photos})["added"], names.size());
  const json images = Run({"list"})["images"];
  ASSERT_EQ(images.size(), names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    EXPECT_EQ(PathFromJson(images[i]["path"].get<std::string>()), photos / names[i]);
    EXPECT_EQ(images[i]["width"], 96);
    EXPECT_EQ(images[i]["height"], 64);
  }
  WriteJpeg(scratch / "outside.jpg", SyntheticPicture(1));
  for (const std::string& text :
       {Try({"list"}).out, Try({"search", scratch / "outside.jpg"}).out}) {
    EXPECT_EQ(std::ranges::count(text, '\n'), names.size());
    EXPECT_EQ(text.find('\x1B'), std::string::npos);
  }
  const json answer = Run({"search", photos / names[2]});
  EXPECT_EQ(answer["results"].size(), names.size() - 1);
  EXPECT_EQ(Run({"search", images[2]["path"].get<std::string>()}), answer);
}

TEST_F(LibraryCommands, ANameInBracketsIsOnePath) {
  WritePictures(scratch / "[2019, Rome]", 2);
  WriteJpeg(scratch / "[a,b]", SyntheticPicture(1));
  const auto run_there = [&](const std::string& command, const std::string& path) {
    const auto go_there = [&] { fs::current_path(scratch.Path()); };
    return CliProcess({command, path, "--json", "--collection", file}, {}, go_there).Wait().Json();
  };
  EXPECT_EQ(run_there("index", "[2019, Rome]")["added"], 2);
  EXPECT_EQ(run_there("search", "[a,b]")["results"].size(), 2);
}

TEST_F(LibraryCommands, OutputThatCannotBeWrittenIsAFailure) {
  WritePictures(photos, 1);
  Run({"index", photos});
  const auto fill_the_disk = [] { dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO); };
  for (const char* command : {"list", "folders"}) {
    const CliResult result =
        CliProcess({command, "--json", "--collection", file}, {}, fill_the_disk).Wait();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("could not be written"));
  }
}

TEST_F(LibraryCommands, UnreadableFilesWaitForTheirPermissions) {
  WritePictures(photos, 2);
  WritePictures(photos / "locked", 1, 2);
  const auto set_permissions = [&](fs::perms permissions) {
    for (const char* name : {"1.jpg", "locked"}) fs::permissions(photos / name, permissions);
  };
  set_permissions(fs::perms::none);
  EXPECT_EQ(Try({"index", photos}).status, 0);
  const json skipped = Run({"list"})["skipped"];
  EXPECT_EQ(skipped.size(), 2);
  for (const json& entry : skipped) EXPECT_THAT(entry["reason"], HasSubstr("Permission denied"));
  EXPECT_THAT(Try({"index"}).err, HasSubstr("1.jpg"));  // It is tried at every update.

  set_permissions(fs::perms::owner_all);
  EXPECT_THAT(Try({"index"}).out, HasSubstr("2 added"));
  EXPECT_EQ(Run({"list"})["skipped"].size(), 0);
  fs::permissions(photos / "locked", fs::perms::none);
  EXPECT_THAT(Try({"index"}).out, HasSubstr("0 removed"));
  set_permissions(fs::perms::owner_all);
}

TEST_F(LibraryCommands, AReadOnlyCollectionIsSearchedAndCanBeMadeWritableAgain) {
  const std::vector<fs::path> pictures = WritePictures(photos, 2);
  Run({"index", photos});
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_EQ(Try({"search", pictures[0]}).status, 0);
  EXPECT_THAT(Try({"search", pictures[0], "--save", "s"}).err,
              HasSubstr("right to read and write"));
  fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
  EXPECT_EQ(Try({"search", pictures[0], "--save", "s"}).status, 0);
}

TEST_F(LibraryCommands, FoldersGoOfflineMoveAndLeave) {
  const std::vector<fs::path> files = WritePictures(photos, 3);
  WritePictures(photos / "private", 1, 3);
  Run({"folders", "add", photos});
  Run({"folders", "exclude", photos / "private"});
  EXPECT_EQ(Run({"index"})["added"], 3);
  const fs::path moved = scratch / "moved";
  fs::rename(photos, moved);
  EXPECT_EQ(Run({"index"})["offline"], json::array({photos}));
  EXPECT_EQ(Run({"list"})["images"][0]["offline"], true);
  EXPECT_EQ(Run({"search", files[0]})["results"].size(), 2);

  EXPECT_EQ(Run({"folders", "relocate", photos, moved}),
            json({{"folders", {{{"path", moved}, {"pictures", 3}, {"offline", false}}}},
                  {"excluded", {moved / "private"}}}));
  Run({"folders", "include", moved / "private"});
  fs::remove(moved / "1.jpg");
  fs::remove(moved / "2.jpg");
  Run({"index"});
  const json results = Run({"search", moved / "0.jpg"})["results"];
  ASSERT_EQ(results.size(), 1);
  EXPECT_EQ(results[0]["path"], json(moved / "private/3.jpg"));
  EXPECT_EQ(Run({"folders", "remove", moved})["folders"].size(), 0);
  EXPECT_EQ(Run({"list"})["images"].size(), 0);
}

TEST_F(LibraryCommands, SearchesAreListedBackedUpAndDeleted) {
  const std::vector<fs::path> files = WritePictures(photos, 4);
  Run({"index", photos});
  Collection collection(file);
  const SearchRequest request{.query = {{FindPicture(collection, files[0])}},
                              .irrelevant = {{FindPicture(collection, files[2])}}};
  SaveSearch(collection, {.name = "Boats", .history = {{request}}});
  EXPECT_EQ(Run({"searches"})["searches"][0]["irrelevant"], 1);
  Run({"backup", "export", scratch / "b.json"});

  const fs::path restored = scratch / "restored.akin";
  CliJson(restored, {"backup", "import", scratch / "b.json"});
  CliJson(restored, {"index"});
  EXPECT_EQ(CliJson(restored, {"search", "--saved", "Boats"}), Run({"search", "--saved", "Boats"}));
  EXPECT_EQ(Run({"searches", "delete", "Boats"})["searches"].size(), 0);
  EXPECT_THAT(Try({"searches", "delete", "Boats"}).err, HasSubstr("no saved search"));
}

TEST_F(LibraryCommands, ASecondIndexerIsToldWhileOthersWork) {
  const std::vector<fs::path> files = WritePictures(photos, 2);
  Run({"index", photos});
  Collection collection(file);
  const IndexLock lock(collection);
  const WriteTransaction writing(collection);
  const CliResult second = Try({"index"});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("already being indexed"));
  EXPECT_EQ(Run({"list"})["images"].size(), 2);
  EXPECT_EQ(Run({"search", files[0]})["results"].size(), 1);
}

TEST_F(LibraryCommands, MistakesFailAndLeaveNoCollection) {
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"list"},
                                             {"index"},
                                             {"index", photos},
                                             {"index", ""},
                                             {"folders", "add", photos},
                                             {"backup", "import", scratch / "none.json"}}) {
    EXPECT_EQ(Try(arguments).status, 1) << arguments[0];
    EXPECT_FALSE(fs::exists(file)) << arguments[0];
  }
  EXPECT_EQ(Try({"folders", "remove"}).status, 2);
}

}  // namespace
}  // namespace akin::test
