#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "core/base/job.h"
#include "core/image/decoder.h"
#include "core/pipeline/update.h"

namespace akin {

// The decoders of one update, for any number of threads.
class DecoderPool {
 public:
  DecoderPool(const IndexOptions& options, std::vector<std::filesystem::path> folders,
              const Job& job);

  // Lends a decoder to read(), after any pause. Passes a DecodeError on, and throws one at once in
  // a folder whose drive has stopped answering.
  void Read(const std::string& file, const std::function<void(Decoder&)>& read);

 private:
  Decoder Borrow(const std::string& file, const std::filesystem::path& folder);

  const IndexOptions& options_;
  std::vector<std::filesystem::path> folders_;
  const Job& job_;
  std::mutex mutex_;
  std::vector<Decoder> idle_;
  std::map<std::filesystem::path, int> stalls_in_a_row_;
};

bool IsPaused(const IndexOptions& options);
void WaitWhilePaused(const IndexOptions& options, const Job& job);  // Throws Cancelled.

}  // namespace akin
