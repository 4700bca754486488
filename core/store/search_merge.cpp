#include "core/store/search_merge.h"

#include <algorithm>
#include <array>

#include "core/store/search_history.h"

namespace akin {
namespace {

constexpr std::array kLists = {&SearchRequest::query, &SearchRequest::relevant,
                               &SearchRequest::irrelevant};

// The examples that `request` has in a list where `other` has them not.
SearchRequest ExamplesOnlyIn(const SearchRequest& request, const SearchRequest& other) {
  SearchRequest only;
  for (const auto list : kLists) {
    std::ranges::copy_if(request.*list, std::back_inserter(only.*list),
                         [&](const Example& example) {
                           return std::ranges::find(other.*list, example) == (other.*list).end();
                         });
  }
  return only;
}

bool HasPictureOf(const SearchRequest& request, const Example& example) {
  return std::ranges::any_of(kLists, [&](const auto list) {
    return std::ranges::any_of(request.*list, [&](const Example& other) {
      return other.picture == example.picture && other.thumbnail == example.thumbnail &&
             other.words == example.words;
    });
  });
}

}  // namespace

void MergeChanges(SavedSearch& mine, const SearchRequest& base, const SearchRequest& theirs) {
  const SearchRequest present = mine.Request();
  const SearchRequest added_by_me = ExamplesOnlyIn(present, base);
  SearchRequest added = ExamplesOnlyIn(theirs, base);
  SearchRequest removed = ExamplesOnlyIn(base, theirs);
  for (const auto list : kLists) {
    const auto is_mine = [&](const Example& example) { return HasPictureOf(added_by_me, example); };
    std::erase_if(added.*list, is_mine);
    std::erase_if(removed.*list, is_mine);
  }
  for (SearchStep& step : mine.history) {
    SearchRequest& request = step.request;
    const SearchRequest kept = ExamplesOnlyIn(request, removed);
    for (const auto list : kLists) request.*list = kept.*list;
    AddExamples(request, ExamplesOnlyIn(added, request));
    const auto merge = [&](const auto setting) {
      if (request.*setting == base.*setting) request.*setting = theirs.*setting;
    };
    merge(&SearchRequest::method);
    merge(&SearchRequest::weighting);
    merge(&SearchRequest::filter);
    merge(&SearchRequest::fold);
  }
}

}  // namespace akin
