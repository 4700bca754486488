#include "core/search/parts.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/parallel.h"
#include "core/base/vectorise.h"
#include "core/models/embedding.h"

namespace akin {
namespace {

using Eigen::Index;
using RegionRows = Eigen::Ref<const Rows<std::int8_t>>;

constexpr Index kMostWanted = 12;
constexpr std::size_t kChancePictures = 256;

struct Nearest {
  Index region = 0;
  std::int32_t squared_distance = std::numeric_limits<std::int32_t>::max();
};

AKIN_VECTORISED Nearest FindNearest(const std::int8_t* wanted, Index size,
                                    const std::int8_t* regions, Index count, Index stride) {
  Nearest nearest;
  for (Index region = 0; region < count; ++region, regions += stride) {
    std::int32_t sum = 0;
    for (Index first = 0; first < size; first += kRegionVectorSize) {
      for (Index i = 0; i < kRegionVectorSize; ++i) {
        const auto gap = static_cast<std::int16_t>(wanted[first + i] - regions[first + i]);
        sum += gap * gap;
      }
    }
    if (sum < nearest.squared_distance) nearest = {region, sum};
  }
  return nearest;
}

// A region to look for. A match is worth exp(-d^2 / reach), where reach is set by how near random
// pictures come, so that a common region such as sky must be matched closely.
struct WantedRegion {
  Eigen::RowVectorX<std::int8_t> values;
  float weight = 1;
  float reach = 1;

  Nearest In(const RegionRows& regions) const {
    return FindNearest(values.data(), values.size(), regions.data(), regions.rows(),
                       regions.cols());
  }
  float Worth(const Nearest& nearest) const { return std::exp(-nearest.squared_distance / reach); }
};

Index UsableWidth(const Round& round) {
  return kRegionVectorSize * (round.examples.learned[LearnedFamily()] ? 2 : 1);
}

void SetReach(const Round& round, std::vector<WantedRegion>& wanted) {
  constexpr float kReachShare = 0.4F;
  const std::vector<TableRow> rows = round.Background(kChancePictures);
  for (WantedRegion& region : wanted) {
    float sum = 0;
    for (const TableRow row : rows) {
      sum += region.In(round.index.Table().Regions(row)).squared_distance;
    }
    region.reach = 1 + kReachShare * sum / std::max<float>(rows.size(), 1);
  }
}

// The parts' heaviest regions. Each is moved towards its match in the pictures marked relevant.
std::vector<WantedRegion> RegionsOfParts(const Round& round) {
  const ExampleSet& relevant = round.examples.relevant;
  std::vector<WantedRegion> wanted;
  for (Index i = 0; i < relevant.Size(); ++i) {
    const Vector& weights = relevant.region_weights[i];
    for (Index region = 0; region < weights.size(); ++region) {
      if (weights[region] < 0.05F * weights.maxCoeff()) continue;
      wanted.push_back({relevant.regions[i].row(region).head(UsableWidth(round)), weights[region]});
    }
  }
  std::ranges::stable_sort(wanted, std::greater(), &WantedRegion::weight);
  wanted.resize(std::min(std::ssize(wanted), kMostWanted));
  SetReach(round, wanted);
  for (WantedRegion& region : wanted) {
    RowVector sum = region.values.cast<float>();
    float total = 1;
    for (Index i = 0; i < relevant.Size(); ++i) {
      if (relevant.examples[i]->IsPart() || relevant.regions[i].rows() == 0) continue;
      const Nearest nearest = region.In(relevant.regions[i]);
      const float worth = region.Worth(nearest);
      sum += worth * relevant.regions[i].row(nearest.region).head(sum.size()).cast<float>();
      total += worth;
    }
    region.values = (sum / total).array().rint().cast<std::int8_t>();
  }
  return wanted;
}

float Match(std::span<const WantedRegion> wanted, const RegionRows& regions) {
  float sum = 0;
  float total = 0;
  for (const WantedRegion& region : wanted) {
    sum += region.weight * region.Worth(region.In(regions));
    total += region.weight;
  }
  return sum / total;
}

// Each region's mean match in the pictures of a set.
Vector MeanWorth(std::span<const WantedRegion> regions, const ExampleSet& set) {
  Vector worths = Vector::Zero(std::ssize(regions));
  for (Index i = 0; i < worths.size(); ++i) {
    for (const Rows<std::int8_t>& picture : set.regions) {
      worths[i] += regions[i].Worth(regions[i].In(picture)) / set.Size();
    }
  }
  return worths;
}

}  // namespace

std::vector<float> MatchParts(const Round& round) {
  const std::vector<WantedRegion> wanted = RegionsOfParts(round);
  const SignatureTable& table = round.index.Table();
  std::vector<float> matches(table.Size());
  ParallelBlocks(matches.size(), 4096, [&](std::size_t begin, std::size_t count) {
    for (TableRow row = begin; row < begin + count; ++row) {
      matches[row] = Match(wanted, table.Regions(row));
    }
  });
  const float chance = std::min(AsRow(matches).mean(), 0.5F);
  for (float& match : matches) match = (match - chance) / (1 - chance);
  return matches;
}

std::vector<float> RegionsThatCount(const Round& round, const Rows<std::int8_t>& regions) {
  Vector counts = Vector::Zero(regions.rows());
  if (round.examples.HasPart()) {
    for (const WantedRegion& region : RegionsOfParts(round)) {
      const Nearest nearest = region.In(regions);
      counts[nearest.region] += region.weight * region.Worth(nearest);
    }
  } else {
    std::vector<WantedRegion> own;
    for (const auto region : regions.rowwise()) own.push_back({region.head(UsableWidth(round))});
    SetReach(round, own);
    counts =
        MeanWorth(own, round.examples.relevant) - MeanWorth(own, round.examples.irrelevant) / 2;
  }
  counts = counts.cwiseMax(0) / std::max(counts.maxCoeff(), 1e-6F);
  return {counts.begin(), counts.end()};
}

}  // namespace akin
