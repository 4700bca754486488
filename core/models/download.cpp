#include "core/models/download.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>
#include <condition_variable>
#include <cstring>
#include <fstream>
#include <memory>
#include <mutex>

#include "core/base/types.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr long kPatienceSeconds = 60;  // To connect, and without a byte arriving.
constexpr long kPartialContent = 206;

// A failure that may pass.
struct Interruption : Error {
  Interruption(const std::string& message, std::chrono::seconds wait)
      : Error(message), retry_after(wait) {}

  std::chrono::seconds retry_after;  // What the server asks for, or 0.
};

class Transfer {
 public:
  Transfer(std::string url, fs::path file, std::uint64_t size, const Job& job)
      : url_(std::move(url)), file_(std::move(file)), size_(size), job_(job) {}

  // `reached` says that the server has answered before, so that its absence is no lack of a
  // network.
  void Run(std::uint64_t start, bool reached) {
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
    if (status == CURLE_OK && done_ == size_) return;
    const char* cause = reason[0] != 0 ? reason.data() : curl_easy_strerror(status);
    if (status == CURLE_OK) cause = "the answer ended early";
    if (!MayPass(status, reached)) Fail(cause);
    curl_off_t wait = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &wait);
    throw Interruption(Message(cause),
                       std::chrono::seconds(std::clamp<curl_off_t>(wait, 0, INT_MAX)));
  }

 private:
  std::string Message(std::string_view reason) const {
    return fmt::format("Cannot download {}: {}.", url_, reason);
  }

  [[noreturn]] void Fail(std::string_view reason) const { throw Error(Message(reason)); }

  bool MayPass(CURLcode status, bool reached) const {
    long code = 0;
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &code);
    switch (status) {
      case CURLE_HTTP_RETURNED_ERROR:
        return code == 408 || code == 429 || code == 500 || (code >= 502 && code <= 504);
      case CURLE_PARTIAL_FILE:
      case CURLE_GOT_NOTHING:
      case CURLE_RECV_ERROR:
      case CURLE_SEND_ERROR:
      case CURLE_HTTP2:
      case CURLE_HTTP2_STREAM:
        return true;
      case CURLE_OK:
        return done_ > 0;
      case CURLE_OPERATION_TIMEDOUT:
      case CURLE_COULDNT_CONNECT:
      case CURLE_COULDNT_RESOLVE_HOST:
      case CURLE_SSL_CONNECT_ERROR:
        return reached || code != 0;
      default:
        return false;
    }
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

void WaitUnlessCancelled(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace

void Download(const std::string& url, const fs::path& file, std::uint64_t size, const Job& job,
              const RetryOptions& retry) {
  const auto present = [&] { return fs::exists(file) ? fs::file_size(file) : 0; };
  std::uint64_t furthest = present();
  int failures = 0;
  while (present() != size) {
    try {
      Transfer(url, file, size, job).Run(present() < size ? present() : 0, failures > 0);
    } catch (const Interruption& interruption) {
      failures = present() > furthest ? 1 : failures + 1;
      furthest = std::max(furthest, present());
      if (failures >= retry.attempts) throw;
      const std::chrono::milliseconds wait = interruption.retry_after.count() > 0
                                                 ? interruption.retry_after
                                                 : retry.first_wait * (1 << (failures - 1));
      WaitUnlessCancelled(std::min(wait, retry.longest_wait), job.stop);
    }
  }
}

}  // namespace akin
