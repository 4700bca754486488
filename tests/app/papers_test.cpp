#include <gmock/gmock.h>

#include <map>

#include "tests/support/cli.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"

namespace akin {
namespace {

nlohmann::json RowWith(const nlohmann::json& table, const nlohmann::json& cells) {
  for (const nlohmann::json& row : table) {
    nlohmann::json updated = row;
    updated.update(cells);
    if (updated == row) return row;
  }
  throw std::runtime_error("No row has " + cells.dump());
}

TEST(RecommendCommand, OnlyPrintsUnlessToldToUseIt) {
  test::IndexedFolder folder(12, 8);
  // Only the labels can tell that colour does not matter here.
  for (int i = 0; i < 96; ++i) {
    cv::Mat3b view = test::View(i / 8, i % 8);
    for (cv::Vec3b& pixel : view) std::rotate(pixel.val, pixel.val + i % 3, pixel.val + 3);
    test::WriteJpeg(folder.PathOf(i / 8, i % 8), view);
  }
  folder.Update();
  const auto first_page = [&] {
    return test::CliJson(folder.File(), {"search", folder.PathOf(0, 0)});
  };
  const nlohmann::json before = first_page();
  const nlohmann::json recommendation = test::CliJson(folder.File(), {"recommend"});
  ASSERT_EQ(recommendation["source"], "folders");
  double total = 0;
  double last_vote = 3;
  for (const nlohmann::json& entry : recommendation["features"]) {
    EXPECT_LE(entry["vote"], std::exchange(last_vote, entry["vote"]));
    EXPECT_TRUE(entry["recommended"].is_boolean());
    total += entry["weight"].get<double>();
  }
  EXPECT_NEAR(total, 1, 1e-5);
  EXPECT_EQ(first_page(), before);

  EXPECT_EQ(test::CliJson(folder.File(), {"recommend", "--use"}), recommendation);
  EXPECT_NE(first_page(), before);
  EXPECT_EQ(test::CliJson(folder.File(), {"recommend", "--from", "none", "--use"})["source"],
            "none");
  EXPECT_EQ(first_page(), before);

  std::string csv = "\xEF\xBB\xBFpath;label\r\n";
  for (int i = 0; i < 96; ++i) {
    csv += folder.PathOf(i / 8, i % 8).string() + ";" + std::to_string(i / 8) + "\r\n";
  }
  test::WriteFile(folder.Outside("labels.csv"), csv);
  EXPECT_EQ(test::CliJson(folder.File(),
                          {"recommend", "--labels", folder.Outside("labels.csv")})["features"],
            recommendation["features"]);
}

TEST(RecommendCommand, SaysWhatItWentByOrWhatIsWrong) {
  const test::IndexedFolder folder(1, 3);
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"--collection", folder.File(), "recommend"});
    return test::RunCli(arguments);
  };
  EXPECT_THAT(run({}).out, testing::HasSubstr("It takes two folders"));
  EXPECT_THAT(run({"--from", "searches"}).out, testing::HasSubstr("It takes two past searches"));
  const test::CliResult missing = run({"--labels", folder.Outside("missing.csv")});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, testing::HasSubstr("missing.csv"));
  EXPECT_EQ(run({"--labels", "a.csv", "--from", "none"}).status, 2);
}

TEST(ExperimentCommand, MeasuresThePublishedMethodsAsSearchRunsThem) {
  const test::IndexedFolder folder(4, 20);
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--queries", "8"});
    return test::CliJson(folder.File(), arguments);
  };
  const nlohmann::json searched = run({"evaluate", "--method", "combined-axes"})["methods"][0];
  const nlohmann::json methods = run({"experiment", "axes"})["methods"];
  const nlohmann::json combined = RowWith(methods, {{"axes", "combined"}, {"count", 60}});
  EXPECT_EQ(combined["p20_0"], searched["rounds"][0]["p20"]);
  EXPECT_EQ(combined["p20_1"], searched["rounds"][1]["p20"]);
  EXPECT_EQ(combined["combined_share"], searched["combined_axes"]);
  EXPECT_EQ(RowWith(methods, {{"axes", "parallel"}})["combined_share"], 0);

  const nlohmann::json sizes = run({"experiment", "codebook"})["sizes"];
  EXPECT_GT(sizes.size(), 5);
  EXPECT_EQ(RowWith(sizes, {{"chosen", true}})["p50"], searched["rounds"][4]["p50"]);
}

TEST(ExperimentCommand, RanksThePapersFeaturesAndTriesTheirWeights) {
  const test::IndexedFolder folder(8, 12);
  const nlohmann::json tables =
      test::CliJson(folder.File(), {"experiment", "selection", "--training-classes", "3"});
  for (const auto& [set, count] : std::map<std::string, int>{{"thirteen", 13}, {"colour", 9}}) {
    const auto best = [&, name = set](int features) {
      return RowWith(tables["best_features"], {{"set", name}, {"count", features}});
    };
    const nlohmann::json equal = RowWith(tables["weights"], {{"set", set}, {"weights", "equal"}});
    EXPECT_EQ(best(1)["by_vote"], RowWith(tables["features"], {{"set", set}})["precision"]);
    EXPECT_EQ(best(count)["by_vote"], equal["precision"]);
    EXPECT_EQ(best(count)["by_mmd_unseen"], equal["precision_unseen"]);
    // A query has 11 classmates, of which chance would put 4 among its 36 results.
    EXPECT_THAT(equal["precision"].get<double>() * 36,
                testing::AllOf(testing::Gt(7), testing::Le(11.001)));
  }
  const test::CliResult too_few =
      test::RunCli({"--collection", folder.File(), "experiment", "selection"});
  EXPECT_EQ(too_few.status, 1);
  EXPECT_THAT(too_few.err, testing::HasSubstr("there are only 8"));
}

}  // namespace
}  // namespace akin
