#pragma once

#include "ui/base/actions.h"
#include "ui/grid/browse_list.h"
#include "ui/state/backend.h"

class QMenu;

namespace akin::ui {

std::filesystem::path SamplesFolder();

// Adding folders, and all that can be done to the one being browsed.
class FolderCommands : public QObject {
  Q_OBJECT

 public:
  FolderCommands(QWidget* window, Backend& backend, const Actions& actions, BrowseList& browse);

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
  std::function<void()> Leaving(const std::filesystem::path& folder);
  void ListExclusionsInMenu();
  void AnnounceOffline();
  void Enable();

  QWidget* window_;
  Backend& backend_;
  const Actions& actions_;
  BrowseList& browse_;
  QMenu* include_;
  Paths offline_;
};

}  // namespace akin::ui
