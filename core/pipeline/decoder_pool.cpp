#include "core/pipeline/decoder_pool.h"

#include <algorithm>
#include <thread>

#include "core/store/paths.h"

namespace akin {

namespace fs = std::filesystem;

DecoderPool::DecoderPool(const IndexOptions& options, std::vector<fs::path> folders, const Job& job)
    : options_(options), folders_(std::move(folders)), job_(job) {}

Decoder DecoderPool::Borrow(const std::string& file, const fs::path& folder) {
  constexpr int kMostStalls = 3;
  const std::scoped_lock lock(mutex_);
  if (stalls_in_a_row_[folder] >= kMostStalls) {
    throw DecodeError(file, DecodeError::Kind::kReadError, "Its drive has stopped answering.");
  }
  if (idle_.empty()) return Decoder(options_.decoder);
  Decoder decoder = std::move(idle_.back());
  idle_.pop_back();
  return decoder;
}

void DecoderPool::Read(const std::string& file, const std::function<void(Decoder&)>& read) {
  WaitWhilePaused(options_, job_);
  fs::path folder;
  for (const fs::path& candidate : folders_) {
    if (IsWithin(file, candidate)) folder = candidate;
  }
  Decoder decoder = Borrow(file, folder);
  const auto give_back = [&](bool stalled) {
    const std::scoped_lock lock(mutex_);
    stalls_in_a_row_[folder] = stalled ? stalls_in_a_row_[folder] + 1 : 0;
    idle_.push_back(std::move(decoder));
  };
  const auto start = std::chrono::steady_clock::now();
  try {
    read(decoder);
  } catch (const DecodeError& error) {
    give_back(error.kind == DecodeError::Kind::kReadError &&
              std::chrono::steady_clock::now() - start >= options_.decoder.patience);
    throw;
  }
  give_back(false);
}

bool IsPaused(const IndexOptions& options) { return options.paused != nullptr && *options.paused; }

void WaitWhilePaused(const IndexOptions& options, const Job& job) {
  for (job.ThrowIfCancelled(); IsPaused(options); job.ThrowIfCancelled()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
}

}  // namespace akin
