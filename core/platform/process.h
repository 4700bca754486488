#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <stop_token>

namespace akin {

// The running program and its threads.

std::filesystem::path ProgramFolder();

// Stopped by the first Ctrl+C or request to terminate; a second ends the program.
std::stop_token StopOnInterrupt();

bool ErrorOutputIsTerminal();

// For this thread and for those that it starts.
void LowerThreadPriority();

// Unlike the clock on the wall, it does not count other threads' work.
std::chrono::nanoseconds ThreadCpuTime();

// The computer's, in bytes.
std::uint64_t MemorySize();

// From seconds since 1970 in UTC to the same in the user's time zone.
std::int64_t ToLocalSeconds(std::int64_t seconds);

}  // namespace akin
