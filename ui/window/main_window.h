#pragma once

#include <QMainWindow>

#include "ui/base/actions.h"
#include "ui/commands/folder_commands.h"
#include "ui/commands/open_commands.h"
#include "ui/grid/browse_list.h"
#include "ui/grid/result_list.h"
#include "ui/state/backend.h"
#include "ui/window/welcome.h"
#include "ui/window/workspace.h"

class QDockWidget;

namespace akin::ui {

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
  QWidget* NewMiddle();
  QToolBar* NewTrayBar();
  QWidget* NewLibraryPanel();
  QWidget* NewFeaturesPanel();
  QDockWidget* NewDock(const char* name, const QString& title, const QKeySequence& key,
                       QWidget* content);
  void ConnectWindowActions();
  void Start(const Paths& paths);
  void ShowWelcome(bool welcome);
  void ShowOrHidePanels();
  void ShowTitle();

  Backend& backend_;
  Actions* actions_;
  BrowseList* browse_;
  ResultList* results_;
  Workspace* workspace_;
  FolderCommands* folders_;
  OpenCommands* open_;
  Welcome* welcome_;
  QStackedWidget* pages_ = new QStackedWidget;
  QToolBar* tray_ = nullptr;
  QWidget* folder_tree_ = nullptr;
  QDockWidget* library_dock_ = nullptr;
  QDockWidget* features_dock_ = nullptr;
  std::optional<QByteArray> hidden_layout_;  // Of the panels, while they are out of the way.
  bool quit_confirmed_ = false;
};

}  // namespace akin::ui
