#pragma once

#include <QWidget>

#include "ui/base/actions.h"
#include "ui/base/elided_label.h"
#include "ui/window/workspace.h"

class QMenu;
class QSlider;

namespace akin::ui {

// The one bar above the pictures: the menu, the title and the tools of the view in front, the
// search box and the size of tiles.
class Header : public QWidget {
  Q_OBJECT

 public:
  Header(Workspace& workspace, const Actions& actions, QWidget* search_box);

  QMenu& Menu() const { return *menu_; }
  void SetBare(bool bare) { beside_menu_->setHidden(bare); }  // Only the menu stays.

 protected:
  void resizeEvent(QResizeEvent*) override { ShowFront(); }

 private:
  QSlider* NewSizeSlider(const Actions& actions);
  void ShowFront();
  void ShowTitle();

  Workspace& workspace_;
  QMenu* menu_ = nullptr;
  QWidget* back_;
  QWidget* beside_menu_ = new QWidget;
  QWidget* titles_ = new QWidget;
  ElidedLabel* title_ = new ElidedLabel;
  ElidedLabel* subtitle_ = new ElidedLabel;
  QWidget* search_box_;
  QHBoxLayout* tools_ = new QHBoxLayout;
  QWidget* shown_tools_ = nullptr;
  QSlider* size_;
};

}  // namespace akin::ui
