#pragma once

#include "ui/base/actions.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/updater.h"

namespace akin::ui {

// Updating, the list of skipped files, and backups.
class CollectionCommands : public QObject {
  Q_OBJECT

 public:
  CollectionCommands(QWidget* window, Notices& notices, const Library& library, Updater& updater,
                     Worker& exports, const Actions& actions);

 private:
  void ShowSkipped();
  void BackUp(const std::filesystem::path& file);
  void Restore(const std::filesystem::path& file);

  QWidget* window_;
  Notices& notices_;
  const Library& library_;
  Updater& updater_;
  Worker& exports_;
};

}  // namespace akin::ui
