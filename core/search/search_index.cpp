#include "core/search/search_index.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/search/feature_groups.h"
#include "core/store/catalogue.h"
#include "core/store/picture_rows.h"

namespace akin {
namespace {

std::shared_ptr<const RowMask> MaskOf(const SignatureTable& table,
                                      const std::vector<PictureId>& pictures) {
  auto mask = std::make_shared<RowMask>(table.Size());
  for (const PictureId picture : pictures) {
    if (const std::optional<TableRow> row = table.Find(picture)) (*mask)[*row] = true;
  }
  return mask;
}

void KeepFamilies(Recommendation& recommendation, FamilySet families) {
  for (const FamilyRating& rating : std::vector(recommendation.families)) {
    if (!families[rating.family]) RemoveFamily(recommendation, rating.family);
  }
}

}  // namespace

SearchIndex::SearchIndex(const std::filesystem::path& collection_file)
    : collection_(collection_file) {
  const ReadTransaction snapshot(collection_);
  signatures_.emplace(collection_, table_.emplace(collection_));
  present_ = table_->Revision() == CollectionRevision(collection_)
                 ? std::make_shared<const RowMask>(table_->Size(), true)
                 : MaskOf(*table_, PicturesPassing(collection_, {}));
  size_ = std::ranges::count(*present_, true);
  if (size_ == 0) return;
  recommendation_ = LoadRecommendation(collection_);
  KeepFamilies(recommendation_, table_->Families());
}

Blocks SearchIndex::Weigh(const Weighting& weighting, FamilySet families) const {
  for (const auto& [key, weight] : weighting.custom) {
    if (!std::isfinite(weight) || weight < 0 || weight > 1e6F) {
      throw Error(fmt::format("The weight of {} must be a number from 0 to a million.", key));
    }
  }
  Recommendation recommendation = recommendation_;
  KeepFamilies(recommendation, families);
  Blocks blocks;
  for (FamilyBlock block : table_->Layout()) {
    const auto entry =
        std::ranges::find(recommendation.families, block.family, &FamilyRating::family);
    block.weight = entry == recommendation.families.end() ? 0 : StartingWeight(*entry, weighting);
    if (block.weight > 0) blocks.push_back(block);
  }
  if (blocks.empty()) throw Error("Every feature has a weight of zero. Raise at least one.");
  NormaliseWeights(blocks);
  return blocks;
}

std::shared_ptr<const RowMask> SearchIndex::Passing(const Filter& filter) const {
  if (filter == Filter()) return present_;
  const std::scoped_lock lock(filter_mutex_);
  const FilterStamp stamp = LoadFilterStamp(collection_);
  if (filter != last_filter_ || stamp != last_stamp_) {
    last_passing_ = MaskOf(*table_, PicturesPassing(collection_, filter));
    last_filter_ = filter;
    last_stamp_ = stamp;
  }
  return last_passing_;
}

std::optional<PictureId> SearchIndex::PictureAt(const std::filesystem::path& path) const {
  return path.empty() ? std::nullopt : akin::PictureAt(collection_, path);
}

}  // namespace akin
