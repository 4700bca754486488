#pragma once

#include <QWidget>

#include "ui/bars/activity.h"
#include "ui/base/actions.h"
#include "ui/state/library.h"

namespace akin::ui {

// Work in progress, and files that were skipped. It takes no room while there is neither.
class StatusArea : public QWidget {
  Q_OBJECT

 public:
  StatusArea(const Library& library, const Actions& actions);

  // Without a control to cancel, the worker's tasks are abandoned.
  void AddActivity(Worker& worker, const QString& name, Activity::Controls controls = {});
};

}  // namespace akin::ui
