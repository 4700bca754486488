#include "ui/state/ranker.h"

#include <unordered_set>

#include "core/search/search_index.h"
#include "core/search/searcher.h"
#include "core/search/words_query.h"
#include "core/store/catalogue.h"

namespace akin::ui {
namespace {

constexpr std::size_t kFirstPage = 300;
constexpr std::size_t kQuestions = 10;

SearchRequest FirstPageOf(SearchRequest request) {
  request.top = kFirstPage;
  return request;
}

}  // namespace

Ranker::Ranker(const std::filesystem::path& collection_file, const Session& session)
    : collection_file_(collection_file),
      session_(session),
      loader_(collection_file),
      anticipator_(collection_file),
      worker_(collection_file) {
  connect(&session, &Session::Changed, this, [this] {
    if (FirstPageOf(session_.RefinedRequest()) != asked_) Rank();
  });
  connect(&session, &Session::Asked, this, [this] {
    if (outdated_) Rank();
  });
  connect(&worker_, &Worker::BusyChanged, this, &Ranker::StatusChanged);
}

void Ranker::SetAsking(bool asking) {
  if (std::exchange(asking_, asking) != asking) Rank();
}

void Ranker::Anticipate(const std::string& text) {
  if (searchable_by_words_ == 0 || text.empty()) return;
  anticipator_.Abandon();
  // Nobody listens for a failure, which the search itself will report.
  anticipator_.Post([this, text](WorkerContext&) {
    const auto searcher = LoadedSearcher();
    for (const Example& words : ParseWords(text)) searcher->Index().Signatures().Computed(words);
  });
}

void Ranker::Rank() {
  if (session_.Request().query != asked_.query) asking_ = false;
  asked_ = FirstPageOf(session_.RefinedRequest());
  outdated_ = false;
  worker_.Abandon();
  if (IsBlank(asked_)) {
    Fail({});
    return;
  }
  struct Answer {
    std::shared_ptr<const PreparedSearch> prepared;
    SearchResult result;
    std::vector<Hit> questions;
  };
  worker_.Post(
      [this, request = asked_, asking = asking_](WorkerContext& context) {
        const auto searcher = LoadedSearcher();
        if (searcher->Size() == 0) return Answer();
        if (!WordsOf(request).empty()) anticipator_.Drain();  // It may be at the same words.

        Answer answer{searcher->Prepare(request, context.job)};
        answer.result = answer.prepared->Results(request.top, context.job);
        if (asking) answer.questions = answer.prepared->Questions(kQuestions, context.job);
        return answer;
      },
      [this](Answer answer) {
        problem_.clear();
        searched_ = answer.result.searched;
        prepared_ = std::move(answer.prepared);
        Take(std::move(answer.result), std::move(answer.questions));
      },
      [this](const QString& problem) { Fail(problem); });
}

void Ranker::Stop() {
  worker_.Abandon();
  outdated_ = true;
  Fail(tr("The search was stopped. Press Refine to run it again."));
}

void Ranker::FetchMore() {
  if (!HasMore() || Busy()) return;
  const std::size_t top = 2 * answered_.top;
  worker_.Post([search = prepared_,
                top](WorkerContext& context) { return search->Results(top, context.job); },
               [this, top](SearchResult longer) { Append(top, std::move(longer)); },
               [this](const QString&) { exhausted_ = true; });
}

void Ranker::FetchAllMatches(const std::function<void()>& then) {
  if (!MatchesGoOn()) {
    then();
    return;
  }
  worker_.Post(
      [search = prepared_](WorkerContext& context) {
        for (std::size_t top = 4 * kFirstPage;; top *= 4) {
          SearchResult result = search->Results(top, context.job);
          if (result.likely_matches < top) return std::pair(top, std::move(result));
        }
      },
      [this, then](std::pair<std::size_t, SearchResult> longer) {
        Append(longer.first, std::move(longer.second));
        then();
      },
      [then](const QString&) { then(); });
}

void Ranker::Reload() {
  searcher_is_stale_ = true;
  loader_.Abandon();
  struct Loaded {
    std::size_t searchable;
    std::size_t searchable_by_words;
    Recommendation advice;
    std::int64_t revision;
    bool hits_have_left;
  };
  loader_.Post(
      [this, hits = PicturesOf(result_.hits)](WorkerContext& context) {
        const Collection& store = context.Store();
        const auto has_left = [](const std::optional<Picture>& picture) { return !picture; };
        const auto searcher = LoadedSearcher();
        return Loaded{searcher->Size(), searcher->SizeForWords(), searcher->CurrentRecommendation(),
                      CollectionRevision(store),
                      std::ranges::any_of(LoadPictures(store, hits), has_left)};
      },
      [this](Loaded loaded) {
        const bool differs = loaded.searchable != searchable_ || loaded.revision != revision_ ||
                             loaded.searchable_by_words != searchable_by_words_ ||
                             loaded.advice.families.size() != recommendation_.families.size();
        outdated_ |= differs && searchable_ > 0 && !result_.hits.empty();
        revision_ = loaded.revision;
        searchable_ = loaded.searchable;
        searchable_by_words_ = loaded.searchable_by_words;
        recommendation_ = std::move(loaded.advice);
        Q_EMIT RecommendationChanged();
        const bool rank = std::exchange(rank_once_loaded_, false) || loaded.hits_have_left ||
                          result_.hits.empty();
        if (rank && !IsBlank(asked_)) Rank();
        Q_EMIT StatusChanged();
      },
      [this](const QString& problem) { Fail(problem); });
}

void Ranker::ReloadAndRank() {
  rank_once_loaded_ = true;
  Reload();
}

std::shared_ptr<const Searcher> Ranker::LoadedSearcher() {
  const std::scoped_lock lock(searcher_mutex_);
  if (searcher_is_stale_.exchange(false)) searcher_.reset();
  if (!searcher_) searcher_ = std::make_shared<Searcher>(collection_file_);
  return searcher_;
}

void Ranker::Take(SearchResult result, std::vector<Hit> questions) {
  answered_ = asked_;
  result_ = std::move(result);
  questions_ = std::move(questions);
  asking_ = !questions_.empty();
  exhausted_ = result_.hits.size() < answered_.top;
  Q_EMIT Ranked();
  Q_EMIT StatusChanged();
}

void Ranker::Fail(const QString& problem) {
  problem_ = problem;
  prepared_.reset();
  Take({}, {});
}

void Ranker::Append(std::size_t top, SearchResult longer) {
  answered_.top = top;
  exhausted_ = longer.hits.size() < top;
  if (result_.likely_matches >= result_.hits.size()) {
    result_.likely_matches = std::max(result_.likely_matches, longer.likely_matches);
  }
  const std::vector<PictureId> pictures = PicturesOf(result_.hits);
  const std::unordered_set<PictureId> shown(pictures.begin(), pictures.end());
  for (Hit& hit : longer.hits) {
    if (!shown.contains(hit.picture)) result_.hits.push_back(std::move(hit));
  }
  Q_EMIT Extended();
}

}  // namespace akin::ui
