#pragma once

#include <QWidget>

#include "ui/state/library.h"
#include "ui/state/ranker.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

class QComboBox;
class QLabel;
class QTreeWidget;

namespace akin::ui {

// The method, the axes and the vote, in the words of the papers.
class ExpertPanel : public QWidget {
  Q_OBJECT

 public:
  ExpertPanel(const Library& library, Session& session, Ranker& ranker, Thumbnails& thumbnails);

 private:
  void ShowRound();
  void ShowVote();

  Session& session_;
  Ranker& ranker_;
  QComboBox* method_;
  QLabel* summary_;
  QTreeWidget* vote_;
};

}  // namespace akin::ui
