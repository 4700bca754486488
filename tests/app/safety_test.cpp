#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/mount.h>

#include <fstream>
#include <list>

#include "core/store/collection.h"
#include "core/store/settings.h"
#include "tests/support/cli.h"
#include "tests/support/mutation.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

class Safety : public testing::Test {
 protected:
  void IndexAndSave() {
    CliJson(file, {"index", scratch / "p"});
    CliJson(file, {"search", pictures[0], "--relevant", pictures[1], "--save", "s"});
    results = Results();
  }
  nlohmann::json Results() const { return CliJson(file, {"search", "--saved", "s"})["results"]; }

  ScratchFolder scratch;
  const std::vector<std::filesystem::path> pictures = WritePictures(scratch / "p", 8);
  const std::filesystem::path file = scratch / "data/c.akin";
  nlohmann::json results;
};

TEST_F(Safety, IndexAndRepairMendAFileWithoutAnyBackupByHand) {
  IndexAndSave();
  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 2048);
  EXPECT_THAT(RunCli({"searches", "--collection", file}).err, testing::HasSubstr("repair"));
  EXPECT_EQ(CliJson(file, {"backup", "export", scratch / "b.json"})["searches"], 1);
  CliJson(file, {"index"});
  EXPECT_EQ(Results(), results);
  WriteFile(file, std::string(5000, 'x'));
  EXPECT_TRUE(CliJson(file, {"repair"})["backup"].is_string());
  EXPECT_EQ(Results(), results);
}

TEST_F(Safety, CommandsThatMarkAtOnceAllCount) {
  IndexAndSave();
  std::list<CliProcess> writers;
  for (int i = 2; i < 7; ++i) {
    writers.emplace_back(std::vector<std::string>{"--collection", file, "search", "--saved", "s",
                                                  "--save", "s", "--irrelevant", pictures[i]});
  }
  for (CliProcess& writer : writers) EXPECT_EQ(writer.Wait().status, 0);
  EXPECT_EQ(CliJson(file, {"searches"})["searches"][0]["irrelevant"], 5);
}

TEST_F(Safety, OnAFullDiskSearchAndBackupWork) {
  const std::filesystem::path disk = file.parent_path();
  std::filesystem::create_directory(disk);
  if (mount("tmpfs", disk.c_str(), "tmpfs", 0, "size=16m") != 0) GTEST_SKIP() << "It needs root.";
  const std::unique_ptr<const char, int (*)(const char*)> mounted(disk.c_str(), umount);
  IndexAndSave();
  std::filesystem::remove(file.native() + ".cache");
  std::ofstream(disk / "filler") << std::string(16 << 20, 'x');
  EXPECT_EQ(Results(), results);
  EXPECT_EQ(CliJson(file, {"backup", "export", scratch / "b.json"})["searches"], 1);
  EXPECT_THAT(RunCli({"--collection", file, "search", pictures[0], "--save", "t"}).err,
              testing::HasSubstr("is full"));
  {
    Collection opened_while_full(file);
    EXPECT_THROW(SaveSetting(opened_while_full, "key", "value"), Error);
    std::filesystem::remove(disk / "filler");
    SaveSetting(opened_while_full, "key", "value");
    EXPECT_EQ(LoadSetting(Collection(file), "key"), "value");
  }
  // A collection that was copied has no such files.
  for (const char* ending : {"-wal", "-shm"}) std::filesystem::remove(file.native() + ending);
  std::ofstream(disk / "filler") << std::string(16 << 20, 'x');
  EXPECT_EQ(Results(), results);
}

TEST_F(Safety, BatchAnswersEveryLineHoweverBad) {
  IndexAndSave();
  const nlohmann::json request = {
      {"query", {pictures[0]}},
      {"region", {0, 0, 40, 40}},
      {"top", 2},
      {"weights", {{"lbp", 1}}},
      {"relevant", {pictures[1], {{"path", pictures[2]}, {"region", {5, 5, 30, 30}}}}}};
  std::string input = std::string(200'000, '[') + '\n' + std::string((16 << 20) + 1, ' ') + '\n';
  std::mt19937 random(1);
  for (int i = 0; i < 150; ++i) {
    input += Mutated(request.dump(), random) + '\n' + WithOddValue(request, random).dump() + '\n';
  }
  input += request.dump() + '\n';
  const CliResult result = RunCli({"--collection", file, "search", "--batch"}, input);
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(std::ranges::count(result.out, '\n'), std::ranges::count(input, '\n'));
  EXPECT_THAT(result.out, testing::HasSubstr("32 deep"));
  EXPECT_THAT(result.out, testing::HasSubstr("16 MB"));
  const std::size_t last = result.out.rfind('\n', result.out.size() - 2);
  EXPECT_EQ(nlohmann::json::parse(result.out.substr(last))["results"].size(), 2);
}

}  // namespace
}  // namespace akin::test
