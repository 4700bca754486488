#include <gmock/gmock.h>

#include "tests/support/cli.h"
#include "tests/support/pictures.h"
#include "tests/support/test_model.h"

namespace akin {
namespace {

class ModelCommand : public testing::Test {
 protected:
  nlohmann::json Run(const std::vector<std::string>& arguments) const {
    return test::CliJson(folder_ / "c.akin", arguments);
  }

  test::ScratchDataFolder data_;
  test::ScratchFolder folder_;
};

TEST_F(ModelCommand, StatesTheTermsOfBothModelsAndRefusesOthers) {
  EXPECT_THAT(
      test::RunCli({"model", "status"}).out,
      testing::ContainsRegex("88 MB from huggingface.co.*Apache.*1505 MB from huggingface.co"));
  EXPECT_EQ(Run({"model", "status"}).at("models").size(), 2U);
  EXPECT_EQ(Run({"model", "status", "words"}).at("installed"), false);
  for (const char* verb : {"install", "status", "remove"}) {
    const test::CliResult result = test::RunCli({"model", verb, "someone/else"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::HasSubstr("facebook/dinov2-small"));
  }
}

TEST_F(ModelCommand, InstallsFromAFolderAndRemovesOnlyTheNamedModel) {
  AKIN_NEEDS_MODEL();
  EXPECT_EQ(Run({"model", "install", test::TestModelFile().parent_path()}).at("model"), "subject");
  Run({"model", "remove", "words"});
  EXPECT_EQ(Run({"model", "status", "facebook/dinov2-small"}).at("installed"), true);
  EXPECT_EQ(Run({"model", "remove"}).at("installed"), false);
}

TEST_F(ModelCommand, DamagedWeightsAreNamedAndLeaveTheCollectionSearchable) {
  test::WriteFile(ModelFile(DefaultModel()), "");
  std::filesystem::resize_file(ModelFile(DefaultModel()), DefaultModel().quantised.bytes);
  const auto pictures = test::WritePictures(folder_ / "pictures", 3);
  const test::CliResult index =
      test::RunCli({"--collection", folder_ / "c.akin", "index", folder_ / "pictures"});
  for (const test::CliResult& result : {index, test::RunCli({"model", "status"})}) {
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err,
                testing::HasSubstr("checksum differs. Install the subject model again"));
  }
  EXPECT_EQ(Run({"search", pictures[0]}).at("results").size(), 2U);
}

}  // namespace
}  // namespace akin
