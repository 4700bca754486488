#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <stop_token>
#include <string>

namespace akin {

enum class Stage {
  kListing,       // Walking folders.
  kReading,       // Decoding and describing files.
  kTraining,      // Fitting the codebook and the other models.
  kEncoding,      // Turning descriptions into signatures.
  kEmbedding,     // Running the pretrained models.
  kRecommending,  // Voting on feature families.
  kComparing,     // Looking for duplicates.
  kDownloading,   // Fetching a pretrained model; counts bytes.
  kExporting,
  kEvaluating,
};

struct Progress {
  Stage stage = Stage::kListing;
  std::size_t done = 0;
  std::size_t total = 0;  // 0 while unknown.
  std::string models;     // While embedding: the titles of those at work.
};

class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "Cancelled."; }
};

// The caller's hold on long work.
struct Job {
  std::stop_token stop;
  std::function<void(const Progress&)> on_progress;  // Called from any thread, maybe at once.

  void ThrowIfCancelled() const {
    if (stop.stop_requested()) throw Cancelled();
  }

  // Every report is also a point where the work can be cancelled.
  void Report(Stage stage, std::size_t done, std::size_t total) const {
    Report({stage, done, total});
  }
  void Report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
    ThrowIfCancelled();
  }
};

}  // namespace akin
