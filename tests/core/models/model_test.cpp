#include "core/models/model.h"

#include <gmock/gmock.h>

#include <fstream>

#include "core/base/types.h"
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

class ModelTest : public testing::Test {
 protected:
  void SetUp() override { AKIN_NEEDS_RUNTIME(); }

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
  WriteZeros(source_ / "model.safetensors", kSubjectModel.bytes);
  ExpectRefusal("checksum");
  EXPECT_FALSE(ModelInstalled(kSubjectModel));
}

TEST_F(ModelTest, DeletesADownloadWithTheWrongChecksum) {
  const LoopbackServer server(
      [](const Request&) { return HttpDocument(std::string(kSubjectModel.bytes, 'x')); });
  EXPECT_THAT([] { InstallModel(kSubjectModel, {}); },
              ThrowsMessage<Error>(HasSubstr("wrong checksum")));
  EXPECT_TRUE(fs::is_empty(ModelFile(kSubjectModel).parent_path()));
  EXPECT_EQ(server.Requests().at(0).path, "/facebook/dinov2-small/resolve/main/model.safetensors");
}

TEST_F(ModelTest, TurnsASecondInstallerAway) {
  const LoopbackServer server([](const Request&) {
    EXPECT_THAT([] { RemoveModel(kSubjectModel); },
                ThrowsMessage<Error>(HasSubstr("Another program")));
    EXPECT_THAT([] { InstallModel(kSubjectModel, {}); },
                ThrowsMessage<Error>(HasSubstr("Another program")));
    return "HTTP/1.1 503 Busy\r\n\r\n";
  });
  EXPECT_THAT([] { InstallModel(kSubjectModel, {}); }, ThrowsMessage<Error>(HasSubstr("503")));
}

TEST_F(ModelTest, RemovesAnUnfinishedDownload) {
  RemoveModel(kSubjectModel);
  WriteZeros(ModelFile(kSubjectModel) += ".part", 1000);
  EXPECT_FALSE(ModelInstalled(kSubjectModel));
  RemoveModel(kSubjectModel);
  EXPECT_TRUE(fs::is_empty(ModelFile(kSubjectModel).parent_path()));
}

TEST_F(ModelTest, ADownloadMendsDamagedWeightsAndIsNotRepeated) {
  AKIN_NEEDS_MODEL();
  WriteZeros(ModelFile(kSubjectModel), kSubjectModel.bytes);
  EXPECT_THAT([] { CheckModel(kSubjectModel); },
              ThrowsMessage<Error>(HasSubstr("Install the subject model again")));
  const LoopbackServer server(
      [](const Request&) { return HttpDocument(test::ReadFile(test::TestModelFile())); });
  InstallModel(kSubjectModel, {});
  EXPECT_NO_THROW(CheckModel(kSubjectModel));
  InstallModel(kSubjectModel, {});
  EXPECT_EQ(server.Requests().size(), 1U);
}

TEST_F(ModelTest, InstallsACopyFromAFolderAndRemovesOnlyThat) {
  AKIN_NEEDS_MODEL();
  InstallModelFrom(test::TestModelFile().parent_path());
  EXPECT_TRUE(ModelInstalled(kSubjectModel));
  ExpectRefusal("No such file");
  InstallModelFrom(ModelFile(kSubjectModel));
  EXPECT_NO_THROW(CheckModel(kSubjectModel));
  RemoveModel(kSubjectModel);
  EXPECT_FALSE(ModelInstalled(kSubjectModel));
  EXPECT_TRUE(fs::exists(test::TestModelFile()));
}

TEST_F(ModelTest, KnowsTheWordsModelByItsWeightsAndWantsItsVocabulary) {
  WriteZeros(source_ / "model.safetensors", kWordsModel.parts.back().bytes);
  ExpectRefusal("spiece.model: No such file");
  EXPECT_FALSE(ModelInstalled(kWordsModel));
}

TEST_F(ModelTest, KeepsAFinishedPartWhenTheNextFails) {
  AKIN_NEEDS_WORDS_MODEL();
  const LoopbackServer server([](const Request& request) -> std::string {
    if (!request.path.ends_with("spiece.model")) return "HTTP/1.1 503 Busy\r\n\r\n";
    return HttpDocument(
        test::ReadFile(test::TestModelFile(kWordsModel).replace_filename("spiece.model")));
  });
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT([] { InstallModel(kWordsModel, {}); }, ThrowsMessage<Error>(HasSubstr("503")));
  }
  EXPECT_EQ(server.Requests().size(), 3U);
  EXPECT_FALSE(ModelInstalled(kWordsModel));
  RemoveModel(kWordsModel);
  EXPECT_TRUE(fs::is_empty(ModelFile(kWordsModel).parent_path()));
}

}  // namespace
}  // namespace akin
