#include "core/evaluation/testbed.h"

#include <set>
#include <utility>

#include "core/features/region_features.h"
#include "core/models/model_info.h"
#include "core/store/catalogue.h"
#include "core/store/descriptions.h"

namespace akin {

Testbed::Testbed(const std::filesystem::path& collection_file, const Labels& labels)
    : index_(collection_file) {
  if (index_.Size() == 0) throw Error("The collection has no indexed pictures yet.");
  for (const Picture& picture : LoadPictures(index_.Store())) {
    const auto label = labels.classes.find(picture.id);
    if (label == labels.classes.end() || !index_.Table().Find(picture.id)) continue;
    items_[picture.id] = pictures_.size();
    pictures_.push_back(picture.id);
    classes_.push_back(label->second);
  }
  if (std::set(classes_.begin(), classes_.end()).size() < 2) {
    throw Error("Evaluation needs at least two classes: two folders, or two labels in a CSV file.");
  }
}

SearchRequest Testbed::RequestOf(SearchRequest settings, const MarkedItems& marks,
                                 std::size_t count) const {
  settings.query = {{.picture = pictures_[marks.query]}};
  for (const std::size_t item : marks.relevant) settings.relevant.push_back({pictures_[item]});
  for (const std::size_t item : marks.irrelevant) settings.irrelevant.push_back({pictures_[item]});
  settings.top = count + index_.Size() - std::min(index_.Size(), pictures_.size());
  return settings;
}

RankedItems Testbed::ItemsOf(const SearchResult& result, std::size_t count) const {
  RankedItems ranked{.cut_off = 0};
  for (std::size_t i = 0; i < result.hits.size() && ranked.items.size() < count; ++i) {
    for (const PictureId picture : PicturesOf({&result.hits[i], 1})) {
      const auto item = items_.find(picture);
      if (item == items_.end() || ranked.items.size() == count) continue;
      ranked.items.push_back(item->second);
      if (i < result.likely_matches) ++*ranked.cut_off;
    }
  }
  return ranked;
}

Ranker Testbed::RankerOf(const Searcher& searcher, const SearchRequest& settings,
                         std::function<void(const SearchResult&)> on_result) const {
  return [this, &searcher, settings, on_result = std::move(on_result)](const MarkedItems& marks,
                                                                       std::size_t count) {
    const SearchResult result = searcher.Search(RequestOf(settings, marks, count));
    if (on_result) on_result(result);
    return ItemsOf(result, count);
  };
}

Ranker Testbed::QuestionerOf(const Searcher& searcher, const SearchRequest& settings,
                             std::size_t questions) const {
  return [this, &searcher, settings, questions](const MarkedItems& marks, std::size_t /*count*/) {
    const SearchRequest request = RequestOf(settings, marks, questions);
    const auto search = searcher.Prepare(request);
    return ItemsOf({.hits = search->Questions(request.top)}, questions);
  };
}

Matrix Testbed::Vectors(const SearchRequest& settings) const {
  const SignatureTable& table = index_.Table();
  std::vector<TableRow> rows;
  rows.reserve(pictures_.size());
  for (const PictureId picture : pictures_) rows.push_back(table.Find(picture).value());
  if (settings.method != Method::kAkin) {
    return table.Memberships(rows, RegionsFamily()).cast<float>() / 255;
  }
  return Weighted(table.Values(rows), index_.Weigh(settings.weighting, table.Families()));
}

Matrix Testbed::Embeddings() const {
  Matrix rows;
  for (Eigen::Index i = 0; i < std::ssize(pictures_); ++i) {
    const auto features = LoadFeatures(index_.Store(), pictures_[i], DefaultModel().Family());
    if (!features) throw Error("The image model has not read every picture of the collection.");
    if (i == 0) rows.resize(std::ssize(pictures_), features->global.size());
    rows.row(i) = features->global;
  }
  return rows;
}

}  // namespace akin
