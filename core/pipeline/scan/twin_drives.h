#pragma once

#include <vector>

#include "core/base/timeout_executor.h"
#include "core/pipeline/decoder_pool.h"
#include "core/pipeline/scan/changes.h"
#include "core/platform/mounts.h"

// Twins are drives with one serial number, as clones and cheap cards have. Only their pictures tell
// them apart. The second is known as "SERIAL#2", which these functions put into Mount::volume.
namespace akin {

// Before the scan: each drive gets the identity of the twin whose pictures it holds.
void TellTwinsApart(const Collection& collection, TimeoutExecutor& executor,
                    std::vector<Mount>& mounts);

// After the scan: a drive gets a new identity if it has other pictures, and none of its own, not
// even moved or edited. Returns whether any did, so that the scan must be repeated.
bool NameNewTwins(const Collection& collection, const Changes& changes, DecoderPool& decoders,
                  TimeoutExecutor& executor, const Job& job, std::vector<Mount>& mounts);

}  // namespace akin
