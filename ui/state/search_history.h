#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "core/store/search_history.h"

namespace akin::ui {

// Ties a search in memory to its row in the store, which a worker writes some time later.
struct StoredRow {
  SearchId id = 0;     // Only that worker may touch it.
  SearchRequest base;  // This window's request when it last read or wrote the row; likewise.
  std::atomic<int> saves = 0;  // Asked for so far; all but the last can be passed over.
};

struct OpenSearch {
  SavedSearch search{.history = {SearchStep()}};
  std::shared_ptr<StoredRow> row = std::make_shared<StoredRow>();
};

// Every step of the searches made since the window opened. Undo goes back through the steps of one
// search and then into the search before it, so a stray click on "Find similar" loses no marks.
class SearchHistory {
 public:
  const OpenSearch& Current() const { return searches_[current_]; }
  const SearchStep& Step() const;

  // The step with which the present round began.
  const SearchStep& RoundStart() const;

  void Begin(OpenSearch search);
  void Add(SearchStep step);
  void Replace(SavedSearch search) { Search() = std::move(search); }
  void Amend(SearchStep step);  // Replaces the present step.

  void Merge(const SearchRequest& base, const SearchRequest& theirs);  // See MergeChanges.

  // To an empty name: the search is no longer in the store.
  void Rename(const std::string& from, const std::string& to);
  void NameCurrent(const std::string& name);

  bool CanUndo() const;
  bool CanRedo() const;
  void Undo();
  void Redo();

 private:
  SavedSearch& Search() { return searches_[current_].search; }

  std::vector<OpenSearch> searches_{OpenSearch()};
  std::size_t current_ = 0;
};

}  // namespace akin::ui
