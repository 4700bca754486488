#pragma once

#include "ui/base/actions.h"
#include "ui/state/backend.h"

namespace akin::ui {

// Updating, the list of skipped files, and backups.
class CollectionCommands : public QObject {
  Q_OBJECT

 public:
  CollectionCommands(QWidget* window, Backend& backend, const Actions& actions);

 private:
  void ShowSkipped();
  void BackUp(const std::filesystem::path& file);
  void Restore(const std::filesystem::path& file);

  QWidget* window_;
  Backend& backend_;
};

}  // namespace akin::ui
