#include "ui/commands/folder_commands.h"

#include <QMenu>
#include <QStandardPaths>

#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {

namespace fs = std::filesystem;

fs::path SamplesFolder() { return "/usr/share/tuxpaint/stamps"; }

FolderCommands::FolderCommands(QWidget* window, Backend& backend, const Actions& actions,
                               BrowseList& browse)
    : QObject(window),
      window_(window),
      backend_(backend),
      actions_(actions),
      browse_(browse),
      include_(new QMenu(tr("&Include Again"), window)) {
  OnTrigger(actions.add_folder, this, [this] {
    AskForFolder(window_, tr("Add Folder"), [this](const fs::path& folder) { Add({folder}); });
  });
  OfferIfThere(actions.add_pictures_folder,
               ToPath(QStandardPaths::writableLocation(QStandardPaths::PicturesLocation)));
  OfferIfThere(actions.add_samples, SamplesFolder());

  OnTrigger(actions.relocate_folder, this, [this] { AskToRelocate(*browse_.Folder()); });
  OnTrigger(actions.exclude_folder, this, [this] { AskToExclude(*browse_.Folder()); });
  OnTrigger(actions.remove_folder, this, [this] { AskToRemove(*browse_.Folder()); });
  OnTrigger(actions.limit_to_folder, this, [this] {
    backend_.session.Adjust(
        [&](SearchRequest& request) { request.filter.folder = browse_.Folder(); });
    actions_.results->trigger();
  });
  connect(include_, &QMenu::aboutToShow, this, &FolderCommands::ListExclusionsInMenu);
  connect(&backend.library, &Library::Changed, this, &FolderCommands::AnnounceOffline);
  connect(&backend.library, &Library::Changed, this, &FolderCommands::Enable);
  connect(&backend.session, &Session::Changed, this, &FolderCommands::Enable);
  connect(&browse, &BrowseList::FolderChanged, this, &FolderCommands::Enable);
  Enable();
}

void FolderCommands::Add(const Paths& folders) {
  const auto first = std::make_shared<fs::path>();
  backend_.updater.Edit(
      [folders, first](Workbench& bench) {
        for (const fs::path& folder : folders) AddFolder(bench.Store(), folder);
        *first = weakly_canonical(folders.front());
        return QString();
      },
      [this, first, alone = folders.size() == 1] {
        browse_.SetFolder(alone ? std::optional(*first) : std::nullopt);
        if (*first != SamplesFolder()) OfferToDropSamples();
        Q_EMIT Added();
      });
}

QAction* FolderCommands::IncludeMenu() const { return include_->menuAction(); }

void FolderCommands::OfferIfThere(QAction* action, const fs::path& folder) {
  OnTrigger(action, this, [this, folder] { Add({folder}); });
  action->setVisible(false);
  connect(&backend_.library, &Library::Changed, this, [this, action, folder] {
    if (!backend_.library.Contents().folders.empty()) return;
    backend_.lookups.Post(
        [folder](Workbench&) {
          std::error_code unreadable;
          return is_directory(folder, unreadable);
        },
        [action](bool there) { action->setVisible(there); });
  });
}

void FolderCommands::OfferToDropSamples() {
  if (!backend_.library.HasFolder(SamplesFolder())) return;
  Q_EMIT backend_.notices.Raised(
      {.topic = "samples",
       .text = tr("The sample pictures are still in the collection, and will show up in results."),
       .choices = {{tr("Remove the Samples"), [this] { Remove(SamplesFolder()); }}}});
}

void FolderCommands::AskToRelocate(const fs::path& folder) {
  const auto relocate = [this, folder](const fs::path& to) {
    backend_.updater.Edit(
        [folder, to](Workbench& bench) {
          RelocateFolder(bench.Store(), folder, to);
          return tr("The folder is now at %1.").arg(PathText(to));
        },
        Leaving(folder));
  };
  AskForFolder(window_, tr("Where Is “%1” Now?").arg(PathText(folder.filename())), relocate);
}

void FolderCommands::AskToExclude(const fs::path& folder) {
  const auto exclude = [this, folder] {
    backend_.updater.Edit(
        [folder](Workbench& bench) {
          const std::size_t left = ExcludeFolder(bench.Store(), folder);
          return tr("%1 left the collection. To bring them back, use Collection › Include Again.")
              .arg(PicturesText(left));
        },
        Leaving(folder));
  };
  Confirm(window_, tr("Exclude %1?").arg(PathText(folder)),
          tr("Akin will pass over this folder. Your files stay as they are."), tr("Exclude"),
          exclude);
}

void FolderCommands::AskToRemove(const fs::path& folder) {
  Confirm(window_, tr("Remove %1 from the collection?").arg(PathText(folder)),
          tr("Your files stay as they are, and your marks are kept in case you add it again."),
          tr("Remove"), [this, folder] { Remove(folder); });
}

void FolderCommands::Remove(const fs::path& folder) {
  backend_.updater.Edit(
      [folder](Workbench& bench) {
        return tr("%1 left the collection.").arg(PicturesText(RemoveFolder(bench.Store(), folder)));
      },
      Leaving(folder));
}

std::function<void()> FolderCommands::Leaving(const fs::path& folder) {
  return [this, folder] {
    if (browse_.Folder() && Contains(folder, *browse_.Folder())) browse_.SetFolder(std::nullopt);
  };
}

void FolderCommands::ListExclusionsInMenu() {
  include_->clear();
  for (const fs::path& folder : backend_.library.Contents().exclusions) {
    include_->addAction(WithoutMnemonics(PathText(folder)), this, [this, folder] {
      Q_EMIT backend_.notices.Withdrawn("news");
      backend_.updater.Edit([folder](Workbench& bench) {
        IncludeFolder(bench.Store(), folder);
        return QString();
      });
    });
  }
}

void FolderCommands::AnnounceOffline() {
  Paths offline;
  for (const Folder& folder : backend_.library.Contents().folders) {
    if (folder.offline) offline.push_back(folder.path);
  }
  if (std::exchange(offline_, offline) == offline) return;
  Q_EMIT backend_.notices.Withdrawn("offline");
  if (offline.empty()) return;
  Notice notice{.topic = "offline", .warning = true};
  if (offline.size() == 1) {
    notice.text =
        tr("%1 is offline. Its pictures can still be searched.").arg(PathText(offline[0]));
    notice.choices.push_back(
        {tr("Locate…"), [this, folder = offline[0]] { AskToRelocate(folder); }});
  } else {
    notice.text = tr("%1 folders are offline. Their pictures can still be searched. Right-click "
                     "one that has moved to locate it.")
                      .arg(offline.size());
  }
  notice.choices.push_back({tr("Check Again"), [this] {
                              offline_.clear();
                              backend_.updater.Update();
                            }});
  Q_EMIT backend_.notices.Raised(notice);
}

void FolderCommands::Enable() {
  const std::optional<fs::path>& folder = browse_.Folder();
  const bool added = folder && backend_.library.HasFolder(*folder);
  actions_.relocate_folder->setEnabled(added);
  actions_.remove_folder->setEnabled(added);
  actions_.exclude_folder->setEnabled(folder && !added);
  actions_.limit_to_folder->setEnabled(folder && !IsBlank(backend_.session.Request()));
  include_->menuAction()->setEnabled(!backend_.library.Contents().exclusions.empty());
}

}  // namespace akin::ui
