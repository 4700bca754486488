#pragma once

#include <QWidget>

#include "ui/base/actions.h"
#include "ui/state/library.h"
#include "ui/state/session.h"

class QMenu;

namespace akin::ui {

// The limits and the folding of results, above their grid.
class ResultsBar : public QWidget {
  Q_OBJECT

 public:
  ResultsBar(const Library& library, Session& session, const Actions& actions);

 private:
  QToolButton* NewMenuButton(const QString& name, void (ResultsBar::*fill)(QMenu&));
  void FillFolderMenu(QMenu& menu);
  void AddFolders(QMenu& menu, const std::vector<FolderNode>& nodes);
  void AddFolder(QMenu& menu, const QString& text,
                 const std::optional<std::filesystem::path>& folder);
  void FillDateMenu(QMenu& menu);
  void AskForDays();
  void LimitDays(QDate first, QDate last);  // A null date sets no limit.
  void ShowLimits();

  const Library& library_;
  Session& session_;
  QToolButton* folder_;
  QToolButton* dates_;
  QAction* fold_;
};

}  // namespace akin::ui
