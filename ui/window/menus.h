#pragma once

#include <QMenu>

#include "ui/base/actions.h"
#include "ui/commands/folder_commands.h"
#include "ui/commands/picture_commands.h"

namespace akin::ui {

// Fills the main menu, and makes the context menus that repeat parts of it.
class Menus : public QObject {
  Q_OBJECT

 public:
  Menus(QMenu& main, const Actions& actions, PictureCommands& pictures, FolderCommands& folders);

  QMenu& ForPictures() const { return *for_pictures_; }
  QMenu& ForFolders() const { return *for_folders_; }

 private:
  QMenu* for_pictures_;
  QMenu* for_folders_;
};

}  // namespace akin::ui
