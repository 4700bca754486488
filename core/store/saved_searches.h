#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/store/collection.h"
#include "core/store/search_request.h"

namespace akin {

using SearchId = std::int64_t;

// A search as it stood after one action of the user.
struct SearchStep {
  SearchRequest request;
  int round = 0;  // How often it had been refined.

  bool operator==(const SearchStep&) const = default;
};

// Only this many steps before the present one are stored.
inline constexpr std::size_t kUndoSteps = 200;

struct SavedSearch {
  SearchId id = 0;                  // 0 until saved.
  std::string name;                 // Empty if unnamed.
  std::vector<SearchStep> history;  // Oldest first; never empty.
  std::size_t position = 0;         // The present step. Later ones can be redone.

  const SearchRequest& Request() const { return history.at(position).request; }
  bool operator==(const SavedSearch&) const = default;
};

struct SearchSummary {
  SearchId id = 0;
  std::string name;
  std::chrono::sys_seconds changed;
  std::size_t relevant = 0;
  std::size_t irrelevant = 0;
};

// Adds the search, or replaces the one with its id. Throws Error if another search has its name.
SearchId SaveSearch(Collection& collection, const SavedSearch& search);

// Examples may name pictures whose files have gone, since they may come back.
std::optional<SavedSearch> LoadSearch(const Collection& collection, SearchId id);
std::optional<SearchId> FindSearch(const Collection& collection, std::string_view name);
std::vector<SearchSummary> ListNamedSearches(const Collection& collection);  // By name.
void DeleteSearch(Collection& collection, SearchId id);

// Call it inside a WriteTransaction. `edit` may not add or remove pictures of the collection.
void EditSearches(Collection& collection, const std::function<void(SavedSearch&)>& edit);

// Lets `move` change each folder that a step of any search is limited to.
void MoveSearchFolders(Collection& collection,
                       const std::function<void(std::filesystem::path&)>& move);

// The search that is open in the window. An unnamed one is deleted when it is left.
std::optional<SearchId> CurrentSearch(const Collection& collection);
void SetCurrentSearch(Collection& collection, std::optional<SearchId> id);

struct RelevantSet {
  SearchId search = 0;
  std::string name;                 // Empty if unnamed.
  std::vector<PictureId> pictures;  // Query and relevant marks in the collection; at least two.
};

// Past searches as training classes, newest first. A picture may be in several.
std::vector<RelevantSet> RelevantSets(const Collection& collection);

}  // namespace akin
