#pragma once

#include "ui/keywords/tags.h"
#include "ui/keywords/teaching.h"
#include "ui/window/workspace.h"

namespace akin::ui {

// Setting keywords and stars on the chosen pictures, teaching, and writing sidecars.
class KeywordCommands : public QObject {
  Q_OBJECT

 public:
  KeywordCommands(QWidget* window, const Session& session, Tags& tags, Teaching& teaching,
                  const Actions& actions, Workspace& workspace);

  void DecideOnChosen(const QStringList& keywords, Decision decision);
  // Only for those of the chosen pictures that it is suggested for.
  void AnswerSuggestion(const std::string& keyword, Decision decision);

 private:
  std::vector<PictureId> Chosen() const;
  void Ask(const QString& title, const QString& label, const QString& verb, const QString& text,
           const std::function<void(const QString&)>& then);
  void AskAndDecide(Decision decision);
  void AskAndTeach();
  void Rate(int stars);
  void Enable();

  QWidget* window_;
  const Session& session_;
  Tags& tags_;
  Teaching& teaching_;
  const Actions& actions_;
  Workspace& workspace_;
  QString last_keywords_;
};

}  // namespace akin::ui
