#pragma once

#include "ui/state/notices.h"
#include "ui/state/picture_files.h"
#include "ui/state/ranker.h"
#include "ui/state/session.h"
#include "ui/window/workspace.h"

class QMenu;

namespace akin::ui {

// Taking the chosen pictures elsewhere.
class PictureCommands : public QObject {
  Q_OBJECT

 public:
  PictureCommands(QWidget* window, Notices& notices, Session& session, Ranker& ranker,
                  PictureFiles& files, Worker& exports, const Actions& actions,
                  Workspace& workspace);

  QAction* OpenWithMenu() const;

 private:
  void Export(QWidget* window);
  void CopyPaths();
  void ListPrograms();
  void OnFiles(std::vector<PictureId> pictures, const std::function<void(const Paths&)>& use);

  Notices& notices_;
  Session& session_;
  Ranker& ranker_;
  PictureFiles& files_;
  Worker& exports_;
  Workspace& workspace_;
  QMenu* open_with_;
};

}  // namespace akin::ui
