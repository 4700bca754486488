#include "ui/window/main_window.h"

#include <QDropEvent>
#include <QScreen>
#include <QSettings>

#include "ui/base/prompts.h"
#include "ui/base/text.h"
#include "ui/commands/help.h"
#include "ui/state/album.h"
#include "ui/window/menus.h"

namespace akin::ui {

MainWindow::MainWindow(Backend& backend, const Paths& paths)
    : backend_(backend),
      actions_(new Actions),
      browse_(new BrowseList(backend.notices, backend.library, backend.updater)),
      workspace_(new Workspace(new Viewer(backend.library.File(), backend.session, *actions_),
                               new CompareView(backend.library.File(), backend.session, *actions_),
                               *actions_)),
      search_box_(new SearchBox(backend.session, backend.notices, backend.library.File())),
      header_(new Header(*workspace_, *actions_, search_box_)),
      welcome_(new Welcome(*actions_)),
      folders_(new FolderCommands(this, backend.notices, backend.library, backend.session,
                                  backend.updater, backend.files, *actions_, *browse_)),
      open_(new OpenCommands(this, backend.notices, backend.library, backend.session, backend.files,
                             *actions_, *folders_)) {
  setWindowIcon(QIcon(QStringLiteral(":/akin.png")));
  setAcceptDrops(true);
  addActions(actions_->findChildren<QAction*>());
  frame_ = new Frame({header_, sidebar_, workspace_, welcome_, NewTray(), NewStatusArea()},
                     backend.notices, *actions_);
  setCentralWidget(frame_);
  AddViews();
  Menus* menus = AddCommands();
  AddSidebarSections(*menus);
  AddPanels();
  connect(workspace_, &Workspace::MenuRequested, menus,
          [menus](QPoint global) { menus->ForPictures().popup(global); });
  connect(folders_, &FolderCommands::Added, actions_->browse, &QAction::trigger);
  FollowSearch();
  ConnectSearchBox();
  ConnectWindowActions();
  actions_->setParent(this);  // Children are deleted in order, so it outlives the widgets.

  resize(QSize(1500, 940).boundedTo(screen()->availableSize() * 0.92));
  restoreGeometry(QSettings().value("geometry").toByteArray());
  workspace_->Back();
  Start(paths);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const bool exporting = backend_.exports.Busy();
  if ((exporting || backend_.searches.HasUnsavedStep()) && !std::exchange(quit_confirmed_, false)) {
    event->ignore();
    Confirm(this, exporting ? tr("Quit while exporting?") : tr("Quit without your last marks?"),
            exporting ? tr("The export will stay incomplete.")
                      : tr("They could not be saved. If the disk is full, make room first."),
            tr("Quit"), [this] {
              quit_confirmed_ = true;
              QTimer::singleShot(0, this, &QWidget::close);
            });
    return;
  }
  QSettings().setValue("geometry", saveGeometry());
  QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  // A picture that slips in the grid must not start a search.
  if (event->source() == nullptr && backend_.library.IsOpen()) AcceptPictures(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (AcceptPictures(*event)) open_->Open(*event->mimeData());
}

void MainWindow::FollowSearch() {
  const Session& session = backend_.session;
  // Refining in Found stays there.
  connect(&session, &Session::Asked, this, [this, &session] {
    const bool same_search = asked_search_.lock() == session.Current().row;
    asked_search_ = session.Current().row;
    (same_search && actions_->found->isChecked() ? actions_->found : actions_->results)->trigger();
  });
  connect(&backend_.searches, &SearchStore::Opened, actions_->found, &QAction::trigger);

  const auto show_search = [this, &session] {
    const std::string& name = session.Current().search.name;
    setWindowTitle(name.empty() ? tr("Akin") : tr("%1 – Akin").arg(Text(name)));
    const bool open = !IsBlank(session.Request());
    if (!open && workspace_->InSearch()) actions_->browse->trigger();
    actions_->results->setVisible(open);
    actions_->found->setVisible(open);
    const std::size_t found = KeptPictures(session.Request()).size() +
                              PicturesOf(UnmarkedMatches(session, backend_.ranker)).size();
    actions_->found->setData(CountText(found) + (backend_.ranker.MatchesGoOn() ? "+" : ""));
    frame_->SetMarksWait(session.MarksWait());
  };
  connect(&session, &Session::Changed, this, show_search);
  connect(&backend_.ranker, &Ranker::StatusChanged, this, show_search);
  show_search();
}

void MainWindow::ConnectSearchBox() {
  QAction* with_file = search_box_->addAction(Icon(Glyph::kPicture), QLineEdit::TrailingPosition);
  with_file->setText(actions_->ask_with_files->iconText());
  with_file->setToolTip(tr("Search with a picture from a file (Ctrl+O)"));
  connect(with_file, &QAction::triggered, actions_->ask_with_files, &QAction::trigger);
  for (const QAction* action : {actions_->search_box, actions_->ask_with_words}) {
    OnTrigger(action, this, [this] {
      workspace_->CurrentView().HasSearchBox() ? workspace_->Back() : actions_->browse->trigger();
      search_box_->setFocus(Qt::ShortcutFocusReason);
      search_box_->selectAll();
    });
  }
  connect(search_box_, &SearchBox::FilterChanged, this, [this](const QString& text) {
    browse_->SetFilter(text);
    if (text.isEmpty() || actions_->browse->isChecked()) return;
    const bool typing = search_box_->hasFocus();
    actions_->browse->trigger();
    if (typing) search_box_->setFocus();
  });
  connect(search_box_, &SearchBox::Left, workspace_, &Workspace::Back);
  connect(workspace_, &Workspace::FrontChanged, this,
          [this] { search_box_->SetInSearch(workspace_->InSearch()); });
}

void MainWindow::ConnectWindowActions() {
  connect(actions_->quit, &QAction::triggered, this, &QWidget::close);
  connect(actions_->full_screen, &QAction::triggered, this, [this] {
    setWindowState(windowState() ^ Qt::WindowFullScreen);
    frame_->Arrange();
  });
  connect(actions_->help, &QAction::triggered, this, [this] { ShowHelp(this, *actions_); });
  connect(actions_->about, &QAction::triggered, this,
          [this] { ShowAbout(this, backend_.library.File()); });
}

void MainWindow::Start(const Paths& paths) {
  Library& library = backend_.library;
  connect(&library, &Library::Opened, this, [this, paths] {
    if (!paths.empty()) open_->Open(paths);
  });
  connect(&library, &Library::UpkeepDue, this, [this] {
    const bool begun = backend_.updater.Work().Busy();
    if (!begun && !backend_.library.Contents().folders.empty()) backend_.updater.Update();
  });
  connect(&library, &Library::Changed, this,
          [this] { frame_->SetWelcoming(backend_.library.Contents().folders.empty()); });
  connect(&library, &Library::Unreadable, this, [this](const QString& reason) {
    if (backend_.library.IsOpen()) {
      backend_.notices.Warn(reason);
      return;
    }
    if (Safekeeper::IsDamage(reason)) return;  // It offers a repair.
    welcome_->ShowFailure(reason);
    frame_->SetWelcoming(true);
    for (QAction* action : actions_->findChildren<QAction*>()) {
      action->setEnabled(action == actions_->quit || action == actions_->about);
    }
  });
}

}  // namespace akin::ui
