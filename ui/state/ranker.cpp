#include "ui/state/ranker.h"

#include <QTimer>
#include <unordered_set>

#include "core/search/searcher.h"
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

struct Ranker::Answer {
  std::shared_ptr<const PreparedSearch> prepared;
  SearchResult result;
  std::vector<Hit> questions;
};

// Whichever worker comes first solves it, and the other waits for that answer.
struct Ranker::Attempt {
  std::optional<Answer> AnswerIfReady() {
    const std::unique_lock lock(mutex, std::try_to_lock);
    return lock ? answer : std::nullopt;
  }

  SearchRequest request;
  bool asking = false;
  std::mutex mutex;
  std::optional<Answer> answer;
};

Ranker::Ranker(const std::filesystem::path& collection_file, const Session& session)
    : collection_file_(collection_file),
      session_(session),
      loader_(collection_file),
      anticipator_(collection_file),
      worker_(collection_file) {
  connect(&session, &Session::Changed, this, [this] {
    if (FirstPageOf(session_.RefinedRequest()) != asked_) Rank();
    if (session_.MarksWait()) Anticipate(session_.Request(), asking_);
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
  Anticipate(session_.RequestWithWords(text), false);
}

void Ranker::Anticipate(const SearchRequest& request, bool asking) {
  anticipator_.Abandon();
  anticipated_ = std::make_shared<Attempt>(FirstPageOf(request), asking);
  // Nobody listens for a failure, which the search itself will report.
  anticipator_.Post(
      [this, attempt = anticipated_](WorkerContext& context) {
        return Solve(*attempt, context.job);
      },
      [this](const Answer& answer) {
        Q_EMIT Anticipated(answer.questions.empty() ? answer.result.hits : answer.questions);
      });
}

Ranker::Answer Ranker::Solve(Attempt& attempt, const Job& job) {
  const std::scoped_lock lock(attempt.mutex);
  if (attempt.answer) return *attempt.answer;
  const auto searcher = LoadedSearcher();
  if (searcher->Size() == 0) return {};
  Answer answer{searcher->Prepare(attempt.request, job)};
  answer.result = answer.prepared->Results(attempt.request.top, job);
  if (attempt.asking) answer.questions = answer.prepared->Questions(kQuestions, job);
  // Keywords and stars change without a new searcher, and with them what passes a filter.
  if (attempt.request.filter.where.empty()) attempt.answer = answer;
  return answer;
}

void Ranker::Rank() {
  if (session_.Request().query != asked_.query) asking_ = false;
  asked_ = FirstPageOf(session_.RefinedRequest());
  outdated_ = false;
  worker_.Abandon();
  std::shared_ptr<Attempt> attempt = std::exchange(anticipated_, nullptr);
  if (!attempt || attempt->request != asked_ || attempt->asking != asking_) {
    anticipator_.Abandon();
    attempt = std::make_shared<Attempt>(asked_, asking_);
  }
  if (IsBlank(asked_)) {
    Fail({});
    return;
  }
  const auto take = [this](Answer answer) {
    problem_.clear();
    searched_ = answer.result.searched;
    prepared_ = std::move(answer.prepared);
    Take(std::move(answer.result), std::move(answer.questions));
  };
  // Taken at once, it saves painting the old results again.
  if (std::optional<Answer> ready = attempt->AnswerIfReady()) return take(std::move(*ready));

  // Another query's results must not pass for this one's. A quick answer replaces them directly.
  QTimer::singleShot(std::chrono::milliseconds(200), this, [this, query = asked_.query] {
    if (query != asked_.query || query == answered_.query) return;
    answered_ = asked_;
    prepared_.reset();
    result_ = {};
    questions_.clear();
    exhausted_ = true;
    Q_EMIT Ranked();
    Q_EMIT StatusChanged();
  });
  worker_.Post([this, attempt](WorkerContext& context) { return Solve(*attempt, context.job); },
               take, [this](const QString& problem) { Fail(problem); });
}

void Ranker::Stop() {
  anticipator_.Abandon();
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
  anticipated_.reset();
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
