#pragma once

#include <cstddef>
#include <functional>

namespace akin {

// How many threads Akin works on: every core, unless set otherwise. 0 restores that.
int ThreadCount();
void SetThreadCount(int count);

// Calls body(i) for each i below count, in any order, on up to ThreadCount() threads. A call from
// inside a body runs on that thread alone. The first exception stops the rest and is rethrown.
void ParallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

// Calls body(begin, size) for consecutive blocks. Their bounds do not depend on the number of
// threads, so sums kept per block give the same result on any number.
void ParallelBlocks(std::size_t count, std::size_t block_size,
                    const std::function<void(std::size_t, std::size_t)>& body);

}  // namespace akin
