#pragma once

#include <atomic>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "core/features/description.h"

namespace akin::test {

// An extractor that exists only in tests, and only while this object lives. It gives the colours of
// a 4x4 grid: all together as the global vector, and each cell as a place.
class ProbeExtractor {
 public:
  explicit ProbeExtractor(std::string_view key, Schedule schedule = Schedule::kAtImport) {
    extractor = {
        .key = key,
        .label = key,
        .schedule = schedule,
        .signature = {.size = 16, .local = LocalEncoding::kProjection, .local_size = 3},
        .extract = [state = state_](ExtractorInput& input) { return Extract(*state, input); },
        .is_available = [state = state_] { return state->available.load(); }};
    Register();
  }
  ProbeExtractor(const ProbeExtractor&) = delete;
  ProbeExtractor& operator=(const ProbeExtractor&) = delete;
  ~ProbeExtractor() { SetAvailable(false); }

  void Register() const { RegisterExtractor(extractor); }  // Again, after a change to it.
  FamilyIndex Family() const { return FindFamily(extractor.key).value(); }
  void SetAvailable(bool available) const { state_->available = available; }
  // How often it has run since the last call.
  int TakeRuns() const { return state_->runs.exchange(0); }
  int LastSide() const { return state_->side; }

  Extractor extractor;

 private:
  struct State {
    std::atomic<bool> available = true;
    std::atomic<int> runs = 0;
    std::atomic<int> side = 0;
  };

  static FeatureSet Extract(State& state, ExtractorInput& input) {
    ++state.runs;
    state.side = input.Pixels().cols;
    cv::Mat3b cells;
    cv::resize(input.Pixels(), cells, {4, 4}, 0, 0, cv::INTER_AREA);
    FeatureSet features{.local = Matrix(16, 3)};
    for (int i = 0; i < 16; ++i) {
      const cv::Point cell(i % 4, i / 4);
      for (int c = 0; c < 3; ++c) features.local(i, c) = cells(cell)[c] / 255.0F;
      features.places.push_back({{cell.x / 4.0F, cell.y / 4.0F, 0.25F, 0.25F}});
    }
    features.global = AsRow(Values(features.local));
    return features;
  }

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace akin::test
