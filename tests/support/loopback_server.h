#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "core/platform/descriptor.h"
#include "tests/support/scoped_variable.h"

namespace akin::test {

// An HTTP server on 127.0.0.1 that answers one request a connection. While it lives, it is the
// mirror that Akin downloads its model from.
class LoopbackServer {
 public:
  struct Request {
    std::string path;
    std::size_t start = 0;  // Of the range asked for.
  };
  using Handler = std::function<std::string(const Request&)>;  // Gives the whole response.

  explicit LoopbackServer(Handler handler);
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;
  ~LoopbackServer();

  const std::string& Url() const { return url_; }
  std::vector<Request> Requests() const;

 private:
  void Answer(const Descriptor& connection);

  Handler handler_;
  Descriptor listener_;
  std::string url_;
  ScopedVariable mirror_{"HF_ENDPOINT", url_};
  ScopedVariable no_proxy_{"no_proxy", "127.0.0.1"};
  mutable std::mutex mutex_;
  std::vector<Request> requests_;
  std::jthread thread_;
};

// A response with the document from `start` on.
std::string HttpDocument(const std::string& document, std::size_t start = 0);

}  // namespace akin::test
