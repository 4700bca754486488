#include "core/models/download.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>
#include <cstring>
#include <fstream>
#include <memory>

#include "core/base/types.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr long kPatienceSeconds = 60;  // To connect, and without a byte arriving.
constexpr long kPartialContent = 206;

class Transfer {
 public:
  Transfer(std::string url, fs::path file, std::uint64_t size, const Job& job)
      : url_(std::move(url)), file_(std::move(file)), size_(size), job_(job) {}

  void Run(std::uint64_t start) {
    done_ = start;
    CURL* curl = curl_.get();
    std::array<char, CURL_ERROR_SIZE> reason{};
    curl_easy_setopt(curl, CURLOPT_URL, url_.c_str());
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "akin");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kPatienceSeconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kPatienceSeconds);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, reason.data());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, OnData);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, this);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, OnProgress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, this);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    if (start > 0) curl_easy_setopt(curl, CURLOPT_RANGE, fmt::format("{}-", start).c_str());
    const CURLcode status = curl_easy_perform(curl);
    if (failure_) std::rethrow_exception(failure_);
    if (status != CURLE_OK) Fail(reason[0] != 0 ? reason.data() : curl_easy_strerror(status));
    if (done_ < size_) Fail("the answer ended early");
  }

 private:
  [[noreturn]] void Fail(std::string_view reason) const {
    throw Error(fmt::format("Cannot download {}: {}.", url_, reason));
  }

  // A server may ignore the range and send everything. One that announces another size, such as a
  // network's login page, is refused before the file is touched.
  void Open() {
    long code = 0;
    curl_off_t length = -1;
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &code);
    curl_easy_getinfo(curl_.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    if (code != kPartialContent) done_ = 0;
    if (length >= 0 && done_ + length != size_) {
      Fail(fmt::format("the server offers {} bytes, not {}", done_ + length, size_));
    }
    stream_.open(file_, std::ios::binary | (done_ > 0 ? std::ios::app : std::ios::trunc));
  }

  void Append(const char* data, std::size_t count) {
    if (!stream_.is_open()) Open();
    if (done_ + count > size_) Fail(fmt::format("the server sends more than {} bytes", size_));
    if (!stream_.write(data, static_cast<std::streamsize>(count)).flush()) {
      throw Error(fmt::format("Cannot write {}: {}.", file_.string(), std::strerror(errno)));
    }
    done_ += count;
    Report();
  }

  // Exceptions must not pass through libcurl.
  bool Attempt(const std::function<void()>& step) noexcept {
    try {
      step();
    } catch (...) {
      failure_ = std::current_exception();
    }
    return !failure_;
  }

  static std::size_t OnData(char* data, std::size_t /*one*/, std::size_t count, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    return transfer.Attempt([&] { transfer.Append(data, count); }) ? count : 0;
  }

  static int OnProgress(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    auto& transfer = *static_cast<Transfer*>(self);
    return transfer.Attempt([&] { transfer.Report(); }) ? 0 : 1;
  }

  void Report() const { job_.Report(Stage::kDownloading, done_, size_); }

  std::string url_;
  fs::path file_;
  std::uint64_t size_;
  const Job& job_;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_{curl_easy_init(), curl_easy_cleanup};
  std::ofstream stream_;
  std::uint64_t done_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void Download(const std::string& url, const fs::path& file, std::uint64_t size, const Job& job) {
  const std::uint64_t present = fs::exists(file) ? fs::file_size(file) : 0;
  if (present != size) Transfer(url, file, size, job).Run(present < size ? present : 0);
}

}  // namespace akin
