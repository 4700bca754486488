#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/locations.h"

namespace akin::test {

struct CliResult {
  int status = 0;  // The exit status, or minus the signal that ended it.
  std::string out;
  std::string err;

  nlohmann::json Json() const { return nlohmann::json::parse(out); }
};

// A running akin-cli. It is killed if it outlives this object.
class CliProcess {
 public:
  // `prepare` runs in the new process before the program starts, to set limits, say.
  explicit CliProcess(std::vector<std::string> arguments, const std::string& input = {},
                      const std::function<void()>& prepare = {});
  CliProcess(const CliProcess&) = delete;
  CliProcess& operator=(const CliProcess&) = delete;
  ~CliProcess();

  void Signal(int signal) const;
  CliResult Wait();

 private:
  ScratchFolder streams_;
  pid_t process_ = 0;
};

// Runs akin-cli with this text as its standard input.
CliResult RunCli(std::vector<std::string> arguments, const std::string& input = {});

// Runs it with --json on this collection, and throws unless it succeeds.
nlohmann::json CliJson(const std::filesystem::path& collection, std::vector<std::string> arguments);

}  // namespace akin::test
