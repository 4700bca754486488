#pragma once

#include "ui/window/workspace.h"

namespace akin::ui {

// Asking, marking, refining and saving.
class SearchCommands : public QObject {
  Q_OBJECT

 public:
  SearchCommands(QWidget* window, Backend& backend, const Actions& actions, Workspace& workspace);

 private:
  std::vector<Example> ChosenExamples() const;
  void Mark(Role role);
  void Save();
  void AnnounceQuestions();
  void Enable();

  QWidget* window_;
  Backend& backend_;
  const Actions& actions_;
  Workspace& workspace_;
};

}  // namespace akin::ui
