#include "ui/state/search_history.h"

#include <algorithm>

#include "core/store/search_merge.h"

namespace akin::ui {

const SearchStep& SearchHistory::Step() const {
  const SavedSearch& search = Current().search;
  return search.history[search.position];
}

const SearchStep& SearchHistory::RoundStart() const { return akin::RoundStart(Current().search); }

void SearchHistory::Begin(OpenSearch search) {
  constexpr std::size_t kSearchesKept = 20;
  searches_.resize(current_ + 1);
  // An older copy of a named search would overwrite it when undo came to it.
  std::erase_if(searches_, [&](const OpenSearch& old) {
    return old.search.name.empty() ? IsBlank(old.search) : old.search.name == search.search.name;
  });
  if (searches_.size() == kSearchesKept) searches_.erase(searches_.begin());
  searches_.push_back(std::move(search));
  current_ = searches_.size() - 1;
}

void SearchHistory::Add(SearchStep step) {
  searches_.resize(current_ + 1);
  AddStep(Search(), std::move(step));
}

void SearchHistory::Amend(SearchStep step) {
  Search().history[Search().position] = std::move(step);
}

void SearchHistory::Merge(const SearchRequest& base, const SearchRequest& theirs) {
  MergeChanges(Search(), base, theirs);
}

void SearchHistory::Rename(const std::string& from, const std::string& to) {
  for (OpenSearch& open : searches_) {
    if (open.search.name != from) continue;
    open.search.name = to;
    if (to.empty()) open.row = std::make_shared<StoredRow>();
  }
}

void SearchHistory::NameCurrent(const std::string& name) {
  // Under a second name it is a copy, and the first stays as it is.
  if (!Search().name.empty()) searches_[current_].row = std::make_shared<StoredRow>();
  Search().name = name;
}

bool SearchHistory::CanUndo() const { return Current().search.position > 0 || current_ > 0; }

bool SearchHistory::CanRedo() const {
  const SavedSearch& search = Current().search;
  return search.position + 1 < search.history.size() || current_ + 1 < searches_.size();
}

void SearchHistory::Undo() {
  if (Search().position > 0) {
    --Search().position;
  } else if (current_ > 0) {
    --current_;
  }
}

void SearchHistory::Redo() {
  if (Search().position + 1 < Search().history.size()) {
    ++Search().position;
  } else if (current_ + 1 < searches_.size()) {
    ++current_;
  }
}

}  // namespace akin::ui
