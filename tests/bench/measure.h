#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace akin::bench {

struct Usage {
  double seconds = 0;
  double cpu_seconds = 0;     // With its child processes.
  double peak_megabytes = 0;  // Resident, mapped files included.
};

// Runs a program, with its output dropped. Throws unless it succeeds.
Usage Run(std::vector<std::string> command);

// The run with the median time, of five.
Usage RunTypical(const std::vector<std::string>& command);

// The median time of work(0) to work(count - 1).
double MedianMilliseconds(std::size_t count, const std::function<void(std::size_t)>& work);

// Prints one row of a Markdown table.
void Report(std::string_view work, std::string_view measured, std::string_view baseline = "");

}  // namespace akin::bench
