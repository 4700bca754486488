#include <gmock/gmock.h>

#include <fstream>

#include "core/base/types.h"
#include "core/models/installation.h"
#include "tests/support/loopback_server.h"
#include "tests/support/pictures.h"
#include "tests/support/test_model.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using test::HttpDocument;
using test::LoopbackServer;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Request = LoopbackServer::Request;

void WriteZeros(const fs::path& file, std::uintmax_t size) {
  fs::create_directories(file.parent_path());
  std::ofstream(file).close();
  fs::resize_file(file, size);
}

fs::path PublishedWeights() { return test::TestModelFile().replace_filename(kWeightsName); }

class ModelTest : public testing::Test {
 protected:
  void ExpectRefusal(const std::string& cause) const {
    EXPECT_THAT([&] { InstallModelFrom(source_.Path()); },
                ThrowsMessage<Error>(AllOf(HasSubstr(source_.Path()), HasSubstr(cause))));
  }

  test::ScratchDataFolder data_;
  test::ScratchFolder source_;
};

TEST_F(ModelTest, RefusesAFolderWithoutTheRightWeights) {
  ExpectRefusal("No such file");
  WriteZeros(source_ / "model.safetensors", 133);
  ExpectRefusal("it has 133 bytes");
  WriteZeros(source_ / "model.safetensors", DefaultModel().DownloadSize());
  ExpectRefusal("checksum");
  EXPECT_FALSE(ModelInstalled(DefaultModel()));
}

TEST_F(ModelTest, FallsBackToMainAndDeletesADownloadWithTheWrongChecksum) {
  const LoopbackServer server([](const Request& request) -> std::string {
    if (request.path.find("/main/") == std::string::npos) return "HTTP/1.1 404 Not Found\r\n\r\n";
    return HttpDocument(std::string(DefaultModel().DownloadSize(), 'x'));
  });
  EXPECT_THAT([] { InstallModel(DefaultModel(), {}); },
              ThrowsMessage<Error>(HasSubstr("wrong checksum")));
  EXPECT_TRUE(fs::is_empty(ModelFile(DefaultModel()).parent_path()));
  EXPECT_EQ(
      server.Requests().at(0).path,
      "/facebook/dinov2-small/resolve/ed25f3a31f01632728cabb09d1542f84ab7b0056/model.safetensors");
  EXPECT_EQ(server.Requests().at(1).path, "/facebook/dinov2-small/resolve/main/model.safetensors");
}

TEST_F(ModelTest, TurnsASecondInstallerAway) {
  const LoopbackServer server([](const Request&) {
    EXPECT_THAT([] { RemoveModel(DefaultModel()); },
                ThrowsMessage<Error>(HasSubstr("Another program")));
    EXPECT_THAT([] { InstallModel(DefaultModel(), {}); },
                ThrowsMessage<Error>(HasSubstr("Another program")));
    return "HTTP/1.1 403 Forbidden\r\n\r\n";
  });
  EXPECT_THAT([] { InstallModel(DefaultModel(), {}); }, ThrowsMessage<Error>(HasSubstr("403")));
}

TEST_F(ModelTest, RemovesAnUnfinishedDownload) {
  RemoveModel(DefaultModel());
  WriteZeros(ModelFile(DefaultModel()) += ".part", 1000);
  EXPECT_FALSE(ModelInstalled(DefaultModel()));
  RemoveModel(DefaultModel());
  EXPECT_TRUE(fs::is_empty(ModelFile(DefaultModel()).parent_path()));
}

TEST_F(ModelTest, ADownloadMendsDamagedWeightsAndIsNotRepeated) {
  AKIN_NEEDS_MODEL();
  WriteZeros(ModelFile(DefaultModel()), DefaultModel().quantised.bytes);
  EXPECT_THAT([] { CheckModel(DefaultModel()); },
              ThrowsMessage<Error>(HasSubstr("Install the subject model again")));
  const LoopbackServer server(
      [](const Request&) { return HttpDocument(test::ReadFile(PublishedWeights())); });
  InstallModel(DefaultModel(), {});
  EXPECT_NO_THROW(CheckModel(DefaultModel()));
  InstallModel(DefaultModel(), {});
  EXPECT_EQ(server.Requests().size(), 1U);
}

TEST_F(ModelTest, InstallsACopyFromAFolderAndRemovesOnlyThat) {
  AKIN_NEEDS_MODEL();
  InstallModelFrom(test::TestModelFile().parent_path());
  EXPECT_TRUE(ModelInstalled(DefaultModel()));
  ExpectRefusal("No such file");
  InstallModelFrom(ModelFile(DefaultModel()));
  EXPECT_NO_THROW(CheckModel(DefaultModel()));
  RemoveModel(DefaultModel());
  EXPECT_FALSE(ModelInstalled(DefaultModel()));
  EXPECT_TRUE(fs::exists(test::TestModelFile()));
}

TEST_F(ModelTest, WeightsThatWereInstalledAsPublishedAreQuantisedOnFirstUse) {
  AKIN_NEEDS_MODEL();
  fs::create_directories(ModelFile(DefaultModel()).parent_path());
  fs::copy(PublishedWeights(), ModelFile(DefaultModel()).parent_path());
  EXPECT_TRUE(ModelInstalled(DefaultModel()));
  CheckModel(DefaultModel());
  EXPECT_EQ(fs::file_size(ModelFile(DefaultModel())), DefaultModel().quantised.bytes);
}

TEST_F(ModelTest, TheWordsModelIsSmallOnDiskAndInstallsFromAnotherInstallation) {
  AKIN_NEEDS_WORDS_MODEL();
  const fs::path installed = test::TestModelFile(ModelForWords()).parent_path();
  EXPECT_FALSE(fs::exists(installed / kWeightsName));
  EXPECT_EQ(&InstallModelFrom(installed), &ModelForWords());
  EXPECT_NO_THROW(CheckModel(ModelForWords()));
  EXPECT_LT(fs::file_size(ModelFile(ModelForWords())), 500'000'000U);
}

TEST_F(ModelTest, KnowsTheWordsModelByItsWeightsAndWantsItsVocabulary) {
  WriteZeros(source_ / "model.safetensors", ModelForWords().parts.back().bytes);
  ExpectRefusal("tokenizer.model: No such file");
  EXPECT_FALSE(ModelInstalled(ModelForWords()));
}

TEST_F(ModelTest, KeepsAFinishedPartWhenTheNextFails) {
  AKIN_NEEDS_WORDS_MODEL();
  const LoopbackServer server([](const Request& request) -> std::string {
    if (!request.path.ends_with("tokenizer.model")) return "HTTP/1.1 403 Forbidden\r\n\r\n";
    return HttpDocument(
        test::ReadFile(test::TestModelFile(ModelForWords()).replace_filename("tokenizer.model")));
  });
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT([] { InstallModel(ModelForWords(), {}); }, ThrowsMessage<Error>(HasSubstr("403")));
  }
  EXPECT_EQ(server.Requests().size(), 5U);
  EXPECT_FALSE(ModelInstalled(ModelForWords()));
  RemoveModel(ModelForWords());
  EXPECT_TRUE(fs::is_empty(ModelFile(ModelForWords()).parent_path()));
}

}  // namespace
}  // namespace akin
