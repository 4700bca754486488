#pragma once

#include "ui/keywords/tags.h"
#include "ui/state/ranker.h"

namespace akin::ui {

// While a keyword is taught, the open search asks about it, and its marks are the decisions.
class Teaching : public QObject {
  Q_OBJECT

 public:
  Teaching(QObject* owner, Notices& notices, Session& session, Ranker& ranker, Tags& tags);

  // `search` may be blank. See TeachKeyword.
  void Start(const std::string& keyword, const SearchRequest& search);

 Q_SIGNALS:
  void FilterWanted(const QString& filter);

 private:
  using Decisions = std::map<PictureId, Decision>;

  static Decisions DecisionsIn(const SearchRequest& request);
  void Open(const std::string& keyword, SearchRequest request);
  void FollowMarks();
  void Announce();
  void Stop();

  Notices& notices_;
  Session& session_;
  Ranker& ranker_;
  Tags& tags_;
  std::string keyword_;  // Empty unless teaching.
  std::weak_ptr<const void> search_;
  Decisions at_start_;
  Decisions applied_;
};

}  // namespace akin::ui
