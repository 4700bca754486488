#include "ui/commands/folder_commands.h"

#include <QMenu>
#include <QStandardPaths>

#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {

namespace fs = std::filesystem;

fs::path SamplesFolder() { return "/usr/share/tuxpaint/stamps"; }

FolderCommands::FolderCommands(QWidget* window, Notices& notices, const Library& library,
                               Session& session, Updater& updater, PictureFiles& files,
                               const Actions& actions, BrowseList& browse)
    : QObject(window),
      window_(window),
      notices_(notices),
      library_(library),
      session_(session),
      updater_(updater),
      files_(files),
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
    session_.Adjust([&](SearchRequest& request) { request.filter.folder = browse_.Folder(); });
    actions_.results->trigger();
  });
  connect(include_, &QMenu::aboutToShow, this, &FolderCommands::ListExclusionsInMenu);
  connect(&library, &Library::Changed, this, &FolderCommands::AnnounceOffline);
  connect(&library, &Library::Changed, this, &FolderCommands::Enable);
  connect(&session, &Session::Changed, this, &FolderCommands::Enable);
  connect(&browse, &BrowseList::FolderChanged, this, &FolderCommands::Enable);
  Enable();
}

void FolderCommands::Add(const Paths& folders) {
  const auto first = std::make_shared<fs::path>();
  updater_.Edit(
      [folders, first](WorkerContext& context) {
        for (const fs::path& folder : folders) AddFolder(context.Store(), folder);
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
  connect(&library_, &Library::Changed, this, [this, action, folder] {
    if (!library_.Contents().folders.empty()) return;
    files_.Reader().Post(
        [folder](WorkerContext&) {
          std::error_code unreadable;
          return is_directory(folder, unreadable);
        },
        [action](bool there) { action->setVisible(there); });
  });
}

void FolderCommands::OfferToDropSamples() {
  if (!library_.HasFolder(SamplesFolder())) return;
  Q_EMIT notices_.Raised(
      {.topic = "samples",
       .text = tr("The sample pictures are still in the collection, and will show up in results."),
       .choices = {{tr("Remove the Samples"), [this] { Remove(SamplesFolder()); }}}});
}

void FolderCommands::AskToRelocate(const fs::path& folder) {
  const auto relocate = [this, folder](const fs::path& to) {
    updater_.Edit(
        [folder, to](WorkerContext& context) {
          RelocateFolder(context.Store(), folder, to);
          return tr("The folder is now at %1.").arg(PathText(to));
        },
        StopBrowsing(folder));
  };
  AskForFolder(window_, tr("Where Is “%1” Now?").arg(PathText(folder.filename())), relocate);
}

void FolderCommands::AskToExclude(const fs::path& folder) {
  const auto exclude = [this, folder] {
    updater_.Edit(
        [folder](WorkerContext& context) {
          const std::size_t left = ExcludeFolder(context.Store(), folder);
          return tr("%1 left the collection. To bring them back, use Collection › Include Again.")
              .arg(PicturesText(left));
        },
        StopBrowsing(folder));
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
  updater_.Edit(
      [folder](WorkerContext& context) {
        return tr("%1 left the collection.")
            .arg(PicturesText(RemoveFolder(context.Store(), folder)));
      },
      StopBrowsing(folder));
}

std::function<void()> FolderCommands::StopBrowsing(const fs::path& folder) {
  return [this, folder] {
    if (browse_.Folder() && Contains(folder, *browse_.Folder())) browse_.SetFolder(std::nullopt);
  };
}

void FolderCommands::ListExclusionsInMenu() {
  include_->clear();
  for (const fs::path& folder : library_.Contents().exclusions) {
    include_->addAction(WithoutMnemonics(PathText(folder)), this, [this, folder] {
      Q_EMIT notices_.Withdrawn("news");
      updater_.Edit([folder](WorkerContext& context) {
        IncludeFolder(context.Store(), folder);
        return QString();
      });
    });
  }
}

void FolderCommands::AnnounceOffline() {
  Paths offline;
  for (const Folder& folder : library_.Contents().folders) {
    if (folder.offline) offline.push_back(folder.path);
  }
  if (std::exchange(offline_, offline) == offline) return;
  Q_EMIT notices_.Withdrawn("offline");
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
                              updater_.Update();
                            }});
  Q_EMIT notices_.Raised(notice);
}

void FolderCommands::Enable() {
  const std::optional<fs::path>& folder = browse_.Folder();
  const bool added = folder && library_.HasFolder(*folder);
  actions_.relocate_folder->setEnabled(added);
  actions_.remove_folder->setEnabled(added);
  actions_.exclude_folder->setEnabled(folder && !added);
  actions_.limit_to_folder->setEnabled(folder && !IsBlank(session_.Request()));
  include_->menuAction()->setEnabled(!library_.Contents().exclusions.empty());
}

}  // namespace akin::ui
