#include "core/learned/model.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "core/base/types.h"
#include "tests/support/loopback_server.h"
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
  WriteZeros(source_ / "model.safetensors", kModel.bytes);
  ExpectRefusal("checksum");
  EXPECT_FALSE(ModelInstalled());
}

TEST_F(ModelTest, DeletesADownloadWithTheWrongChecksum) {
  const LoopbackServer server(
      [](const Request&) { return HttpDocument(std::string(kModel.bytes, 'x')); });
  EXPECT_THAT([] { InstallModel({}); }, ThrowsMessage<Error>(HasSubstr("wrong checksum")));
  EXPECT_TRUE(fs::is_empty(ModelFile().parent_path()));
  EXPECT_EQ(server.Requests().at(0).path, "/facebook/dinov2-small/resolve/main/model.safetensors");
}

TEST_F(ModelTest, TurnsASecondInstallerAway) {
  const LoopbackServer server([](const Request&) {
    EXPECT_THAT(RemoveModel, ThrowsMessage<Error>(HasSubstr("Another program")));
    EXPECT_THAT([] { InstallModel({}); }, ThrowsMessage<Error>(HasSubstr("Another program")));
    return "HTTP/1.1 503 Busy\r\n\r\n";
  });
  EXPECT_THAT([] { InstallModel({}); }, ThrowsMessage<Error>(HasSubstr("503")));
}

TEST_F(ModelTest, RemovesAnUnfinishedDownload) {
  RemoveModel();
  WriteZeros(ModelFile() += ".part", 1000);
  EXPECT_FALSE(ModelInstalled());
  RemoveModel();
  EXPECT_TRUE(fs::is_empty(ModelFile().parent_path()));
}

TEST_F(ModelTest, ADownloadMendsDamagedWeightsAndIsNotRepeated) {
  AKIN_NEEDS_MODEL();
  WriteZeros(ModelFile(), kModel.bytes);
  EXPECT_THAT(CheckModel, ThrowsMessage<Error>(HasSubstr("Install the image model again")));
  const LoopbackServer server([](const Request&) {
    return HttpDocument(
        (std::ostringstream() << std::ifstream(test::TestModelFile()).rdbuf()).str());
  });
  InstallModel({});
  EXPECT_NO_THROW(CheckModel());
  InstallModel({});
  EXPECT_EQ(server.Requests().size(), 1U);
}

TEST_F(ModelTest, InstallsACopyFromAFolderAndRemovesOnlyThat) {
  AKIN_NEEDS_MODEL();
  InstallModelFrom(test::TestModelFile().parent_path());
  EXPECT_TRUE(ModelInstalled());
  ExpectRefusal("No such file");
  InstallModelFrom(ModelFile());
  EXPECT_NO_THROW(CheckModel());
  RemoveModel();
  EXPECT_FALSE(ModelInstalled());
  EXPECT_TRUE(fs::exists(test::TestModelFile()));
}

}  // namespace
}  // namespace akin
