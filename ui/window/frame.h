#pragma once

#include <QSplitter>
#include <QTabWidget>
#include <array>

#include "ui/base/actions.h"
#include "ui/state/notices.h"
#include "ui/window/header.h"
#include "ui/window/sidebar.h"
#include "ui/window/welcome.h"
#include "ui/window/workspace.h"

namespace akin::ui {

// Lays out the window's parts, and decides which of them show.
//
//   header
//   sidebar | workspace | side panel
//           | notices   |
//           | tray
class Frame : public QWidget {
  Q_OBJECT

 public:
  struct Parts {
    Header* header;
    Sidebar* sidebar;
    Workspace* workspace;
    Welcome* welcome;
    QWidget* tray;
    QWidget* status;  // At the foot of the sidebar or, without one, below the workspace.
  };

  Frame(const Parts& parts, const Notices& notices, const Actions& actions);

  // A tab of the side panel. `action`, if any, brings it forward.
  void AddPanel(const QString& title, QWidget* content, QAction* action = nullptr);

  // Only views with a grid show it.
  void AddAboveGrid(QWidget* bar) { above_grid_->layout()->addWidget(bar); }

  void SetWelcoming(bool welcoming);
  void SetMarksWait(bool marks_wait);  // The tray then shows in any view.
  void Arrange();

 protected:
  bool eventFilter(QObject*, QEvent* event) override;

 private:
  void PlaceMention();
  void ShowMention(const QString& text);
  bool& PanelWanted() { return panel_wanted_[parts_.workspace->InSearch() ? 1 : 0]; }

  Parts parts_;
  const Actions& actions_;
  QStackedWidget* pages_ = new QStackedWidget;
  QVBoxLayout* middle_ = new QVBoxLayout;
  QTabWidget* panel_ = new QTabWidget;
  QWidget* above_grid_;
  QLabel* mention_;
  QTimer mention_timer_;
  std::array<bool, 2> panel_wanted_{};  // While browsing, and in a search.
  bool marks_wait_ = false;
};

}  // namespace akin::ui
