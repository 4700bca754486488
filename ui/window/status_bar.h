#pragma once

#include <QStatusBar>
#include <QTimer>

#include "ui/window/workspace.h"

class QSlider;

namespace akin::ui {

// Counts, passing news, work in progress, skipped files and the size of thumbnails.
class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  StatusBar(Backend& backend, const Actions& actions, Workspace& workspace);

 private:
  void AddActivities();
  void AddSkippedButton(const Actions& actions);
  void AddSizeSlider(const Actions& actions);
  void ShowCounts();

  Backend& backend_;
  Workspace& workspace_;
  QLabel* words_;
  QString mentioned_;
  QTimer mention_;
};

}  // namespace akin::ui
