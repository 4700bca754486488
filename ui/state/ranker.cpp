#include "ui/state/ranker.h"

#include <unordered_set>

#include "core/search/searcher.h"
#include "core/store/catalogue.h"

namespace akin::ui {
namespace {

constexpr std::size_t kFirstPage = 300;

SearchRequest FirstPageOf(SearchRequest request) {
  request.top = kFirstPage;
  return request;
}

std::vector<PictureId> PicturesIn(const std::vector<Hit>& hits) {
  std::vector<PictureId> pictures;
  for (const Hit& hit : hits) {
    pictures.push_back(hit.picture);
    pictures.insert(pictures.end(), hit.stacked.begin(), hit.stacked.end());
  }
  return pictures;
}

}  // namespace

Ranker::Ranker(const std::filesystem::path& collection_file, const Session& session)
    : collection_file_(collection_file),
      session_(session),
      loader_(collection_file),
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
    SearchResult result;
    std::vector<Hit> questions;
    std::size_t searched;
  };
  worker_.Post(
      [this, request = asked_, asking = asking_](Workbench& bench) {
        const std::size_t searched = LoadedSearcher()->Size();
        SearchResult result = Search(bench, request);
        const bool ask = asking && !result.hits.empty();
        return Answer{std::move(result), ask ? Questions(bench, request) : std::vector<Hit>(),
                      searched};
      },
      [this](Answer answer) {
        problem_.clear();
        searched_ = answer.searched;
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
  SearchRequest request = answered_;
  request.top *= 2;
  worker_.Post([this, request](Workbench& bench) { return Search(bench, request); },
               [this, top = request.top](SearchResult longer) { Append(top, std::move(longer)); },
               [this](const QString&) { exhausted_ = true; });
}

void Ranker::FetchAllMatches(const std::function<void()>& then) {
  if (!MatchesGoOn()) {
    then();
    return;
  }
  worker_.Post(
      [this, request = asked_](Workbench& bench) mutable {
        for (;;) {
          bench.job.ThrowIfCancelled();
          request.top *= 4;
          SearchResult result = Search(bench, request);
          if (result.likely_matches < request.top) return std::pair(request.top, std::move(result));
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
    bool knows_words;
    Recommendation advice;
    std::int64_t revision;
    bool hits_have_left;
  };
  loader_.Post(
      [this, hits = PicturesIn(result_.hits)](Workbench& bench) {
        const Collection& store = bench.Store();
        const auto has_left = [&](PictureId hit) { return !LoadPicture(store, hit); };
        const auto searcher = LoadedSearcher();
        return Loaded{searcher->Size(), searcher->KnowsWords(), searcher->CurrentRecommendation(),
                      CollectionRevision(store), std::ranges::any_of(hits, has_left)};
      },
      [this](Loaded loaded) {
        const bool differs = loaded.searchable != searchable_ || loaded.revision != revision_ ||
                             loaded.advice.families.size() != recommendation_.families.size();
        outdated_ |= differs && searchable_ > 0 && !result_.hits.empty();
        revision_ = loaded.revision;
        searchable_ = loaded.searchable;
        knows_words_ = loaded.knows_words;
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

SearchResult Ranker::Search(Workbench& bench, const SearchRequest& request) {
  const auto searcher = LoadedSearcher();
  if (searcher->Size() == 0) return {};
  return searcher->Search(WithoutMissingPictures(bench.Store(), request));
}

std::vector<Hit> Ranker::Questions(Workbench& bench, SearchRequest request) {
  request.top = 10;
  return LoadedSearcher()->Questions(WithoutMissingPictures(bench.Store(), request));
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
  Take({}, {});
}

void Ranker::Append(std::size_t top, SearchResult longer) {
  answered_.top = top;
  exhausted_ = longer.hits.size() < top;
  if (result_.likely_matches >= result_.hits.size()) {
    result_.likely_matches = std::max(result_.likely_matches, longer.likely_matches);
  }
  const std::vector<PictureId> pictures = PicturesIn(result_.hits);
  const std::unordered_set<PictureId> shown(pictures.begin(), pictures.end());
  for (Hit& hit : longer.hits) {
    if (!shown.contains(hit.picture)) result_.hits.push_back(std::move(hit));
  }
  Q_EMIT Extended();
}

}  // namespace akin::ui
