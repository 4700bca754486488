#pragma once

#include "ui/keywords/tags.h"
#include "ui/state/notices.h"
#include "ui/state/ranker.h"
#include "ui/state/search_store.h"
#include "ui/state/session.h"
#include "ui/window/workspace.h"

namespace akin::ui {

// Asking, marking, refining and saving.
class SearchCommands : public QObject {
  Q_OBJECT

 public:
  SearchCommands(QWidget* window, Notices& notices, Session& session, SearchStore& searches,
                 Ranker& ranker, Tags& tags, const Actions& actions, Workspace& workspace);

 private:
  std::vector<Example> ChosenExamples() const;
  void Mark(Role role);
  void Save();
  void AnnounceQuestions();
  void Enable();

  QWidget* window_;
  Notices& notices_;
  Session& session_;
  SearchStore& searches_;
  Ranker& ranker_;
  const Tags& tags_;
  const Actions& actions_;
  Workspace& workspace_;
};

}  // namespace akin::ui
