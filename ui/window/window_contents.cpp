// What the main window holds. A new view, panel or command is added here.

#include "ui/bars/status_area.h"
#include "ui/bars/tray.h"
#include "ui/commands/collection_commands.h"
#include "ui/commands/model_offer.h"
#include "ui/commands/picture_commands.h"
#include "ui/commands/search_commands.h"
#include "ui/commands/words_commands.h"
#include "ui/duplicates/duplicates_view.h"
#include "ui/keywords/info_panel.h"
#include "ui/keywords/keyword_tree.h"
#include "ui/panels/album_list.h"
#include "ui/panels/expert_panel.h"
#include "ui/panels/features_panel.h"
#include "ui/panels/folder_tree.h"
#include "ui/panels/why_panel.h"
#include "ui/views/browse_view.h"
#include "ui/views/explore_view.h"
#include "ui/views/found_view.h"
#include "ui/views/results_view.h"
#include "ui/window/main_window.h"
#include "ui/window/menus.h"

namespace akin::ui {

void MainWindow::AddViews() {
  Backend& b = backend_;
  const GridProviders grid{b.session, b.grid_thumbnails, b.files, b.tags, b.updater.InView()};
  auto* results = new ResultList(b.library, b.session, b.ranker, b.updater, b.files);
  auto* found = new FoundList(b.library, b.session, b.ranker);
  // Children are deleted in order, so these outlive the widgets that show them.
  for (QObject* list : std::initializer_list<QObject*>{browse_, results, found})
    list->setParent(this);

  AddView(new BrowseView(grid, *browse_, *actions_), actions_->browse);
  AddView(new ExploreView(b.library.File(), b.session, b.ranker), actions_->explore);
  AddView(new DuplicatesView(b.library, b.duplicates, b.small_thumbnails), actions_->duplicates);
  AddView(new ResultsView(grid, *results, b.library, b.ranker, *actions_), actions_->results);
  AddView(new FoundView(grid, *found, b.ranker, *actions_), actions_->found);
}

void MainWindow::AddView(View* view, QAction* action) {
  workspace_->AddView(view, action);
  sidebar_->AddView(action);
}

void MainWindow::AddSidebarSections(Menus& menus) {
  auto* tree = new FolderTree(backend_.library, *browse_);
  connect(tree, &FolderTree::Chosen, actions_->browse, &QAction::trigger);
  connect(actions_->browse, &QAction::toggled, tree, &FolderTree::SetBrowsing);
  connect(tree, &QWidget::customContextMenuRequested, &menus,
          [tree, &menus](QPoint point) { menus.ForFolders().popup(tree->mapToGlobal(point)); });

  sidebar_->AddSection(tr("Albums"), nullptr, new AlbumList(backend_.session, backend_.searches),
                       0);
  sidebar_->AddSection(tr("Folders"), actions_->add_folder, tree, 3);
}

void MainWindow::AddPanels() {
  Backend& b = backend_;
  auto* why = new WhyPanel(b.library, b.ranker);
  connect(workspace_, &Workspace::SelectionChanged, why, [this, why] {
    why->SetPicture(workspace_->InSearch() ? workspace_->Current() : std::nullopt);
  });

  frame_->AddPanel(tr("Features"), new FeaturesPanel(b.session, b.ranker, b.updater));
  frame_->AddPanel(tr("Why"), why, actions_->why);
  AddKeywords();
  frame_->AddPanel(tr("Expert"),
                   new ExpertPanel(b.library, b.session, b.ranker, b.small_thumbnails));
}

void MainWindow::AddKeywords() {
  Backend& b = backend_;
  auto* teaching = new Teaching(this, b.notices, b.session, b.ranker, b.tags);
  auto* commands = new KeywordCommands(this, b.session, b.tags, *teaching, *actions_, *workspace_);
  auto* tree = new KeywordTree(b.tags, *teaching);
  const auto browse = [this](const QString& filter) {
    actions_->browse->trigger();
    browse_->SetFolder({});
    search_box_->SetBrowseFilter(filter);
  };
  connect(tree, &KeywordTree::FilterWanted, this, browse);
  connect(teaching, &Teaching::FilterWanted, this, browse);
  connect(&b.tags, &Tags::Changed, browse_, &BrowseList::Refilter);

  sidebar_->AddSection(tr("Keywords"), actions_->write_sidecars, tree, 2);
  frame_->AddPanel(tr("Info"), new InfoPanel(b.library, b.tags, *commands, *actions_, *workspace_),
                   actions_->info);
  frame_->AddAboveGrid(search_box_->Chips());
}

Menus* MainWindow::AddCommands() {
  Backend& b = backend_;
  new SearchCommands(this, b.notices, b.session, b.searches, b.ranker, b.tags, *actions_,
                     *workspace_);
  new WordsCommands(*search_box_, b.notices, b.session, b.ranker, b.files, *browse_, *actions_);
  new CollectionCommands(this, b.notices, b.library, b.updater, b.exports, *actions_);
  new ModelOffer(this, b.notices, b.library, b.session, b.updater, b.installer, *actions_);
  auto* pictures = new PictureCommands(this, b.notices, b.session, b.ranker, b.files, b.exports,
                                       *actions_, *workspace_);
  return new Menus(header_->Menu(), *actions_, *pictures, *folders_);
}

QWidget* MainWindow::NewTray() {
  auto* tray = new Tray(backend_.session, backend_.ranker, backend_.small_thumbnails, *actions_);
  connect(tray, &Tray::ViewRequested, this, [this](const Example& example) {
    example.words.empty() ? workspace_->ViewAlone(example) : actions_->search_box->trigger();
  });
  connect(tray, &Tray::Dropped, this,
          [this](const QMimeData& dropped, Role role) { open_->Open(dropped, role); });
  return tray;
}

QWidget* MainWindow::NewStatusArea() {
  Backend& b = backend_;
  auto* status = new StatusArea(b.library, *actions_);
  status->AddActivity(b.ranker.Work(), tr("Searching"), {[&b] { b.ranker.Stop(); }});
  status->AddActivity(b.files.Opener(), tr("Opening"));
  status->AddActivity(b.tags.Background(), tr("Updating keywords"));
  status->AddActivity(b.exports, tr("Exporting"));
  status->AddActivity(b.installer, tr("Installing the image model"));
  status->AddActivity(
      b.updater.Work(), tr("Updating"),
      {[&b] { b.updater.Cancel(); }, [&b](bool paused) { b.updater.SetPaused(paused); },
       [&b] { return b.updater.Paused(); }});
  return status;
}

}  // namespace akin::ui
