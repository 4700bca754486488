#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>

#include "core/image/decoder.h"
#include "core/image/protocol.h"
#include "core/platform/child_process.h"

namespace akin {

// A decoder process. When it dies, hangs or is cancelled, the call throws and the next starts anew.
class Worker {
 public:
  explicit Worker(DecoderOptions options);

  struct Answer {
    protocol::Reply reply;  // kDone or kNeedsMemory; failures are thrown as DecodeError.
    std::string text;
    cv::Mat3b pixels;
  };

  Answer Ask(const std::filesystem::path& file, protocol::Request request,
             const std::stop_token& stop, const std::string& tag_request = {});

 private:
  enum class Outcome { kReceived, kClosed, kTimedOut };
  using Deadline = std::chrono::steady_clock::time_point;

  void Start(const std::stop_token& stop);
  Outcome Receive(void* data, std::size_t size, Deadline deadline, const std::stop_token& stop);

  DecoderOptions options_;
  std::optional<ChildProcess> process_;
};

}  // namespace akin
