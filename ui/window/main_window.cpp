#include "ui/window/main_window.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

#include "ui/bars/notice_bar.h"
#include "ui/bars/tray.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"
#include "ui/commands/collection_commands.h"
#include "ui/commands/help.h"
#include "ui/commands/model_offer.h"
#include "ui/commands/picture_commands.h"
#include "ui/commands/search_commands.h"
#include "ui/panels/expert_panel.h"
#include "ui/panels/features_panel.h"
#include "ui/panels/folder_tree.h"
#include "ui/panels/saved_list.h"
#include "ui/panels/why_panel.h"
#include "ui/window/menus.h"
#include "ui/window/status_bar.h"

namespace akin::ui {
namespace {

QScrollArea* Scrolling(QWidget* content) {
  auto* area = new QScrollArea;
  area->setFrameShape(QFrame::NoFrame);
  area->setWidgetResizable(true);
  area->setWidget(content);
  return area;
}

template <class T>
T* OwnedBy(QObject* owner, T* object) {
  object->setParent(owner);
  return object;
}

}  // namespace

MainWindow::MainWindow(Backend& backend, const Paths& paths)
    : backend_(backend),
      actions_(OwnedBy(this, new Actions)),
      browse_(new BrowseList(backend.notices, backend.library, backend.updater)),
      results_(new ResultList(backend.session, backend.ranker, backend.updater, backend.files)),
      workspace_(new Workspace(backend, *actions_, *browse_, *results_)),
      folders_(new FolderCommands(this, backend.notices, backend.library, backend.session,
                                  backend.updater, backend.files, *actions_, *browse_)),
      open_(new OpenCommands(this, backend.notices, backend.library, backend.session, backend.files,
                             *actions_, *folders_)),
      welcome_(new Welcome(*actions_)) {
  setWindowIcon(QIcon(QStringLiteral(":/akin.png")));
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  setCentralWidget(NewMiddle());
  library_dock_ = NewDock("library", tr("F&olders"), tr("F9"), NewLibraryPanel());
  features_dock_ = NewDock("insight", tr("Features &Panel"), tr("F4"), NewFeaturesPanel());
  addDockWidget(Qt::LeftDockWidgetArea, library_dock_);
  addDockWidget(Qt::RightDockWidgetArea, features_dock_);
  tray_ = NewTrayBar();
  addToolBar(Qt::BottomToolBarArea, tray_);
  setStatusBar(new StatusBar(backend.notices, backend.library, backend.ranker, backend.updater,
                             backend.files, backend.exports, backend.installer, *actions_,
                             *workspace_));

  new SearchCommands(this, backend.notices, backend.session, backend.searches, backend.ranker,
                     *actions_, *workspace_);
  new CollectionCommands(this, backend.notices, backend.library, backend.updater, backend.exports,
                         *actions_);
  new ModelOffer(this, backend, *actions_);
  auto* pictures = new PictureCommands(this, backend.notices, backend.session, backend.ranker,
                                       backend.files, backend.exports, *actions_, *workspace_);
  auto* menus = new Menus(*actions_, *pictures, *folders_,
                          {library_dock_->toggleViewAction(), features_dock_->toggleViewAction()});
  setMenuBar(menus);
  connect(workspace_, &Workspace::MenuRequested, menus,
          [menus](QPoint global) { menus->ForPictures().popup(global); });
  connect(folder_tree_, &QWidget::customContextMenuRequested, menus, [this, menus](QPoint point) {
    menus->ForFolders().popup(folder_tree_->mapToGlobal(point));
  });
  ConnectWindowActions();

  // Children are deleted in order, so these outlive the widgets that show them.
  browse_->setParent(this);
  results_->setParent(this);

  const QSettings settings;
  resize(QSize(1500, 940).boundedTo(screen()->availableSize() - QSize(0, 30)));
  resizeDocks({library_dock_, features_dock_}, {200, 345}, Qt::Horizontal);
  restoreGeometry(settings.value("geometry").toByteArray());
  restoreState(settings.value("layout").toByteArray());
  workspace_->ShowBrowse();
  Start(paths);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (backend_.exports.Busy() && !std::exchange(quit_confirmed_, false)) {
    event->ignore();
    Confirm(this, tr("Quit while exporting?"), tr("The export will stay incomplete."), tr("Quit"),
            [this] {
              quit_confirmed_ = true;
              QTimer::singleShot(0, this, &QWidget::close);
            });
    return;
  }
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("layout", hidden_layout_ ? *hidden_layout_ : saveState());
  QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  // A picture that slips in the grid must not start a search.
  if (event->source() == nullptr && backend_.library.IsOpen()) AcceptPictures(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (AcceptPictures(*event)) open_->Open(*event->mimeData());
}

QWidget* MainWindow::NewMiddle() {
  pages_->addWidget(workspace_);
  pages_->addWidget(welcome_);

  // All that comes and goes lies below the pictures, where it pushes none aside.
  auto* middle = new QWidget;
  auto* column = new QVBoxLayout(middle);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(pages_, 1);
  column->addWidget(new NoticeBar(backend_.notices));
  return middle;
}

QToolBar* MainWindow::NewTrayBar() {
  auto* tray = new Tray(backend_.session, backend_.ranker, backend_.small_thumbnails, *actions_);
  connect(tray, &Tray::ViewRequested, workspace_, &Workspace::ViewAlone);
  connect(tray, &Tray::Dropped, this,
          [this](const QMimeData& dropped, Role role) { open_->Open(dropped, role); });
  auto* bar = new QToolBar;
  bar->setObjectName("tray");
  bar->setMovable(false);
  bar->layout()->setContentsMargins({});
  bar->addWidget(tray);
  return bar;
}

QWidget* MainWindow::NewLibraryPanel() {
  auto* tree = new FolderTree(backend_.library, *browse_);
  connect(tree, &FolderTree::Chosen, workspace_, &Workspace::ShowBrowse);
  connect(folders_, &FolderCommands::Added, workspace_, &Workspace::ShowBrowse);
  connect(actions_->browse, &QAction::toggled, tree, &FolderTree::SetBrowsing);
  folder_tree_ = tree;
  auto* panel = new QWidget;
  auto* column = new QVBoxLayout(panel);
  column->setContentsMargins({});
  column->setSpacing(0);
  const auto add = [column](const QString& title, QAction* action, QWidget* list, int stretch) {
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(10, 5, 2, 5);
    heading->addWidget(HeadingLabel(title), 1);
    heading->addWidget(NewButton(action));
    column->addLayout(heading);
    column->addWidget(list, stretch);
  };
  add(tr("Folders"), actions_->add_folder, tree, 3);
  column->addWidget(NewRule(Qt::Horizontal));
  add(tr("Saved searches"), actions_->save_search,
      new SavedList(backend_.session, backend_.searches), 1);
  return panel;
}

QWidget* MainWindow::NewFeaturesPanel() {
  auto* why = new WhyPanel(backend_.library, backend_.ranker);
  auto* tabs = new QTabWidget;
  tabs->setAccessibleName(tr("Features panel"));
  tabs->setDocumentMode(true);
  tabs->addTab(Scrolling(new FeaturesPanel(backend_.session, backend_.ranker, backend_.updater)),
               tr("Features"));
  const int why_tab = tabs->addTab(Scrolling(why), tr("Why this result?"));
  tabs->addTab(new ExpertPanel(backend_.library, backend_.session, backend_.ranker,
                               backend_.small_thumbnails),
               tr("Expert"));
  connect(workspace_, &Workspace::SelectionChanged, why,
          [this, why] { why->SetPicture(workspace_->Current()); });
  connect(actions_->why, &QAction::triggered, tabs, [this, tabs, why_tab] {
    features_dock_->show();
    tabs->setCurrentIndex(why_tab);
  });
  return tabs;
}

QDockWidget* MainWindow::NewDock(const char* name, const QString& title, const QKeySequence& key,
                                 QWidget* content) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(name);
  dock->setFeatures(QDockWidget::DockWidgetClosable);
  dock->setTitleBarWidget(new QWidget);
  dock->setWidget(content);
  dock->toggleViewAction()->setShortcut(key);
  return dock;
}

void MainWindow::ConnectWindowActions() {
  connect(actions_->quit, &QAction::triggered, this, &QWidget::close);
  connect(actions_->full_screen, &QAction::triggered, this, [this] {
    setWindowState(windowState() ^ Qt::WindowFullScreen);
    ShowOrHidePanels();
  });
  connect(workspace_, &Workspace::currentChanged, this, &MainWindow::ShowOrHidePanels);
  connect(actions_->help, &QAction::triggered, this, [this] { ShowHelp(this, *actions_); });
  connect(actions_->about, &QAction::triggered, this,
          [this] { ShowAbout(this, backend_.library.File()); });
  connect(&backend_.session, &Session::Changed, this, &MainWindow::ShowTitle);
  ShowTitle();
}

void MainWindow::Start(const Paths& paths) {
  Library& library = backend_.library;
  connect(&library, &Library::Opened, this, [this, paths] {
    if (!backend_.library.Contents().folders.empty()) backend_.updater.Update();
    if (!paths.empty()) open_->Open(paths);
  });
  connect(&library, &Library::Changed, this,
          [this] { ShowWelcome(backend_.library.Contents().folders.empty()); });
  connect(&library, &Library::Unreadable, this, [this](const QString& reason) {
    if (backend_.library.IsOpen()) {
      backend_.notices.Warn(reason);
      return;
    }
    welcome_->ShowFailure(reason);
    ShowWelcome(true);
    for (QAction* action : actions_->findChildren<QAction*>()) {
      action->setEnabled(action == actions_->quit || action == actions_->about);
    }
  });
}

void MainWindow::ShowWelcome(bool welcome) {
  if (welcome == (pages_->currentWidget() == welcome_)) return;

  pages_->setCurrentWidget(welcome ? static_cast<QWidget*>(welcome_) : workspace_);
  ShowOrHidePanels();
  if (!welcome) workspace_->Grid()->setFocus();
}

// The welcome has the window to itself, and so has a picture that is viewed in full screen.
void MainWindow::ShowOrHidePanels() {
  const bool hidden =
      pages_->currentWidget() == welcome_ || (isFullScreen() && workspace_->InViewer());
  if (hidden == hidden_layout_.has_value()) return;
  if (hidden) hidden_layout_ = saveState();
  for (QWidget* panel : std::initializer_list<QWidget*>{tray_, library_dock_, features_dock_}) {
    panel->setVisible(!hidden);
  }
  if (!hidden) restoreState(*std::exchange(hidden_layout_, std::nullopt));
}

void MainWindow::ShowTitle() {
  const std::string& name = backend_.session.Current().search.name;
  setWindowTitle(name.empty() ? tr("Akin") : tr("%1 – Akin").arg(Text(name)));
}

}  // namespace akin::ui
