#pragma once

#include <QMenuBar>

#include "ui/base/actions.h"
#include "ui/commands/folder_commands.h"
#include "ui/commands/picture_commands.h"

namespace akin::ui {

// The menu bar, and the context menus that repeat parts of it.
class Menus : public QMenuBar {
  Q_OBJECT

 public:
  Menus(const Actions& actions, PictureCommands& pictures, FolderCommands& folders,
        const QList<QAction*>& panels);

  QMenu& ForPictures() const { return *for_pictures_; }
  QMenu& ForFolders() const { return *for_folders_; }

 private:
  QAction* NewThemeMenu();

  QMenu* for_pictures_ = new QMenu(this);
  QMenu* for_folders_ = new QMenu(this);
};

}  // namespace akin::ui
