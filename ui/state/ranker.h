#pragma once

#include <QObject>
#include <atomic>
#include <memory>
#include <mutex>

#include "core/ml/selection/recommendation.h"
#include "core/search/result.h"
#include "ui/base/worker.h"
#include "ui/state/session.h"

namespace akin {
class PreparedSearch;
class Searcher;
}  // namespace akin

namespace akin::ui {

// Keeps a ranking of the session's refined request. Answers to older requests are dropped.
class Ranker : public QObject {
  Q_OBJECT

 public:
  Ranker(const std::filesystem::path& collection_file, const Session& session);

  // The request that Result() answers.
  const SearchRequest& Request() const { return answered_; }
  // What gave Result(), for workers to ask further. Null if there is none.
  std::shared_ptr<const PreparedSearch> Prepared() const { return prepared_; }
  const SearchResult& Result() const { return result_; }
  std::span<const Hit> LikelyMatches() const {
    return std::span(result_.hits).first(std::min(result_.likely_matches, result_.hits.size()));
  }
  const QString& Problem() const { return problem_; }  // Why there is no result.
  const Recommendation& CurrentRecommendation() const { return recommendation_; }
  std::size_t Searchable() const { return searchable_; }
  std::size_t Searched() const { return searched_; }  // For Result(); more may have come since.
  std::size_t SearchableByWords() const { return searchable_by_words_; }
  bool Busy() const { return worker_.Busy(); }
  bool Loading() const { return loader_.Busy(); }  // See Reload.
  Worker& Work() { return worker_; }

  // The collection has changed since the results were ranked.
  bool Outdated() const { return outdated_; }

  // While asking, each round shows the pictures whose marks would teach most, in place of the hits.
  // It ends when the query changes.
  bool Asking() const { return asking_; }
  void SetAsking(bool asking);
  const std::vector<Hit>& Shown() const { return questions_.empty() ? result_.hits : questions_; }

  // Ranks for the words that the user is typing, so that Enter need not wait. Marks that wait for
  // Refine are anticipated likewise.
  void Anticipate(const std::string& text);

  void Rank();
  void Stop();
  bool HasMore() const { return !exhausted_ && !asking_; }
  void FetchMore();

  // Whether the cut-off lies beyond the hits fetched so far.
  bool MatchesGoOn() const { return !exhausted_ && result_.likely_matches >= result_.hits.size(); }
  void FetchAllMatches(const std::function<void()>& then);

  // Takes in the collection's changes. Results on show stay as they are, since the user may be
  // marking them, unless some have left the collection.
  void Reload();
  void ReloadAndRank();

  // For workers: it may block while the searcher is loaded.
  std::shared_ptr<const Searcher> LoadedSearcher();

 Q_SIGNALS:
  void Ranked();
  void Extended();  // The same ranking, with more hits at its end.
  void Anticipated(const std::vector<akin::Hit>& hits);  // These may well be shown next.
  void StatusChanged();
  void RecommendationChanged();

 private:
  struct Answer;
  struct Attempt;

  void Anticipate(const SearchRequest& request, bool asking);
  Answer Solve(Attempt& attempt, const Job& job);
  void Take(SearchResult result, std::vector<Hit> questions);
  void Fail(const QString& problem);
  void Append(std::size_t top, SearchResult longer);

  std::filesystem::path collection_file_;
  const Session& session_;
  SearchRequest asked_;
  SearchRequest answered_;
  std::shared_ptr<Attempt> anticipated_;
  std::shared_ptr<const PreparedSearch> prepared_;
  SearchResult result_;
  std::vector<Hit> questions_;
  bool asking_ = false;
  QString problem_;
  Recommendation recommendation_;
  std::size_t searchable_ = 0;
  std::size_t searched_ = 0;
  std::int64_t revision_ = 0;
  bool rank_once_loaded_ = false;
  std::size_t searchable_by_words_ = 0;
  bool outdated_ = false;
  bool exhausted_ = true;

  std::atomic<bool> searcher_is_stale_ = true;
  std::mutex searcher_mutex_;
  std::shared_ptr<const Searcher> searcher_;
  Worker loader_;
  Worker anticipator_;
  Worker worker_;
};

}  // namespace akin::ui
