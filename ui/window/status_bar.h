#pragma once

#include <QStatusBar>
#include <QTimer>

#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/picture_files.h"
#include "ui/state/ranker.h"
#include "ui/state/updater.h"
#include "ui/window/workspace.h"

class QSlider;

namespace akin::ui {

// Counts, passing news, work in progress, skipped files and the size of thumbnails.
class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  StatusBar(Notices& notices, const Library& library, Ranker& ranker, Updater& updater,
            PictureFiles& files, Worker& exports, Worker& installer, const Actions& actions,
            Workspace& workspace);

 private:
  void AddActivities();
  void AddSkippedButton(const Actions& actions);
  void AddSizeSlider(const Actions& actions);
  void ShowCounts();

  const Library& library_;
  Ranker& ranker_;
  Updater& updater_;
  PictureFiles& files_;
  Worker& exports_;
  Worker& installer_;
  Workspace& workspace_;
  QLabel* words_;
  QString mentioned_;
  QTimer mention_;
};

}  // namespace akin::ui
