#include "core/store/search_history.h"

#include <algorithm>

namespace akin {
namespace {

auto IsPictureOf(const Example& example) {
  return [&example](const Example& other) {
    return other.picture == example.picture && other.thumbnail == example.thumbnail &&
           other.words == example.words;
  };
}

void RemoveMark(SearchRequest& request, const Example& example) {
  std::erase_if(request.relevant, IsPictureOf(example));
  std::erase_if(request.irrelevant, IsPictureOf(example));
}

}  // namespace

const std::vector<Example>& ExamplesIn(const SearchRequest& request, Role role) {
  if (role == Role::kQuery) return request.query;
  return role == Role::kRelevant ? request.relevant : request.irrelevant;
}

std::size_t CountExamples(const SearchRequest& request) {
  return request.query.size() + request.relevant.size() + request.irrelevant.size();
}

bool IsBlank(const SearchRequest& request) { return CountExamples(request) == 0; }

bool IsBlank(const SavedSearch& search) {
  return std::ranges::all_of(search.history,
                             [](const SearchStep& step) { return IsBlank(step.request); });
}

void AssignRole(SearchRequest& request, std::span<const Example> examples, Role role) {
  for (const Example& example : examples) {
    if (role != Role::kQuery && std::ranges::any_of(request.query, IsPictureOf(example))) continue;
    if (role != Role::kNone && std::ranges::count(ExamplesIn(request, role), example) > 0) continue;
    RemoveMark(request, example);
    if (role == Role::kQuery) request.query.push_back(example);
    if (role == Role::kRelevant) request.relevant.push_back(example);
    if (role == Role::kIrrelevant) request.irrelevant.push_back(example);
  }
}

void AddExamples(SearchRequest& request, const SearchRequest& more) {
  constexpr std::array kLists = {&SearchRequest::query, &SearchRequest::relevant,
                                 &SearchRequest::irrelevant};
  for (const auto list : kLists) {
    for (const Example& example : more.*list) RemoveMark(request, example);
  }
  for (const auto list : kLists) std::ranges::copy(more.*list, std::back_inserter(request.*list));
}

void AddStep(SavedSearch& search, SearchStep step) {
  std::vector<SearchStep>& steps = search.history;
  steps.resize(std::min(steps.size(), search.position + 1));
  steps.push_back(std::move(step));
  if (steps.size() > kUndoSteps + 1) {
    // The start of a round outlives its other steps.
    steps.erase(steps.begin() + (steps[0].round == steps[1].round ? 1 : 0));
  }
  search.position = steps.size() - 1;
}

const SearchStep& RoundStart(const SavedSearch& search) {
  return *std::ranges::find(search.history, search.history.at(search.position).round,
                            &SearchStep::round);
}

}  // namespace akin
