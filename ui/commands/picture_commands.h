#pragma once

#include "ui/window/workspace.h"

class QMenu;

namespace akin::ui {

// Taking the chosen pictures elsewhere.
class PictureCommands : public QObject {
  Q_OBJECT

 public:
  PictureCommands(QWidget* window, Backend& backend, const Actions& actions, Workspace& workspace);

  QAction* OpenWithMenu() const;

 private:
  void CopyPaths();
  void ListPrograms();
  void OnFiles(std::vector<PictureId> pictures, const std::function<void(const Paths&)>& errand);

  Backend& backend_;
  Workspace& workspace_;
  QMenu* open_with_;
};

}  // namespace akin::ui
