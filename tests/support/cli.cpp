#include "tests/support/cli.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <utility>

#include "tests/support/pictures.h"

namespace akin::test {

CliProcess::CliProcess(std::vector<std::string> arguments, const std::string& input,
                       const std::function<void()>& prepare) {
  WriteFile(streams_ / "in", input);
  const std::array<std::string, 3> files = {streams_ / "in", streams_ / "out", streams_ / "err"};
  std::string program = Program("akin-cli");
  std::vector<char*> words = {program.data()};
  words.reserve(arguments.size() + 2);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  process_ = fork();
  if (process_ < 0) throw std::runtime_error("Cannot start " + program);
  if (process_ > 0) return;
  for (int stream = 0; stream < 3; ++stream) {
    dup2(open(files[stream].c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), stream);
  }
  if (prepare) prepare();
  execv(words[0], words.data());
  _exit(127);
}

CliProcess::~CliProcess() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

void CliProcess::Signal(int signal) const {
  if (process_ != 0) kill(process_, signal);
}

CliResult CliProcess::Wait() {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), ReadFile(streams_ / "out"),
          ReadFile(streams_ / "err")};
}

CliResult RunCli(std::vector<std::string> arguments, const std::string& input) {
  return CliProcess(std::move(arguments), input).Wait();
}

nlohmann::json CliJson(const std::filesystem::path& collection,
                       std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"--json", "--collection", collection});
  const CliResult result = RunCli(std::move(arguments));
  if (result.status != 0) throw std::runtime_error("akin-cli failed: " + result.err);
  return result.Json();
}

}  // namespace akin::test
