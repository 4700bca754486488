#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <iostream>
#include <random>
#include <thread>

#include "core/store/catalogue.h"
#include "core/store/query.h"
#include "core/store/saved_searches.h"
#include "tests/support/cli.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

namespace fs = std::filesystem;

// A collection of a few pictures and a search, whose folder has since grown enough to retrain.
class Survival : public testing::Test {
 protected:
  static constexpr int kPictures = 24;

  Survival() {
    const std::vector<fs::path> files = WritePictures(scratch / "p", 5);
    CliJson(scratch / "start/c.akin", {"index", scratch / "p"});
    {
      Collection collection(scratch / "start/c.akin");
      const SearchRequest request{.query = {{FindPicture(collection, files[0])}},
                                  .relevant = {{FindPicture(collection, files[1])}}};
      SaveSearch(collection, {.name = "kept", .history = {{request}}});
    }
    fs::rename(files[1], scratch / "p/moved.jpg");
    fs::remove(files[2]);
    WritePictures(scratch / "p/more", kPictures - 4, 5);

    Restart();
    const auto start = std::chrono::steady_clock::now();
    CliJson(file, {"index"});
    whole_run = std::chrono::steady_clock::now() - start;
    undisturbed = Results();
  }

  void Restart() const {
    fs::remove_all(file.parent_path());
    fs::copy(scratch / "start", file.parent_path());
  }

  nlohmann::json Results() const { return CliJson(file, {"search", "--saved", "kept"})["results"]; }

  void ExpectIntactAndResumable() const {
    {
      const Collection collection(file);
      Query check(collection, "PRAGMA integrity_check");
      ASSERT_TRUE(check.Next());
      EXPECT_EQ(check.View(0), "ok");
      EXPECT_FALSE(Query(collection, "PRAGMA foreign_key_check").Next());
    }
    EXPECT_FALSE(Results().empty());
    EXPECT_EQ(CliJson(file, {"index"})["pictures"], kPictures);
    EXPECT_EQ(Results(), undisturbed);
  }

  ScratchFolder scratch;
  const fs::path file = scratch / "work/c.akin";
  const std::vector<std::string> index = {"index", "--collection", file};
  std::chrono::duration<double> whole_run{};
  nlohmann::json undisturbed;
};

// AKIN_TEST_KILLS=100 makes it thorough. Meanwhile marks are saved, as the window would.
TEST_F(Survival, KillsAtRandomMomentsLoseNothing) {
  const char* wanted = std::getenv("AKIN_TEST_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 4;
  std::mt19937 random(1);
  int after_reading = 0;
  for (int kill = 0; kill < kills && !HasFailure();) {
    Restart();
    CliProcess indexer(index);
    // Reading takes a small part of the run, so early moments are drawn more often.
    const double moment = std::pow(std::uniform_real_distribution(0., 1.)(random), 2);
    std::this_thread::sleep_for(whole_run * moment);
    SavedSearch search{.name = "meanwhile", .history = {{{.relevant = {{1}}}}}};
    if (kill % 2 == 0) {
      Collection window(file);
      search.id = SaveSearch(window, search);
    }
    indexer.Signal(SIGKILL);
    if (indexer.Wait().status == 0) {  // It was quicker this time.
      whole_run *= 0.95;
      continue;
    }
    after_reading += CountPictures(Collection(file)) == kPictures ? 1 : 0;
    ExpectIntactAndResumable();
    if (kill++ % 2 == 0) {
      EXPECT_EQ(LoadSearch(Collection(file), search.id), search);
    }
  }
  std::cout << kills << " kills, " << after_reading << " of them in training or later.\n";
}

// Writes fail once a file would pass the limit: in reading, and in training.
TEST_F(Survival, AFullDiskLosesNothing) {
  const std::uintmax_t final_size = fs::file_size(file);
  for (const double share : {0.005, 0.02, 0.1, 0.6}) {
    Restart();
    const auto limit = static_cast<rlim_t>(share * static_cast<double>(final_size));
    const CliResult result = CliProcess(index, {}, [limit] {
                               const rlimit size = {limit, limit};
                               setrlimit(RLIMIT_FSIZE, &size);
                               std::signal(SIGXFSZ, SIG_IGN);
                             }).Wait();
    EXPECT_EQ(result.status, 1) << share;
    EXPECT_THAT(result.err, testing::HasSubstr("is full")) << share;
    ExpectIntactAndResumable();
  }
}

}  // namespace
}  // namespace akin::test
