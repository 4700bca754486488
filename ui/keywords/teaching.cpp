#include "ui/keywords/teaching.h"

#include "core/pipeline/keywords/suggestions.h"
#include "core/store/filter/terms.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/keywords/taught_keywords.h"
#include "ui/base/text.h"

namespace akin::ui {

Teaching::Teaching(QObject* owner, Notices& notices, Session& session, Ranker& ranker, Tags& tags)
    : QObject(owner), notices_(notices), session_(session), ranker_(ranker), tags_(tags) {
  connect(&session, &Session::Changed, this, &Teaching::FollowMarks);
  connect(&ranker, &Ranker::Ranked, this, &Teaching::Announce);
}

void Teaching::Start(const std::string& keyword, const SearchRequest& search) {
  Stop();
  const bool by_words = ranker_.SearchableByWords() > 0;
  tags_.Change([=](Collection& store) { return TeachKeyword(store, keyword, search, by_words); },
               {});
  tags_.Editor().Post(
      [=](WorkerContext& context) {
        const std::string tidy = TidyKeyword(keyword);
        return std::pair(tidy, RequestForKeyword(context.Store(), tidy, by_words));
      },
      [this](std::pair<std::string, SearchRequest> lesson) {
        // Otherwise TeachKeyword has said why not.
        if (!lesson.second.query.empty()) Open(lesson.first, std::move(lesson.second));
      });
}

void Teaching::Open(const std::string& keyword, SearchRequest request) {
  Stop();
  request.fold = session_.Request().fold;
  at_start_ = applied_ = DecisionsIn(request);
  OpenSearch lesson;
  lesson.search.history.front().request = std::move(request);
  session_.Open(std::move(lesson));
  keyword_ = keyword;
  search_ = session_.Current().row;
  tags_.SetTeaching(true);
  ranker_.SetAsking(true);
  Announce();
}

Teaching::Decisions Teaching::DecisionsIn(const SearchRequest& request) {
  Decisions decisions;
  for (const auto* examples : {&request.query, &request.relevant, &request.irrelevant}) {
    for (const Example& example : *examples) {
      if (!example.picture) continue;
      decisions[*example.picture] =
          examples == &request.irrelevant ? Decision::kRejected : Decision::kConfirmed;
    }
  }
  return decisions;
}

// A picture that loses its mark goes back to what it was, so clearing marks takes no old keyword.
void Teaching::FollowMarks() {
  if (keyword_.empty()) return;
  if (search_.lock() != session_.Current().row) return Stop();
  Decisions now = DecisionsIn(session_.Request());
  now.insert(at_start_.begin(), at_start_.end());
  for (const auto& [picture, decision] : applied_) now.try_emplace(picture, Decision::kNone);
  std::map<Decision, std::vector<PictureId>> changes;
  for (const auto& [picture, decision] : now) {
    if (std::exchange(applied_[picture], decision) != decision)
      changes[decision].push_back(picture);
  }
  if (changes.empty()) return;
  tags_.ChangeWithoutUndo([changes, keyword = keyword_](Collection& store) {
    for (const auto& [decision, pictures] : changes) Decide(store, pictures, keyword, decision);
  });
}

// It takes the place of the notice of Ask Me.
void Teaching::Announce() {
  if (keyword_.empty()) return;
  const auto [left, or_more] = EstimateMatchesLeft(ranker_.Result().hits);
  const QString estimate = ranker_.Busy() && ranker_.Result().hits.empty() ? QString()
                           : or_more ? tr("%1 or more are left.").arg(CountText(left))
                           : left == 0
                               ? tr("No likely one is left.")
                               : Counted(left, tr("About 1 is left."), tr("About %1 are left."));
  const auto next_page = [this] {
    session_.Refine();
    ranker_.SetAsking(true);
    Announce();
  };
  const auto finish = [this] {
    const QString filter = Text(TermText("suggested", keyword_));
    Stop();
    session_.Start({});
    Q_EMIT FilterWanted(filter);
  };
  Q_EMIT notices_.Raised(
      {.topic = "questions",
       .text = tr("Teaching %1: Y confirms, N rejects. %2").arg(QuotedText(keyword_), estimate),
       .choices = {{tr("Next Page"), next_page}, {tr("Finish"), finish}},
       .on_dismissed = [this] { Stop(); }});
}

void Teaching::Stop() {
  if (std::exchange(keyword_, {}).empty()) return;
  Q_EMIT notices_.Withdrawn("questions");
  tags_.SetTeaching(false);
}

}  // namespace akin::ui
