#include "core/search/parts.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/parallel.h"
#include "core/base/vectorise.h"
#include "core/features/jseg_regions.h"

namespace akin {
namespace {

using Eigen::Index;
using RegionRows = Eigen::Ref<const Rows<std::int8_t>>;

constexpr Index kRegionVectorSize = 32;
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

// A picture's regions, with the rows of every family that describes them side by side. Zeros, the
// collection's mean, stand in for a family that the picture lacks.
class RegionReader {
 public:
  explicit RegionReader(const Round& round) : table_(round.index.Table()) {
    for (const FamilyIndex family : MembersOf(round.examples.families)) {
      if (table_.EncoderOf(family).Shape().local_values == kRegionVectorSize &&
          std::ranges::count(Extractors()[family].depends_on, kJseg) > 0) {
        families_.push_back(family);
      }
    }
  }

  Rows<std::int8_t> Of(TableRow row) const {
    return Join([&](FamilyIndex family) { return table_.Local(row, family); });
  }

  Rows<std::int8_t> Of(const Signature& signature) const {
    return Join([&](FamilyIndex family) {
      return signature.local.contains(family) ? signature.local.at(family) : Rows<std::int8_t>();
    });
  }

 private:
  Rows<std::int8_t> Join(const auto& rows_of) const {
    Rows<std::int8_t> joined(0, std::ssize(families_) * kRegionVectorSize);
    for (Index first = 0; const FamilyIndex family : families_) {
      const auto rows = rows_of(family);
      if (joined.rows() == 0) joined.setZero(rows.rows(), joined.cols());
      for (Index i = 0; i < std::min(rows.rows(), joined.rows()); ++i) {
        std::copy_n(rows.row(i).data(), kRegionVectorSize, &joined(i, first));
      }
      first += kRegionVectorSize;
    }
    return joined;
  }

  const SignatureTable& table_;
  std::vector<FamilyIndex> families_;
};

void SetReach(const Round& round, std::vector<WantedRegion>& wanted) {
  constexpr float kReachShare = 0.4F;
  const RegionReader reader(round);
  std::vector<Rows<std::int8_t>> rows;
  for (const TableRow row : round.Background(kChancePictures)) rows.push_back(reader.Of(row));
  for (WantedRegion& region : wanted) {
    float sum = 0;
    for (const Rows<std::int8_t>& picture : rows) {
      if (picture.rows() > 0) sum += region.In(picture).squared_distance;
    }
    region.reach = 1 + kReachShare * sum / std::max<float>(rows.size(), 1);
  }
}

// The parts' heaviest regions. Each is moved towards its match in the pictures marked relevant.
std::vector<WantedRegion> RegionsOfParts(const Round& round) {
  const ExampleSet& relevant = round.examples.relevant;
  const RegionReader reader(round);
  std::vector<Rows<std::int8_t>> pictures;
  for (const auto& example : relevant.signatures) pictures.push_back(reader.Of(example->signature));
  std::vector<WantedRegion> wanted;
  for (Index i = 0; i < relevant.Size(); ++i) {
    const Vector& weights = relevant.signatures[i]->region_weights;
    for (Index region = 0; region < std::min(weights.size(), pictures[i].rows()); ++region) {
      if (weights[region] < 0.05F * weights.maxCoeff()) continue;
      wanted.push_back({pictures[i].row(region), weights[region]});
    }
  }
  std::ranges::stable_sort(wanted, std::greater(), &WantedRegion::weight);
  wanted.resize(std::min(std::ssize(wanted), kMostWanted));
  SetReach(round, wanted);
  for (WantedRegion& region : wanted) {
    RowVector sum = region.values.cast<float>();
    float total = 1;
    for (Index i = 0; i < relevant.Size(); ++i) {
      if (relevant.examples[i]->IsPart() || pictures[i].rows() == 0) continue;
      const Nearest nearest = region.In(pictures[i]);
      const float worth = region.Worth(nearest);
      sum += worth * pictures[i].row(nearest.region).head(sum.size()).cast<float>();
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
Vector MeanWorth(std::span<const WantedRegion> regions, const RegionReader& reader,
                 const ExampleSet& set) {
  Vector worths = Vector::Zero(std::ssize(regions));
  for (const auto& example : set.signatures) {
    const Rows<std::int8_t> picture = reader.Of(example->signature);
    for (Index i = 0; i < worths.size(); ++i) {
      worths[i] += regions[i].Worth(regions[i].In(picture)) / set.Size();
    }
  }
  return worths;
}

}  // namespace

std::vector<float> MatchParts(const Round& round, const Job& job) {
  const std::vector<WantedRegion> wanted = RegionsOfParts(round);
  const RegionReader reader(round);
  std::vector<float> matches(round.index.Table().Size());
  ParallelBlocks(matches.size(), 4096, [&](std::size_t begin, std::size_t count) {
    job.ThrowIfCancelled();
    for (TableRow row = begin; row < begin + count; ++row) {
      matches[row] = Match(wanted, reader.Of(row));
    }
  });
  const float chance = std::min(AsRow(matches).mean(), 0.5F);
  for (float& match : matches) match = (match - chance) / (1 - chance);
  return matches;
}

std::vector<float> RegionsThatCount(const Round& round, TableRow row) {
  const RegionReader reader(round);
  const Rows<std::int8_t> regions = reader.Of(row);
  if (regions.size() == 0) return {};
  Vector counts = Vector::Zero(regions.rows());
  if (round.examples.HasPart()) {
    for (const WantedRegion& region : RegionsOfParts(round)) {
      const Nearest nearest = region.In(regions);
      counts[nearest.region] += region.weight * region.Worth(nearest);
    }
  } else {
    std::vector<WantedRegion> own;
    for (const auto region : regions.rowwise()) own.push_back({region});
    SetReach(round, own);
    counts = MeanWorth(own, reader, round.examples.relevant) -
             MeanWorth(own, reader, round.examples.irrelevant) / 2;
  }
  counts = counts.cwiseMax(0) / std::max(counts.maxCoeff(), 1e-6F);
  return {counts.begin(), counts.end()};
}

}  // namespace akin
