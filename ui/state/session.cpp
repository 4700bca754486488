#include "ui/state/session.h"

#include <algorithm>

#include "core/search/feature_groups.h"
#include "core/search/searcher.h"
#include "core/search/words_query.h"
#include "ui/state/album.h"

namespace akin::ui {
namespace {

bool IsWantedWords(const Example& example) { return !example.words.empty() && !example.negated; }

// Whether the words change only what the request avoids.
bool Narrows(const std::vector<Example>& words, const SearchRequest& request) {
  const auto wanted = std::ranges::find_if(words, IsWantedWords);
  const auto before = std::ranges::find_if(request.query, IsWantedWords);
  return wanted == words.end() || (before != request.query.end() && *wanted == *before);
}

// Words to avoid alone are added to those that are there. Others take their place.
SearchRequest WithWords(SearchRequest request, const std::vector<Example>& words) {
  const bool replace = std::ranges::any_of(words, IsWantedWords);
  std::erase_if(request.query, [&](const Example& example) {
    return replace ? !example.words.empty() : std::ranges::contains(words, example);
  });
  request.query.append_range(words);
  return request;
}

}  // namespace

std::string WordsOf(const SearchRequest& request) { return WordsText(request.query); }

std::vector<Example> AsExamples(std::span<const PictureId> pictures) {
  std::vector<Example> examples;
  examples.reserve(pictures.size());
  for (const PictureId picture : pictures) examples.push_back({.picture = picture});
  return examples;
}

Session::Session() { history_.Amend({.request = {.fold = true}}); }

Role Session::RoleOf(PictureId picture) const {
  const auto found = roles_.find(picture);
  return found == roles_.end() ? Role::kNone : found->second;
}

const Example* Session::ExampleOf(PictureId picture) const {
  const Role role = RoleOf(picture);
  if (role == Role::kNone) return nullptr;
  return &*std::ranges::find(ExamplesIn(Request(), role), std::optional(picture),
                             &Example::picture);
}

SearchRequest Session::RefinedRequest() const {
  SearchRequest request = Request();
  request.relevant = history_.RoundStart().request.relevant;
  request.irrelevant = history_.RoundStart().request.irrelevant;
  return request;
}

bool Session::MarksWait() const {
  const SearchRequest& refined = history_.RoundStart().request;
  return !std::ranges::is_permutation(refined.relevant, Request().relevant) ||
         refined.irrelevant != Request().irrelevant;
}

void Session::Start(std::vector<Example> query, const std::optional<Weighting>& weighting) {
  if (!Fits(query.size())) return;
  OpenSearch fresh;
  fresh.search.history.front().request = FreshRequest(std::move(query), weighting);
  Open(std::move(fresh));
}

void Session::Open(OpenSearch search) {
  const bool has_marks = !Request().relevant.empty() || !Request().irrelevant.empty();
  if (has_marks && Current().search.name.empty()) Q_EMIT LeftUnsaved();
  history_.Begin(std::move(search));
  Announce();
  Ask();
}

void Session::Replace(SavedSearch search) {
  history_.Replace(std::move(search));
  Announce();
}

void Session::Assign(const std::vector<Example>& examples, Role role) {
  if (!Fits(examples.size())) return;
  SearchStep step = history_.Step();
  AssignRole(step.request, examples, role);
  if (Fits(CountExamples(step.request))) Add(std::move(step));
}

void Session::Toggle(std::span<const PictureId> pictures, Role role) {
  if (!Fits(pictures.size())) return;
  const bool all_have_it = std::ranges::all_of(pictures, [&](PictureId picture) {
    return RoleOf(picture) == role || RoleOf(picture) == Role::kQuery;
  });
  Assign(AsExamples(pictures), all_have_it ? Role::kNone : role);
}

void Session::AskWithWords(const std::string& text, bool join) {
  const std::vector<Example> words = ParseWords(text);
  if (IsBlank(Request()) || !(join || Narrows(words, Request()))) return Start(words);
  Add({WithWords(Request(), words), Round()});
  Ask();
}

SearchRequest Session::RequestWithWords(const std::string& text) const {
  const std::vector<Example> words = ParseWords(text);
  return IsBlank(Request()) || !Narrows(words, Request()) ? FreshRequest(words)
                                                          : WithWords(Request(), words);
}

void Session::RemoveFromQuery(const Example& example) {
  Adjust([&](SearchRequest& request) { std::erase(request.query, example); });
}

void Session::Arrange(std::span<const PictureId> pictures, std::optional<PictureId> before) {
  SearchStep step = history_.Step();
  MoveInAlbum(step.request, pictures, before);
  if (Fits(CountExamples(step.request))) Add(std::move(step));
}

void Session::ClearMarks() {
  Adjust([](SearchRequest& request) {
    request.relevant.clear();
    request.irrelevant.clear();
  });
}

void Session::Refine() {
  if (MarksWait()) Add({Request(), Round() + 1});
  Ask();
}

void Session::SetWeighting(const Weighting& weighting) {
  if (weighting == Request().weighting) return;
  SearchStep step = history_.Step();
  step.request.weighting = weighting;
  if (weighting_was_last_ && weighting.mode == Request().weighting.mode) {
    history_.Amend(std::move(step));
    Announce();
  } else {
    Add(std::move(step));
  }
  weighting_was_last_ = true;
}

void Session::Adjust(const std::function<void(SearchRequest&)>& change) {
  SearchStep step = history_.Step();
  change(step.request);
  Add(std::move(step));
}

void Session::Merge(const SearchRequest& base, const SearchRequest& theirs) {
  const SearchRequest before = Request();
  history_.Merge(base, theirs);
  if (Request() != before) Announce();
}

void Session::Name(const std::string& name) {
  history_.NameCurrent(name);
  Announce();
}

void Session::Renamed(const std::string& from, const std::string& to) {
  history_.Rename(from, to);
  Announce();
}

void Session::Undo() {
  history_.Undo();
  Announce();
}

void Session::Redo() {
  history_.Redo();
  Announce();
}

bool Session::Fits(std::size_t examples) {
  if (examples <= kMostExamples) return true;
  Q_EMIT Refused(tr("A search can hold up to %L1 examples and marks. Choose fewer pictures.")
                     .arg(kMostExamples));
  return false;
}

SearchRequest Session::FreshRequest(std::vector<Example> query,
                                    const std::optional<Weighting>& weighting) const {
  return {.query = std::move(query),
          .method = Request().method,
          .weighting = weighting.value_or(SoleGroupOf(Request().weighting) ? Weighting()
                                                                           : Request().weighting),
          .fold = Request().fold};
}

void Session::Add(SearchStep step) {
  if (step == history_.Step()) return;
  const bool new_query = step.request.query != Request().query;
  if (new_query) ++step.round;
  history_.Add(std::move(step));
  Announce();
  if (new_query) Ask();
}

void Session::Announce() {
  weighting_was_last_ = false;
  roles_.clear();
  for (const Role role : {Role::kIrrelevant, Role::kRelevant, Role::kQuery}) {
    for (const Example& example : ExamplesIn(Request(), role)) {
      if (example.picture) roles_[*example.picture] = role;
    }
  }
  Q_EMIT Changed();
}

void Session::Ask() {
  if (!IsBlank(RefinedRequest())) Q_EMIT Asked();
}

}  // namespace akin::ui
