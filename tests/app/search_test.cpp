#include <gmock/gmock.h>

#include <sstream>

#include "tests/support/cli.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"

namespace akin {
namespace {

class SearchCommand : public testing::Test {
 protected:
  std::string Path(int subject, int view) const { return folder_.PathOf(subject, view); }
  nlohmann::json Json(const std::vector<std::string>& arguments) const {
    return test::CliJson(folder_.File(), arguments);
  }
  test::CliResult Cli(std::vector<std::string> arguments, const std::string& input = {}) const {
    arguments.insert(arguments.begin(), {"--collection", folder_.File()});
    return test::RunCli(arguments, input);
  }
  void ExpectFailure(const std::vector<std::string>& arguments, int status,
                     const std::string& cause) const {
    const test::CliResult result = Cli(arguments);
    EXPECT_EQ(result.status, status) << cause;
    EXPECT_THAT(result.err, testing::HasSubstr(cause));
  }

  test::IndexedFolder folder_{5, 8};
};

TEST_F(SearchCommand, RanksSavesExportsAndExplains) {
  const std::vector<std::string> marked = {"search",   "--relevant", Path(2, 1), "--irrelevant",
                                           Path(3, 0), Path(2, 0),   "--top",    "100"};
  const nlohmann::json answer = Json(marked);
  ASSERT_EQ(answer["results"].size(), 37);
  for (int i = 0; i < 6; ++i) {
    EXPECT_THAT(answer["results"][i]["path"], testing::StartsWith(folder_.Folder() / "2"));
  }
  EXPECT_GT(answer["weights"][0]["weight"], answer["weights"][1]["weight"]);

  std::vector<std::string> saving = marked;
  saving.insert(saving.end(), {"--save", "it's \"two\"", "--csv", folder_.Outside("out.csv")});
  EXPECT_EQ(Json(saving), answer);
  EXPECT_EQ(std::ranges::count(test::ReadFile(folder_.Outside("out.csv")), '\n'), 38);
  EXPECT_EQ(Json({"search", "--saved", "it's \"two\"", "--top", "100"}), answer);

  test::WriteFile(folder_.Outside("twin.jpg"), test::ReadFile(Path(4, 3)));
  const nlohmann::json twin =
      Json({"search", folder_.Outside("twin.jpg"), "--explain", "--fold"})["results"][0];
  EXPECT_EQ(twin["path"], Path(4, 3));
  EXPECT_EQ(twin["why"]["most_similar"], folder_.Outside("twin.jpg").string());
  EXPECT_THAT(Cli({"search", folder_.Outside("twin.jpg"), "--top", "1"}).out,
              testing::EndsWith("  " + Path(4, 3) + "\n"));

  EXPECT_EQ(Json({"search", Path(0, 0), "--folder", folder_.Folder() / "1"})["results"].size(), 8);
  EXPECT_EQ(Json({"search", Path(0, 0), "--to", "1999-12-31"})["results"].size(), 0);
  EXPECT_EQ(Json({"search", Path(0, 0), "--weight", "lbp=100"})["weights"][0]["feature"], "lbp");
  EXPECT_NE(Json({"search", Path(0, 0), "--region", "0,0,50,40"}), Json({"search", Path(0, 0)}));
}

TEST_F(SearchCommand, ASavedSearchIsRefinedAndKeepsItsFolderWhereverThatGoes) {
  const auto go_there = [&] { std::filesystem::current_path(folder_.Folder()); };
  ASSERT_EQ(test::CliProcess({"--collection", folder_.File(), "search", "0/0.jpg", "--folder", "1",
                              "--relevant", "1/0.jpg", "--save", "s"},
                             {}, go_there)
                .Wait()
                .status,
            0);
  EXPECT_EQ(Json({"search", "--saved", "s", "--irrelevant", Path(1, 0), "--save", "s", "--from",
                  "2000-01-01"})["results"]
                .size(),
            7);
  const nlohmann::json saved = Json({"searches"})["searches"];
  ASSERT_EQ(saved.size(), 1);
  EXPECT_EQ(saved[0]["relevant"], 0);
  EXPECT_EQ(saved[0]["irrelevant"], 1);

  std::filesystem::rename(folder_.Folder(), folder_.Outside("moved"));
  Json({"folders", "relocate", folder_.Folder(), folder_.Outside("moved")});
  EXPECT_EQ(Json({"search", "--saved", "s"})["results"].size(), 7);
}

TEST_F(SearchCommand, ASavedSearchKeepsItsFolding) {
  const auto folds = [&](const std::vector<std::string>& arguments) {
    return test::CliJson(folder_.File(), arguments).at("results").at(0).contains("stacked");
  };
  EXPECT_TRUE(folds({"search", folder_.PathOf(0, 0), "--fold", "--save", "s"}));
  EXPECT_TRUE(folds({"search", "--saved", "s"}));
  EXPECT_FALSE(folds({"search", "--saved", "s", "--no-fold"}));
}

TEST_F(SearchCommand, SavesAndExportsBothOrNeither) {
  ExpectFailure({"search", Path(0, 0), "--save", "s", "--csv", Path(0, 1)}, 1, "already exists");
  Json({"search", Path(0, 0), "--save", "s"});
  ExpectFailure({"search", Path(0, 0), "--save", "s", "--csv", folder_.Outside("a.csv")}, 1,
                "already a search");
  EXPECT_FALSE(std::filesystem::exists(folder_.Outside("a.csv")));
}

TEST_F(SearchCommand, AFileThatChangedSinceIndexingCountsAsItIsNow) {
  const nlohmann::json before = Json({"search", Path(0, 0)});
  test::WriteFile(Path(0, 0), test::ReadFile(Path(0, 0)) + "metadata");
  EXPECT_EQ(Json({"search", Path(0, 0)}), before);
  test::WriteFile(Path(0, 0), test::ReadFile(Path(3, 2)));
  const nlohmann::json results = Json({"search", Path(0, 0)})["results"];
  EXPECT_EQ(results[0]["path"], Path(3, 2));
  EXPECT_EQ(results.size(), 39);
}

TEST_F(SearchCommand, NamesTheCauseOfEachFailure) {
  ExpectFailure({"serach"}, 2, "search, searches");
  ExpectFailure({"backup"}, 2, "export, import");
  ExpectFailure({"search"}, 2, "IMAGE");
  ExpectFailure({"search", ""}, 1, "empty");
  ExpectFailure({"search", Path(0, 0), "--save", ""}, 2, "needs a name");
  ExpectFailure({"search", Path(0, 0), "--to", "24-1-1"}, 2, "24-1-1");
  ExpectFailure({"search", Path(0, 0), "--from", "2024-01-02", "--to", "2024-01-01"}, 2, "later");
  ExpectFailure({"search", Path(0, 0), "--method", "svm"}, 2, "svm");
  ExpectFailure({"search", Path(0, 0), "--top", "-1"}, 2, "--top");
  ExpectFailure({"search", Path(0, 0), "--weight", "smell=1"}, 2, "\"smell\" is no feature");
  ExpectFailure({"search", Path(0, 0), "--weight", "lbp"}, 2, "FEATURE=NUMBER");
  ExpectFailure({"search", Path(0, 0), "--from", "2023-02-30"}, 2, "2023-02-30");
  ExpectFailure({"search", Path(0, 0), "--region", "1,2,3"}, 2, "--region");
  ExpectFailure({"search", Path(0, 0), "--region", "0500,0,09,9"}, 1, "500,0,9,9 covers nothing");
  ExpectFailure({"search", Path(0, 0), "--region", "500,0,9,9"}, 1, "128x96");
  ExpectFailure({"search", Path(9, 9)}, 1, Path(9, 9));
  ExpectFailure({"search", Path(0, 0), "--folder", folder_.Outside("typo")}, 1, "typo");
  ExpectFailure({"search", Path(0, 0), "--irrelevant", Path(0, 0)}, 1, "both");
  ExpectFailure({"search", "--saved", "lost"}, 1, "lost");
  ExpectFailure({"search", "--text", "a cat"}, 1, "model install");
}

TEST_F(SearchCommand, BatchAnswersEveryLineAndSurvivesBadOnes) {
  const std::string good =
      nlohmann::json{{"query", {Path(1, 0)}}, {"relevant", {Path(1, 1)}}, {"top", 5}}.dump();
  const std::vector<std::string> bad = {
      "",
      "{",
      "[1]",
      "{}",
      R"({"query": "x"})",
      R"({"query": ["gone.jpg"]})",
      R"({"top": -1})",
      R"({"qeury": []})",
      nlohmann::json{{"relevant", {Path(1, 0)}}, {"region", {0, 0, 9, 9}}}.dump(),
      nlohmann::json{{"query", {Path(1, 0)}}, {"region", {1LL << 32, 0, 9, 9}}}.dump(),
      "\xff"};
  std::string input;
  for (const std::string& line : bad) input += line + "\n";
  const test::CliResult result = Cli({"search", "--batch"}, good + "\r\n" + input + good);
  EXPECT_EQ(result.status, 0);
  std::vector<nlohmann::json> answers;
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);) answers.push_back(nlohmann::json::parse(line));
  ASSERT_EQ(answers.size(), bad.size() + 2);
  EXPECT_EQ(answers.front(), Json({"search", Path(1, 0), "--relevant", Path(1, 1), "--top", "5"}));
  EXPECT_EQ(answers.back(), answers.front());
  for (std::size_t i = 0; i < bad.size(); ++i)
    EXPECT_TRUE(answers[i + 1]["error"].is_string()) << bad[i];
}

TEST_F(SearchCommand, APartIsGivenInThreeWaysAndEachResultHasABox) {
  const nlohmann::json by_option = Json({"search", Path(0, 0), "--region", "8,4,60,50",
                                         "--relevant", Path(0, 1) + "#xywh=0,0,64,48"});
  const nlohmann::json mark = {{"path", Path(0, 1)}, {"region", {0, 0, 64, 48}}};
  const nlohmann::json line = {{"query", {Path(0, 0) + "#xywh=8,4,60,50"}},
                               {"relevant", nlohmann::json::array({mark})}};
  EXPECT_EQ(Cli({"search", "--batch"}, line.dump() + "\n").Json(), by_option);
  EXPECT_NE(Json({"search", Path(0, 0), "--region", "8,4,60,50", "--relevant", Path(0, 1)}),
            by_option);
  for (const nlohmann::json& hit : by_option["results"]) {
    const cv::Rect box(hit["box"][0], hit["box"][1], hit["box"][2], hit["box"][3]);
    EXPECT_TRUE(!box.empty() && (box & cv::Rect(0, 0, 128, 96)) == box) << hit;
  }
}

TEST_F(SearchCommand, EvaluateOnClutterAgreesWithTheProtocolDoneByHand) {
  folder_.Write(5, 5, 8);
  folder_.Update();
  std::set<std::string> wanted;
  std::string table = "elsewhere.jpg\tpair\t0\t0\t1\t1\n";
  for (int i = 0; i < 16; ++i) {
    wanted.insert(Path(i / 8, i % 8));
    table +=
        std::to_string(i / 8) + "/" + std::to_string(i % 8) + ".jpg\tpair\t0.25\t0\t0.5\t0.5\r\n";
  }
  test::WriteFile(folder_.Outside("boxes.tsv"), table);
  const nlohmann::json report = Json({"evaluate", "--labels", folder_.Outside("boxes.tsv"),
                                      "--start", "box", "--per-label", "1", "--rounds", "1"});

  std::vector<std::string> arguments = {"search",     Path(1, 0), "--region",
                                        "32,0,64,48", "--top",    "200"};
  double marks = 0;
  for (int round = 0; round <= 1; ++round) {
    const nlohmann::json results = Json(arguments)["results"];
    double place = marks;
    double found = marks;
    double precisions = marks;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const bool relevant = wanted.contains(results[i]["path"]);
      ++place;
      if (relevant) precisions += ++found / place;
      if (i >= 10) continue;
      marks += relevant ? 1 : 0;
      arguments.insert(arguments.end(), {relevant ? "--relevant" : "--irrelevant",
                                         results[i]["path"].get<std::string>()});
    }
    EXPECT_NEAR(report["ap"].at(round), precisions / 15, 1e-6);
  }
  test::WriteFile(folder_.Outside("boxes.tsv"), table + "0/0.jpg,pair,0,0,1,1\n");
  ExpectFailure({"evaluate", "--labels", folder_.Outside("boxes.tsv"), "--start", "box"}, 1,
                "Line 18");
}

TEST_F(SearchCommand, EvaluateAgreesWithTheProtocolDoneByHand) {
  const nlohmann::json report =
      Json({"evaluate", "--queries", "5", "--rounds", "1", "--marks", "3"});
  ASSERT_EQ(report["methods"].size(), 4);
  double first_p20 = 0;
  double fresh20 = 0;
  for (int subject = 0; subject < 5; ++subject) {
    const auto is_relevant = [&](const nlohmann::json& hit) {
      return std::filesystem::path(hit["path"].get<std::string>()).parent_path().filename() ==
             std::to_string(subject);
    };
    std::vector<std::string> arguments = {"search", Path(subject, 0), "--top", "20"};
    const nlohmann::json page = Json(arguments)["results"];
    first_p20 += (1 + std::count_if(page.begin(), page.end() - 1, is_relevant)) / 100.0;
    for (int i = 0; i < 3; ++i) {
      arguments.insert(arguments.end(), {is_relevant(page[i]) ? "--relevant" : "--irrelevant",
                                         page[i]["path"].get<std::string>()});
    }
    fresh20 += std::ranges::count_if(Json(arguments)["results"], is_relevant) / 100.0;
  }
  const nlohmann::json& rounds = report["methods"][0]["rounds"];
  EXPECT_NEAR(rounds[0]["p20"], first_p20, 1e-9);
  EXPECT_NEAR(rounds[1]["fresh20"], fresh20, 1e-9);
  EXPECT_THAT(Cli({"evaluate", "--method", "combined-axes", "--method", "svm", "--same-marks",
                   "--queries", "2"})
                  .out,
              testing::ContainsRegex("combined-axes .*%\nsvm "));
}

}  // namespace
}  // namespace akin
