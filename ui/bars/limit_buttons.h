#pragma once

#include <QWidget>

#include "ui/base/widgets.h"
#include "ui/state/library.h"
#include "ui/state/session.h"

class QMenu;

namespace akin::ui {

// Limit the results by folder and by date.
class LimitButtons : public QWidget {
  Q_OBJECT

 public:
  LimitButtons(const Library& library, Session& session);

 private:
  QToolButton* NewLimitButton(const QString& name, Glyph glyph, void (LimitButtons::*fill)(QMenu&));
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
};

}  // namespace akin::ui
