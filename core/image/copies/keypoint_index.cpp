#include "core/image/copies/keypoint_index.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/vectorise.h"

namespace akin {
namespace {

constexpr int kLeastKeyBits = 16;
constexpr int kMostKeyBits = 24;
constexpr std::uint32_t kLayout = 2 << 8;  // In the first word, above the number of key bits.
constexpr int kMostCheckErrors = 6;
// A fuller bucket holds a pattern that many pictures share, and tells none of them apart.
constexpr std::uint32_t kFullestBucket = 512;
constexpr int kProbesAhead = 24;
constexpr float kWholeFrameWeight = 3;
constexpr float kLeastVotes = 1.1F;  // More than one keypoint can give.

struct Vote {
  std::uint32_t picture;
  float weight;
  float own_weight = 0;  // The weight, divided among all pictures that the keypoint matches.
};

struct Probe {
  const Keypoint* keypoint;
  std::uint32_t bucket;
  std::span<const std::uint32_t> checks;
};

struct KeypointHit {
  const Keypoint* keypoint;
  const std::uint32_t* picture;
  int errors;
};

[[gnu::always_inline]] inline void Prefetch(std::span<const std::uint32_t> words) {
  constexpr std::size_t kWordsOfLine = 16;
  if (words.empty()) return;
  for (std::size_t i = 0; i < words.size(); i += kWordsOfLine) __builtin_prefetch(&words[i]);
  __builtin_prefetch(&words.back());
}

std::uint32_t LowBits(std::uint64_t bits, int count) { return bits & ((1U << count) - 1); }

// A check's picture lies `distance` words after it.
AKIN_VECTORISED void FindHits(const std::vector<Probe>& probes, int key_bits, std::size_t distance,
                              std::vector<KeypointHit>& hits) {
  for (std::size_t i = 0; i < probes.size(); ++i) {
    if (i + kProbesAhead < probes.size()) Prefetch(probes[i + kProbesAhead].checks);
    const Keypoint* keypoint = probes[i].keypoint;
    const auto own = static_cast<std::uint32_t>(keypoint->descriptor >> key_bits);
    for (const std::uint32_t& check : probes[i].checks) {
      const int errors = std::popcount(check ^ own);
      if (errors > kMostCheckErrors) [[likely]]
        continue;
      __builtin_prefetch(&check + distance);
      hits.push_back({keypoint, &check + distance, errors});
    }
  }
}

// Leaves one vote a picture, with the weights combined.
void MergeVotes(std::vector<Vote>& votes, auto combine) {
  std::ranges::sort(votes, {}, &Vote::picture);
  std::size_t kept = 0;
  for (const Vote& vote : votes) {
    if (kept > 0 && votes[kept - 1].picture == vote.picture) {
      votes[kept - 1].weight = combine(votes[kept - 1].weight, vote.weight);
      votes[kept - 1].own_weight += vote.own_weight;
    } else {
      votes[kept++] = vote;
    }
  }
  votes.resize(kept);
}

}  // namespace

std::vector<std::uint32_t> KeypointIndex::Build(
    std::size_t pictures, const std::function<void(const Visitor&)>& for_each) {
  const int key_bits = std::clamp<int>(std::bit_width(pictures) + 5, kLeastKeyBits, kMostKeyBits);
  const std::size_t buckets = std::size_t{1} << key_bits;
  // The words: a header, buckets + 1 starts, all checks, and all pictures. A counting sort fills
  // them. Each picture's places are fetched together, since they lie far apart.
  std::vector<std::uint32_t> words(buckets + 2);
  const auto start_of = [&](const Keypoint& keypoint) -> std::uint32_t& {
    return words[1 + LowBits(keypoint.descriptor, key_bits)];
  };
  const auto for_each_keypoint = [&](auto visit) {
    for_each([&](PictureId picture, const CopySignature& signature) {
      for (const Keypoint& keypoint : signature.keypoints) __builtin_prefetch(&start_of(keypoint));
      visit(picture, signature.whole);
      for (const Keypoint& keypoint : signature.keypoints) visit(picture, keypoint);
    });
  };
  for_each_keypoint([&](PictureId, const Keypoint& keypoint) { ++start_of(keypoint); });
  std::partial_sum(words.begin(), words.end(), words.begin());
  const std::size_t entries = words.back();
  words.resize(words.size() + 2 * entries);
  words[0] = kLayout + key_bits;
  for_each_keypoint([&](PictureId picture, const Keypoint& keypoint) {
    const std::size_t at = buckets + 2 + --start_of(keypoint);
    words.at(at) = static_cast<std::uint32_t>(keypoint.descriptor >> key_bits);
    words.at(at + entries) = static_cast<std::uint32_t>(picture);
  });
  return words;
}

KeypointIndex::KeypointIndex(std::span<const std::uint32_t> words) {
  const bool has_bits = !words.empty() && words[0] - kLayout <= kMostKeyBits;
  const std::size_t header = has_bits ? (std::size_t{1} << (words[0] - kLayout)) + 2 : 1;
  if (!has_bits || words.size() < header ||
      words.size() != header + std::size_t{2} * words[header - 1]) {
    throw Error("The index of keypoints is damaged.");
  }
  key_bits_ = static_cast<int>(words[0] - kLayout);
  starts_ = words.subspan(1, header - 1);
  checks_ = words.subspan(header, words[header - 1]);
}

std::vector<PictureId> KeypointIndex::Candidates(const CopySignature& signature,
                                                 std::size_t count) const {
  // Each keypoint looks in the buckets that its unsure bits could lead to. Most of the time would
  // go to waiting for memory, so the four passes fetch many buckets at once.
  std::vector<Probe> probes;
  probes.reserve(16 * (signature.keypoints.size() + 1));
  const auto add_probes = [&](const Keypoint& keypoint) {
    const std::uint32_t unsure = LowBits(keypoint.unsure, key_bits_);
    for (std::uint32_t flips = unsure;; flips = (flips - 1) & unsure) {
      probes.push_back({&keypoint, LowBits(keypoint.descriptor, key_bits_) ^ flips});
      __builtin_prefetch(&starts_[probes.back().bucket]);
      if (flips == 0) break;
    }
  };
  add_probes(signature.whole);
  std::ranges::for_each(signature.keypoints, add_probes);
  for (Probe& probe : probes) {
    const std::uint32_t begin = starts_[probe.bucket];
    const std::uint32_t end = starts_[probe.bucket + 1];
    if (end < begin || end - begin > kFullestBucket || end > checks_.size()) continue;
    probe.checks = checks_.subspan(begin, end - begin);
  }
  std::vector<KeypointHit> hits;
  FindHits(probes, key_bits_, checks_.size(), hits);

  std::vector<Vote> votes;
  std::vector<Vote> of_keypoint;
  for (auto hit = hits.begin(); hit != hits.end();) {
    const Keypoint* keypoint = hit->keypoint;
    of_keypoint.clear();
    for (; hit != hits.end() && hit->keypoint == keypoint; ++hit) {
      of_keypoint.push_back({*hit->picture, 1 - 0.07F * hit->errors});
    }
    MergeVotes(of_keypoint, [](float a, float b) { return std::max(a, b); });
    // A keypoint that matches many pictures says less about each.
    const auto matched = static_cast<float>(of_keypoint.size());
    for (auto [picture, weight, unused] : of_keypoint) {
      if (keypoint == &signature.whole) weight *= kWholeFrameWeight;
      votes.push_back(
          {picture, weight * std::min(1.0F, 3 / std::sqrt(matched + 1)), weight / matched});
    }
  }
  MergeVotes(votes, std::plus());
  std::erase_if(votes, [](const Vote& vote) { return vote.weight < kLeastVotes; });
  // So a hundred screenshots of one program do not crowd out the photo that one of them shows.
  std::ranges::stable_sort(votes, std::greater(), &Vote::own_weight);

  std::vector<PictureId> candidates(std::min(count, votes.size()));
  for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i] = votes[i].picture;
  return candidates;
}

}  // namespace akin
