#pragma once

#include <QMainWindow>

#include "ui/bars/search_box.h"
#include "ui/base/actions.h"
#include "ui/commands/folder_commands.h"
#include "ui/commands/open_commands.h"
#include "ui/grid/browse_list.h"
#include "ui/state/backend.h"
#include "ui/window/frame.h"
#include "ui/window/header.h"

namespace akin::ui {

class Menus;

// Puts the window together: it makes each view, panel and command, and hands it what it needs.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  // Adds the folders among `paths`, and searches with the files among them.
  explicit MainWindow(Backend& backend, const Paths& paths = {});

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  // In window_contents.cpp.
  void AddViews();
  void AddView(View* view, QAction* action);
  void AddSidebarSections(Menus& menus);
  void AddPanels();
  void AddKeywords();
  Menus* AddCommands();
  QWidget* NewTray();
  QWidget* NewStatusArea();

  void FollowSearch();
  void ConnectSearchBox();
  void ConnectWindowActions();
  void Start(const Paths& paths);

  Backend& backend_;
  Actions* actions_;
  BrowseList* browse_;
  Workspace* workspace_;
  SearchBox* search_box_;
  Header* header_;
  Sidebar* sidebar_ = new Sidebar;
  Welcome* welcome_;
  Frame* frame_ = nullptr;
  FolderCommands* folders_;
  OpenCommands* open_;
  std::weak_ptr<const void> asked_search_;
  bool quit_confirmed_ = false;
};

}  // namespace akin::ui
