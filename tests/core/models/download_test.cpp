#include "core/models/download.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "core/base/types.h"
#include "tests/support/locations.h"
#include "tests/support/loopback_server.h"

namespace akin {
namespace {

using test::HttpDocument;
using test::LoopbackServer;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Request = LoopbackServer::Request;

class DownloadTest : public testing::Test {
 protected:
  DownloadTest() {
    for (int i = 0; i < 100'000; ++i) document_ += std::to_string(i);
  }

  void Fetch(const LoopbackServer& server, const Job& job = {}) const {
    Download(server.Url() + "/file", file_, document_.size(), job, retry_);
  }

  void ExpectFailure(const LoopbackServer& server, const std::string& cause) const {
    EXPECT_THAT([&] { Fetch(server); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }

  LoopbackServer::Handler Honest() const {
    return [this](const Request& request) { return HttpDocument(document_, request.start); };
  }

  void Hold(const std::string& content) const { std::ofstream(file_) << content; }
  std::string Held() const { return (std::ostringstream() << std::ifstream(file_).rdbuf()).str(); }

  RetryOptions retry_{.attempts = 1, .first_wait = std::chrono::milliseconds(1)};
  std::string document_;
  test::ScratchFolder folder_;
  std::filesystem::path file_ = folder_ / "file.part";
};

TEST_F(DownloadTest, FetchesTheDocumentAndReportsProgress) {
  const LoopbackServer server(Honest());
  Progress last;
  Fetch(server, {.on_progress = [&](const Progress& progress) { last = progress; }});
  EXPECT_EQ(Held(), document_);
  EXPECT_EQ(last.stage, Stage::kDownloading);
  EXPECT_EQ(last.done, document_.size());
  EXPECT_EQ(last.total, document_.size());
}

TEST_F(DownloadTest, ResumesAfterABrokenConnectionAndThroughARedirect) {
  const LoopbackServer breaking([&](const Request&) {
    std::string response = HttpDocument(document_);
    return response.erase(response.size() - 1000);
  });
  ExpectFailure(breaking, "Cannot download " + breaking.Url());

  const LoopbackServer server([&](const Request& request) -> std::string {
    if (request.path == "/moved") return HttpDocument(document_, request.start);
    return "HTTP/1.1 302 Found\r\nLocation: /moved\r\nConnection: close\r\n"
           "Content-Length: 5\r\n\r\nmoved";
  });
  Fetch(server);
  EXPECT_EQ(Held(), document_);
  EXPECT_EQ(server.Requests().back().start, document_.size() - 1000);
}

TEST_F(DownloadTest, WaitsOutABusyServerAndDroppedConnections) {
  retry_.attempts = 3;
  int count = 0;
  const LoopbackServer server([&](const Request& request) -> std::string {
    if (++count == 1) return "HTTP/1.1 429 Too Many Requests\r\nRetry-After: 1\r\n\r\n";
    if (count == 2) return "";
    return HttpDocument(document_, request.start).substr(0, 100'000);
  });
  const auto start = std::chrono::steady_clock::now();
  Fetch(server);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds(1));
  EXPECT_EQ(Held(), document_);
}

TEST_F(DownloadTest, GivesUpOnAServerThatStaysBusyAndCanBeCancelledMeanwhile) {
  retry_.attempts = 3;
  const LoopbackServer busy([](const Request&) { return "HTTP/1.1 503 Busy\r\n\r\n"; });
  ExpectFailure(busy, "503");
  EXPECT_EQ(busy.Requests().size(), 3);

  std::stop_source stop;
  const LoopbackServer slow([&](const Request&) {
    stop.request_stop();
    return "HTTP/1.1 429 Too Many Requests\r\nRetry-After: 3000\r\n\r\n";
  });
  EXPECT_THROW(Fetch(slow, {stop.get_token()}), Cancelled);
}

TEST_F(DownloadTest, ResumesAfterCancelling) {
  const LoopbackServer server(Honest());
  std::stop_source stop;
  const auto stop_once_begun = [&](const Progress& progress) {
    if (progress.done > 0) stop.request_stop();
  };
  EXPECT_THROW(Fetch(server, {stop.get_token(), stop_once_begun}), Cancelled);
  const std::size_t kept = Held().size();
  ASSERT_GT(kept, 0U);
  ASSERT_LT(kept, document_.size());
  Fetch(server);
  EXPECT_EQ(Held(), document_);
  EXPECT_EQ(server.Requests().back().start, kept);
}

TEST_F(DownloadTest, StartsAgainWhenTheServerIgnoresTheRange) {
  Hold(document_.substr(0, 500));
  Fetch(LoopbackServer([&](const Request&) { return HttpDocument(document_); }));
  EXPECT_EQ(Held(), document_);
}

TEST_F(DownloadTest, StartsAgainWhenTheFileIsTooLong) {
  Hold(document_ + "more");
  Fetch(LoopbackServer(Honest()));
  EXPECT_EQ(Held(), document_);
}

TEST_F(DownloadTest, AsksForNothingWhenTheFileIsWhole) {
  Hold(document_);
  const LoopbackServer server(Honest());
  Fetch(server);
  EXPECT_TRUE(server.Requests().empty());
}

TEST_F(DownloadTest, KeepsWhatItHasWhenTheAnswerIsNotTheDocument) {
  Hold("01234");
  ExpectFailure(LoopbackServer([](const Request&) { return HttpDocument("Please log in"); }),
                "offers 13 bytes");
  ExpectFailure(LoopbackServer([](const Request&) { return "HTTP/1.1 404 Not Found\r\n\r\nno"; }),
                "404");
  EXPECT_EQ(Held(), "01234");
}

TEST_F(DownloadTest, ChecksTheSizeWhereNoneIsAnnounced) {
  const std::string head = "HTTP/1.1 200 OK\r\n\r\n";
  ExpectFailure(LoopbackServer([&](const Request&) { return head + "short"; }), "ended early");
  ExpectFailure(LoopbackServer([&](const Request&) { return head + document_ + document_; }),
                "sends more than");
  EXPECT_LE(Held().size(), document_.size());
}

TEST_F(DownloadTest, NamesAFileThatCannotBeWritten) {
  file_ = folder_ / "missing/file.part";
  ExpectFailure(LoopbackServer(Honest()), "Cannot write " + file_.string());
}

}  // namespace
}  // namespace akin
