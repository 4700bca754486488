#include "core/image/copies/alignment.h"

#include <algorithm>
#include <bit>
#include <complex>
#include <numbers>

#include "core/base/vectorise.h"

namespace akin {
namespace {

constexpr int kMostMatchErrors = 15;
constexpr int kMostWholeErrors = 8;
constexpr int kLeastInliers = 4;
constexpr std::size_t kMostHypotheses = 24;
constexpr float kInlierDistance = 2.5F;  // Pixels, in the thumbnail that shows the scene larger.

using Complex = std::complex<float>;

// Points are complex numbers: to = factor * from + shift, with `from` conjugated if mirrored.
struct Similarity {
  Complex factor;
  Complex shift;
};

struct KeypointMatch {
  int errors;
  bool mirrored;
  Complex from;
  Complex to;
  Complex factor;  // As the two keypoints' own scales and angles suggest.
};

KeypointMatch MatchOf(const Keypoint& a, const Keypoint& b, int errors) {
  const bool mirrored = a.mirrored != b.mirrored;
  const int turn = mirrored ? b.angle + a.angle : b.angle - a.angle;
  return {
      errors, mirrored, Complex(a.x, mirrored ? -a.y : a.y), Complex(b.x, b.y),
      std::polar(std::exp2((b.scale - a.scale) / 32.0F), turn * std::numbers::pi_v<float> / 128)};
}

// Each keypoint's nearest in the second picture, which is taken at most once. The best come first.
AKIN_VECTORISED std::vector<KeypointMatch> MatchKeypoints(const std::vector<Keypoint>& first,
                                                          const std::vector<Keypoint>& second) {
  constexpr unsigned kNone = (kMostMatchErrors + 1) << 16;
  std::vector<unsigned> taken_by(second.size(), kNone);  // errors << 16 | position.
  for (unsigned i = 0; i < first.size(); ++i) {
    unsigned nearest = kNone;
    for (unsigned j = 0; j < second.size(); ++j) {
      const unsigned errors = std::popcount(first[i].descriptor ^ second[j].descriptor);
      nearest = std::min(nearest, errors << 16 | j);
    }
    if (nearest == kNone) continue;
    unsigned& taker = taken_by[nearest & 0xFFFF];
    taker = std::min(taker, (nearest & ~0xFFFFU) | i);
  }
  std::vector<KeypointMatch> matches;
  for (std::size_t j = 0; j < second.size(); ++j) {
    if (taken_by[j] == kNone) continue;
    matches.push_back(MatchOf(first[taken_by[j] & 0xFFFF], second[j], taken_by[j] >> 16));
  }
  std::ranges::stable_sort(matches, {}, &KeypointMatch::errors);
  return matches;
}

using Inliers = std::vector<const KeypointMatch*>;

Similarity FitSimilarity(const Inliers& inliers) {
  Complex from;
  Complex to;
  for (const KeypointMatch* match : inliers) {
    from += match->from / static_cast<float>(inliers.size());
    to += match->to / static_cast<float>(inliers.size());
  }
  Complex product;
  float spread = 1e-6F;
  for (const KeypointMatch* match : inliers) {
    product += (match->to - to) * std::conj(match->from - from);
    spread += std::norm(match->from - from);
  }
  return {product / spread, to - product / spread * from};
}

// One match fixes a rough similarity. Those that agree with it are fitted, ever more tightly.
Inliers GrowInliers(const KeypointMatch& seed, const std::vector<KeypointMatch>& matches) {
  Similarity fit{seed.factor, seed.to - seed.factor * seed.from};
  Inliers inliers;
  for (const float slack : {0.2F, 0.05F, 0.015F, 0.0F}) {
    inliers.clear();
    const float least = kInlierDistance * std::max(1.0F, std::abs(fit.factor));
    for (const KeypointMatch& match : matches) {
      if (match.mirrored != seed.mirrored ||
          std::norm(match.factor - fit.factor) > 0.16F * std::norm(fit.factor)) {
        continue;
      }
      const float allowed = least + slack * std::sqrt(std::norm(match.to - seed.to));
      if (std::norm(fit.factor * match.from + fit.shift - match.to) <= allowed * allowed) {
        inliers.push_back(&match);
      }
    }
    if (inliers.size() < kLeastInliers) return {};
    fit = FitSimilarity(inliers);
  }
  return inliers;
}

}  // namespace

PixelMap Resizing(cv::Size from, cv::Size to) {
  const double x = static_cast<double>(to.width) / from.width;
  const double y = static_cast<double>(to.height) / from.height;
  return {x, 0, (x - 1) / 2, 0, y, (y - 1) / 2, 0, 0, 1};
}

std::optional<Alignment> Align(const CopySignature& first, const CopySignature& second) {
  const std::vector<KeypointMatch> matches = MatchKeypoints(first.keypoints, second.keypoints);
  // A symmetric picture also fits its mirror image, so the plain reading is given a lead.
  const auto support = [](const Inliers& inliers) {
    const bool upright =
        !inliers.empty() && !inliers[0]->mirrored && std::abs(std::arg(inliers[0]->factor)) < 0.5F;
    return inliers.size() * (upright ? 3 : 2);
  };
  Inliers best;
  for (std::size_t i = 0; i < std::min(matches.size(), kMostHypotheses); ++i) {
    if (std::ranges::count(best, &matches[i]) > 0) continue;
    Inliers inliers = GrowInliers(matches[i], matches);
    if (support(inliers) > support(best)) best = std::move(inliers);
  }
  Alignment alignment{.inliers = static_cast<int>(best.size())};
  for (const KeypointMatch* match : best)
    alignment.agreement += kMostMatchErrors + 1 - match->errors;

  // Where keypoints are few, or the picture was stretched, the frames are the better guide.
  const int whole_errors = std::popcount(first.whole.descriptor ^ second.whole.descriptor);
  if (whole_errors <= kMostWholeErrors && 2 * best.size() <= matches.size() + kLeastInliers) {
    alignment.map = Resizing(first.size, second.size);
    alignment.agreement += kMostMatchErrors + 1 - whole_errors;
    return alignment;
  }
  if (best.empty()) return std::nullopt;
  const auto [factor, shift] = FitSimilarity(best);
  const double flip = best[0]->mirrored ? -1 : 1;
  alignment.map = {factor.real(),
                   -factor.imag() * flip,
                   shift.real(),  //
                   factor.imag(),
                   factor.real() * flip,
                   shift.imag(),  //
                   0,
                   0,
                   1};
  return alignment;
}

}  // namespace akin
