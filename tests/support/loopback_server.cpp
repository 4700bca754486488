#include "tests/support/loopback_server.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <system_error>

namespace akin::test {
namespace {

// Listens on a free port, and returns its URL.
std::string Listen(const Descriptor& listener) {
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener.Number(), general, size) != 0 || listen(listener.Number(), 4) != 0 ||
      getsockname(listener.Number(), general, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "listen");
  }
  return fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
}

}  // namespace

LoopbackServer::LoopbackServer(Handler handler)
    : handler_(std::move(handler)),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      url_(Listen(listener_)),
      thread_([this] {
        while (
            const Descriptor client{accept4(listener_.Number(), nullptr, nullptr, SOCK_CLOEXEC)}) {
          Answer(client);
        }
      }) {}

LoopbackServer::~LoopbackServer() { shutdown(listener_.Number(), SHUT_RDWR); }

std::vector<LoopbackServer::Request> LoopbackServer::Requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void LoopbackServer::Answer(const Descriptor& connection) {
  std::string head;
  for (char next = 0; !head.ends_with("\r\n\r\n"); head += next) {
    if (read(connection.Number(), &next, 1) != 1) return;
  }
  const std::size_t path = head.find('/');
  Request request{.path = head.substr(path, head.find(' ', path) - path)};
  const std::string range = "Range: bytes=";
  if (const std::size_t at = head.find(range); at != std::string::npos) {
    request.start = std::stoul(head.substr(at + range.size()));
  }
  {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
  }
  const std::string response = handler_(request);
  send(connection.Number(), response.data(), response.size(), MSG_NOSIGNAL);
}

std::string HttpDocument(const std::string& document, std::size_t start) {
  const std::string status =
      start == 0 ? "200 OK"
                 : fmt::format("206 Partial Content\r\nContent-Range: bytes {}-{}/{}", start,
                               document.size() - 1, document.size());
  return fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", status,
                     document.size() - start)
      .append(document, start);
}

}  // namespace akin::test
