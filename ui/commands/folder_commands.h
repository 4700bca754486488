#pragma once

#include "ui/base/actions.h"
#include "ui/grid/browse_list.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/picture_files.h"
#include "ui/state/session.h"
#include "ui/state/updater.h"

class QMenu;

namespace akin::ui {

std::filesystem::path SamplesFolder();

// Adding folders, and all that can be done to the one being browsed.
class FolderCommands : public QObject {
  Q_OBJECT

 public:
  FolderCommands(QWidget* window, Notices& notices, const Library& library, Session& session,
                 Updater& updater, PictureFiles& files, const Actions& actions, BrowseList& browse);

  void Add(const Paths& folders);
  QAction* IncludeMenu() const;

 Q_SIGNALS:
  void Added();

 private:
  void OfferIfThere(QAction* action, const std::filesystem::path& folder);  // On the welcome page.
  void OfferToDropSamples();
  void AskToRelocate(const std::filesystem::path& folder);
  void AskToExclude(const std::filesystem::path& folder);
  void AskToRemove(const std::filesystem::path& folder);
  void Remove(const std::filesystem::path& folder);
  std::function<void()> StopBrowsing(const std::filesystem::path& folder);
  void ListExclusionsInMenu();
  void AnnounceOffline();
  void Enable();

  QWidget* window_;
  Notices& notices_;
  const Library& library_;
  Session& session_;
  Updater& updater_;
  PictureFiles& files_;
  const Actions& actions_;
  BrowseList& browse_;
  QMenu* include_;
  Paths offline_;
};

}  // namespace akin::ui
