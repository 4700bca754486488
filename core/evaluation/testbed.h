#pragma once

#include <filesystem>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/evaluation/protocol.h"
#include "core/search/search_index.h"
#include "core/search/searcher.h"
#include "core/store/labels.h"

namespace akin {

// A collection as the protocol sees it: the labelled pictures are its items, in order of path.
// Searches are told only which pictures were marked.
class Testbed {
 public:
  // Throws Error unless at least two classes are searchable.
  Testbed(const std::filesystem::path& collection_file, const Labels& labels);

  std::span<const int> Classes() const { return classes_; }
  PictureId PictureOf(std::size_t item) const { return pictures_[item]; }
  const SearchIndex& Searched() const { return index_; }

  // These ask with the method and weights of `settings`, and pass over pictures without a label.
  // The testbed and the searcher must outlive them.
  Ranker RankerOf(const Searcher& searcher, const SearchRequest& settings,
                  std::function<void(const SearchResult&)> on_result = {}) const;
  Ranker QuestionerOf(const Searcher& searcher, const SearchRequest& settings,
                      std::size_t questions) const;

  // The items as that method sees them, for the baselines: signatures or memberships.
  Matrix Vectors(const SearchRequest& settings) const;

  // The items' values from the image model, as it gives them. Throws Error if any lacks them.
  Matrix Embeddings() const;

 private:
  SearchRequest RequestOf(SearchRequest settings, const MarkedItems& marks,
                          std::size_t count) const;
  RankedItems ItemsOf(const SearchResult& result, std::size_t count) const;

  SearchIndex index_;
  std::vector<PictureId> pictures_;
  std::vector<int> classes_;
  std::unordered_map<PictureId, std::size_t> items_;
};

}  // namespace akin
