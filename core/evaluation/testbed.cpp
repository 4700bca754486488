#include "core/evaluation/testbed.h"

#include <set>
#include <utility>

#include "core/models/learned_values.h"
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
    const auto item = items_.find(result.hits[i].picture);
    if (item == items_.end()) continue;
    ranked.items.push_back(item->second);
    if (i < result.likely_matches) ++*ranked.cut_off;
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
    return ItemsOf({.hits = searcher.Questions(RequestOf(settings, marks, questions))}, questions);
  };
}

Matrix Testbed::Vectors(const SearchRequest& settings) const {
  const SignatureTable& table = index_.Table();
  std::vector<TableRow> rows;
  rows.reserve(pictures_.size());
  for (const PictureId picture : pictures_) rows.push_back(table.Find(picture).value());
  if (settings.method != Method::kAkin) {
    return table.Memberships()(std::span(rows), Eigen::all).cast<float>() / 255;
  }
  return Weighted(table.Values(rows), index_.Weigh(settings.weighting, table.Learned()));
}

Matrix Testbed::Embeddings() const {
  const FamilyIndex family = LearnedFamily();
  Matrix rows(pictures_.size(), LearnedSize(family));
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    const std::vector<float> values = LoadValues(index_.Store(), pictures_[i], family);
    if (values.empty())
      throw Error("The image model has not read every picture of the collection.");
    rows.row(i) = AsRow(LearnedWhole(family, values));
  }
  return rows;
}

}  // namespace akin
