#pragma once

#include <QWidget>

#include "ui/state/backend.h"

class QComboBox;
class QLabel;
class QTreeWidget;

namespace akin::ui {

// The method, the axes and the vote, in the words of the papers.
class ExpertPanel : public QWidget {
  Q_OBJECT

 public:
  explicit ExpertPanel(Backend& backend);

 private:
  void ShowRound();
  void ShowVote();

  Backend& backend_;
  QComboBox* method_;
  QLabel* summary_;
  QTreeWidget* vote_;
};

}  // namespace akin::ui
