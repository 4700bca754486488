#pragma once

#include "core/base/timeout_executor.h"
#include "core/pipeline/decoder_pool.h"
#include "core/pipeline/scan/changes.h"
#include "core/pipeline/update.h"

namespace akin {

// Recognises changed files that are known pictures, from a small part of each file, and gives those
// pictures their new paths. Takes them out of `changes`, and counts them in `summary`.
void ApplyMoves(Collection& collection, Changes& changes, DecoderPool& decoders,
                TimeoutExecutor& executor, const Job& job, IndexSummary& summary);

}  // namespace akin
