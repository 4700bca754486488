#pragma once

#include <optional>

#include "ui/commands/folder_commands.h"

class QMimeData;

namespace akin::ui {

// Takes in what is opened, dropped or pasted. Folders are added. Pictures get the role in the
// present search, or without one begin a new search.
class Intake : public QObject {
  Q_OBJECT

 public:
  Intake(QWidget* window, Backend& backend, const Actions& actions, FolderCommands& folders);

  void Take(const QMimeData& data, std::optional<Role> role = {});
  void Take(const Paths& paths, std::optional<Role> role = {});

 private:
  struct Haul;

  void Use(const Haul& haul, std::optional<Role> role);

  Backend& backend_;
  FolderCommands& folders_;
};

}  // namespace akin::ui
