#include "core/search/search_index.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/models/embedding.h"
#include "core/store/catalogue.h"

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

void KeepLearned(Recommendation& advice, FamilySet learned) {
  for (const FamilyIndex family : LearnedFamilies()) {
    if (!learned[family]) RemoveFamily(advice, family);
  }
}

float StartingWeight(const FamilyRating& advice, const Weighting& weighting) {
  if (weighting.mode == Weighting::Mode::kRecommendedOnly && !advice.recommended) return 0;
  const auto own = weighting.custom.find(std::string(Families()[advice.family].key));
  const bool custom = weighting.mode == Weighting::Mode::kCustom && own != weighting.custom.end();
  return custom ? own->second : advice.weight;
}

}  // namespace

SearchIndex::SearchIndex(const std::filesystem::path& collection_file)
    : collection_(collection_file) {
  const ReadTransaction snapshot(collection_);
  const auto generation = FindGeneration(collection_, Completeness::kComplete);
  if (!generation || !generation->IsUsable()) return;
  encoder_ = LoadEncoder(collection_, *generation);
  table_.emplace(collection_, *generation, encoder_.Shape());
  present_ = generation->stamp == CollectionRevision(collection_)
                 ? std::make_shared<const RowMask>(table_->Size(), true)
                 : MaskOf(*table_, PicturesPassing(collection_, {}));
  size_ = std::ranges::count(*present_, true);
  if (size_ == 0) return;
  recommendation_ = LoadRecommendation(collection_, *generation);
  KeepLearned(recommendation_, table_->Learned());
}

Blocks SearchIndex::Weigh(const Weighting& weighting, FamilySet learned) const {
  for (const auto& [key, weight] : weighting.custom) {
    if (!std::isfinite(weight) || weight < 0 || weight > 1e6F) {
      throw Error(fmt::format("The weight of {} must be a number from 0 to a million.", key));
    }
  }
  Recommendation advice = recommendation_;
  KeepLearned(advice, learned);
  Blocks blocks;
  for (FamilyBlock block : encoder_.Layout()) {
    const auto entry = std::ranges::find(advice.families, block.family, &FamilyRating::family);
    block.weight = entry == advice.families.end() ? 0 : StartingWeight(*entry, weighting);
    if (block.weight > 0) blocks.push_back(block);
  }
  if (blocks.empty()) throw Error("Every feature has a weight of zero. Raise at least one.");
  NormaliseWeights(blocks);
  return blocks;
}

std::shared_ptr<const RowMask> SearchIndex::Passing(const Filter& filter) const {
  if (filter == Filter()) return present_;
  const std::scoped_lock lock(filter_mutex_);
  if (filter != last_filter_) {
    last_passing_ = MaskOf(*table_, PicturesPassing(collection_, filter));
    last_filter_ = filter;
  }
  return last_passing_;
}

}  // namespace akin
