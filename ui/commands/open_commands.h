#pragma once

#include <optional>

#include "ui/commands/folder_commands.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/picture_files.h"
#include "ui/state/session.h"

class QMimeData;

namespace akin::ui {

// Takes in what is opened, dropped or pasted. Folders are added. Pictures get the role in the
// present search, or without one begin a new search.
class OpenCommands : public QObject {
  Q_OBJECT

 public:
  OpenCommands(QWidget* window, Notices& notices, const Library& library, Session& session,
               PictureFiles& files, const Actions& actions, FolderCommands& folders);

  void Open(const QMimeData& data, std::optional<Role> role = {});
  void Open(const Paths& paths, std::optional<Role> role = {});

 private:
  struct Input;

  void Use(const Input& input, std::optional<Role> role);

  Notices& notices_;
  const Library& library_;
  Session& session_;
  PictureFiles& files_;
  FolderCommands& folders_;
};

}  // namespace akin::ui
