#pragma once

#include <cstdint>
#include <stop_token>

namespace akin {

// A share of the memory that all of this process's decoders may use together. Shares are given out
// in the order they were asked for, so that small pictures do not starve a large one.
class MemoryPermit {
 public:
  MemoryPermit(std::int64_t bytes, const std::stop_token& stop);  // Waits; throws Cancelled.
  MemoryPermit(const MemoryPermit&) = delete;
  MemoryPermit& operator=(const MemoryPermit&) = delete;
  ~MemoryPermit();

 private:
  std::int64_t bytes_;
};

}  // namespace akin
