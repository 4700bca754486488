#include "core/search/searcher.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/features/region_features.h"
#include "core/models/model_info.h"
#include "core/search/round.h"
#include "core/store/descriptions.h"
#include "core/store/search_history.h"

namespace akin {
namespace {

void RequirePictures(const SearchIndex& index) {
  if (index.Size() == 0) {
    throw Error("The collection has no pictures to search yet. Index a folder first.");
  }
}

}  // namespace

Searcher::Searcher(const std::filesystem::path& collection_file, const SearchOptions& options)
    : index_(std::make_shared<SearchIndex>(collection_file)), options_(options) {}

std::size_t Searcher::Size() const { return index_->Size(); }

std::size_t Searcher::SizeForWords() const {
  const FamilyIndex family = ModelForWords().Family();
  const SignatureTable& table = index_->Table();
  return table.CanEncode(family) ? std::min(table.CountPresent(family), Size()) : 0;
}

const Recommendation& Searcher::CurrentRecommendation() const {
  return index_->CurrentRecommendation();
}

ExampleFiles& Searcher::Files() const { return index_->Files(); }

std::shared_ptr<const PreparedSearch> Searcher::Prepare(const SearchRequest& request,
                                                        const Job& job) const {
  RequirePictures(*index_);
  if (CountExamples(request) > kMostExamples) {
    throw Error(fmt::format("A search takes at most {} examples and marks.", kMostExamples));
  }
  return std::make_shared<PreparedSearch>(index_, request, options_, job);
}

std::vector<RegionOfPicture> Searcher::ExampleRegions(int codeword, std::size_t count) const {
  constexpr std::size_t kPicturesLookedAt = 20000;
  RequirePictures(*index_);
  const SignatureTable& table = index_->Table();
  const FuzzyCodebook& codebook = *table.EncoderOf(RegionsFamily()).local->Codebook();
  if (codeword < 0 || codeword >= codebook.Size()) return {};
  std::vector<float> column(std::min(table.Size(), kPicturesLookedAt));
  for (TableRow row = 0; row < column.size(); ++row) {
    column[row] = table.Memberships({&row, 1}, RegionsFamily())(0, codeword);
  }
  std::vector<ScoredRow> best;
  for (const TableRow row : BestRows(column, *index_->Passing({}), count)) {
    if (column[row] > 0) best.push_back({row, column[row]});
  }
  SortBestFirst(best);

  std::vector<RegionOfPicture> examples;
  for (const ScoredRow& entry : best) {
    const PictureId picture = table.Id(entry.row);
    const std::optional<FeatureSet> regions =
        LoadFeatures(index_->Store(), picture, RegionsFamily());
    if (!regions) continue;  // It has left since.
    const Vector shares =
        codebook.Posteriors(regions->local).col(codeword).cwiseProduct(WeightsOf(regions->places));
    examples.push_back(
        {picture, static_cast<int>(std::ranges::max_element(shares) - shares.begin())});
  }
  return examples;
}

}  // namespace akin
